// A camera, and positions relative to it. The counterpart of gpu.eye.
#include "point.glsl"

// Metres ahead of the eye at which the picture starts. It has no far end: the depth buffer holds NEAR / depth as
// a float, which keeps seven digits at every distance.
const float NEAR = 0.01; // generated from render.near

struct Eye {
    ivec3 hi; // the point below the eye
    float height; // metres above the radius, rounded
    ivec3 lo;
    float heightRest; // what that rounding lost
    vec3 up; // away from the planet's centre
    float radius; // of the planet
    vec2 tangent; // half the picture's width and height, over the focal length
    vec2 size; // of the picture in pixels, widened until the principal point is in its middle
    mat3 rotation; // from the planet's axes to camera space
};

// Returns the offset in metres from the eye to a point at a height. The eye is subtracted before anything is
// rounded, so the error is in proportion to the distance, and the ground at one's feet stands still.
vec3 fromEye(Eye eye, Point p, float height) {
    precise vec3 offset = difference(p, Point(eye.hi, eye.lo)) * (eye.radius + height)
        + eye.up * (height - eye.height - eye.heightRest);
    return offset;
}

vec3 toCamera(Eye eye, vec3 offset) {
    precise vec3 turned = eye.rotation[0] * offset.x + eye.rotation[1] * offset.y + eye.rotation[2] * offset.z;
    return turned;
}

// The inverse of fromEye: returns the point below an offset from the eye, and the offset's height.
Point below(Eye eye, vec3 offset, out float height) {
    float fromCentre = eye.radius + eye.height;
    vec3 v = offset / fromCentre;
    float growth = dot(v, v + 2.0 * eye.up); // of the squared distance from the centre
    float stretch = length(eye.up + v);
    float rise = growth / (1.0 + stretch); // stretch - 1, without cancellation
    height = eye.height + (eye.heightRest + rise * fromCentre);
    return nudged(Point(eye.hi, eye.lo), (v - eye.up * rise) / stretch);
}
