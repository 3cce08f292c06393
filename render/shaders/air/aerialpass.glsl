// What aerial.frag and distant.frag share.
#include "air/aerialgrid.glsl"
#include "clouds/cloudlight.glsl"
#include "fields/cache.glsl"

uniform sampler2DArray horizons;

layout(location = 0) out vec4 light; // added on the way; then the share of sunlight that clouds leave the surface
layout(location = 1) out vec4 through; // the share of the surface's light that arrives; then log2 of its range
#ifdef CLOUDS
layout(location = 2) out float opacity; // of the clouds alone; only a frame with that layer has a texture for it
#endif

// Pictures from aircraft and from orbit have their haze toned down, and look washed out if it is left. So does this
// one, but not toward the horizon, where the ground must meet the sky.
Haze dehazed(Haze haze, Hit hit) {
    const float REMOVED = 0.66; // the share of the haze, at most
    const vec2 EYE_HEIGHTS = vec2(0.15, 1.4); // scale heights between which that sets in
    float steepness = -dot(upAt(hit.ray * min(hit.range, 1e12)), hit.ray);
    float share = 1.0 - REMOVED * smoothstep(0.0, 0.45, steepness)
        * smoothstep(EYE_HEIGHTS.x, EYE_HEIGHTS.y, view.height / air.gasHeight);
    return Haze(SUN * share * haze.light, mix(vec3(1.0), onScreen(haze.through), 0.7 + 0.3 * share), haze.spread);
}
