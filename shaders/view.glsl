// The camera that a frame is drawn from. It may differ from the one that the mesh was refined for.
#include "eye.glsl"

layout(std140) uniform View {
    Eye view;
    vec2 tileOrigin, tileSize; // the pixels of the picture that the framebuffer holds: all, unless it is very large
};

// Metres ahead of the eye at which the picture starts. It has no far end: the depth buffer holds NEAR / depth as
// a float, which keeps seven digits at every distance.
const float NEAR = 0.01;

vec4 toClip(Point p, float height) {
    vec3 c = toCamera(view, fromEye(view, p, height));
    precise vec4 clip = vec4((c.xy / view.tangent * view.size + c.z * (view.size - 2.0 * tileOrigin - tileSize)) / tileSize, NEAR, c.z);
    return clip;
}

// Returns the offset from the eye, one metre ahead, that a position in the framebuffer shows.
vec3 pixelRay(vec2 pixel) {
    return vec3((2.0 * (tileOrigin + pixel) / view.size - 1.0) * view.tangent, 1.0) * view.rotation;
}

// Returns the angle in radians of a pixel at the picture's centre.
float pixelAngle() {
    return 2.0 * view.tangent.y / view.size.y;
}
