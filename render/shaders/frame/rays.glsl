// The ray of each pixel, and what it meets.
#include "frame/sealevel.glsl"

const float NOWHERE = 1e30;

uniform sampler2D depths;

struct Hit {
    vec3 ray; // of length 1
    float range; // metres, or NOWHERE
    bool seaLevel; // the ray meets the sphere of the sea, or of the water that the eye is in, before any triangle
};

// Returns the offset from the eye, one metre ahead, that a position in the framebuffer shows.
vec3 pixelRay(vec2 pixel) {
    return vec3((2.0 * (tileOrigin + pixel) / view.size - 1.0) * view.tangent, 1.0) * view.rotation;
}

// Returns the angle in radians of a pixel at the picture's centre.
float pixelAngle() {
    return 2.0 * view.tangent.y / view.size.y;
}

// Returns the distances along a ray from the eye into and out of the sphere at a height, or -1 for a miss.
// They are found without cancellation, so they are good to a millimetre from just above that sphere.
vec2 crossSphere(vec3 ray, float height) {
    float toCentre = -(view.radius + view.height) * dot(view.up, ray);
    float power = (view.height - height) * (2.0 * view.radius + view.height + height);
    // From afar those two are nearly equal, and their difference is better found from the ray's closest approach.
    float r = view.radius + height, closest = (view.radius + view.height) * length(cross(view.up, ray));
    float square = view.height > view.radius ? (r - closest) * (r + closest) : toCentre * toCentre - power;
    float first = toCentre + (toCentre < 0.0 ? -1.0 : 1.0) * sqrt(max(square, 1e-12));
    return square < 0.0 ? vec2(-1.0) : vec2(min(first, power / first), max(first, power / first));
}

float depthAt(ivec2 pixel) {
    return texelFetch(depths, clamp(pixel, ivec2(0), ivec2(tileSize) - 1), 0).r;
}

Hit hitAt(ivec2 pixel) {
    vec3 ray = pixelRay(vec2(pixel) + 0.5);
    float depth = depthAt(pixel);
    float range = depth > 0.0 ? NEAR / depth * length(ray) : NOWHERE;
    ray = normalize(ray);
    vec2 crossings = crossSphere(ray, waterLevel);
    float toSea = view.height < waterLevel ? crossings.y : crossings.x;
    bool seaLevel = hasSea() && toSea >= 0.0 && toSea < range;
    return Hit(ray, seaLevel ? max(toSea, NEAR) : range, seaLevel);
}

// Returns the size in metres of what a pixel covers. Ground seen at a slant is filtered more, but not fully.
float footprintAt(ivec2 pixel, Hit hit) {
    const float MOST_STRETCH = 2.5; // times the size of a pixel seen square on
    const float REACH = 3.0; // generated from render.slantReach
    float here = depthAt(pixel);
    float change = min(abs(depthAt(pixel + slantStep) - here), abs(depthAt(pixel - slantStep) - here));
    float stretch = change / (max(here, 1e-20) * REACH * pixelAngle());
    stretch = hit.seaLevel ? 1.0 / max(abs(dot(hit.ray, view.up)), 0.01) : stretch;
    return hit.range * pixelAngle() * clamp(sqrt(0.5 * stretch), 1.0, MOST_STRETCH);
}
