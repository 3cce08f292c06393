// The camera that a frame is drawn from. It may differ from the one that the mesh was refined for.
#include "eye.glsl"

layout(std140) uniform View {
    Eye view;
    vec2 tileOrigin, tileSize; // the part of view.size that the framebuffer holds
};

// The offset is in metres from the eye.
vec4 toClip(vec3 offset) {
    vec3 c = toCamera(view, offset);
    precise vec4 clip = vec4((c.xy / view.tangent * view.size + c.z * (view.size - 2.0 * tileOrigin - tileSize))
        / tileSize, NEAR, c.z);
    return clip;
}

vec4 toClip(Point p, float height) {
    return toClip(fromEye(view, p, height));
}
