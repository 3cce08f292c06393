// Finds the aerial perspective, which is what lies between the eye and each surface: air, clouds or water. It varies slowly across the picture and
// costs much, so there is one texel for every aerialScale pixels each way. aerial.glsl reads it.
#include "air/aerialgrid.glsl"
#include "fields/cache.glsl"
#include "clouds/cloudlight.glsl"
#include "sea/water.glsl"

uniform sampler2DArray horizons;

layout(location = 0) out vec4 light; // added on the way; then the share of sunlight that clouds leave the surface
layout(location = 1) out vec4 through; // the share of the surface's light that arrives; then log2 of its range

// Pictures from aircraft and from orbit have their haze toned down, and look washed out if it is left. So does this
// one, but not toward the horizon, where the ground must meet the sky.
Haze dehazed(Haze haze, Hit hit) {
    const float REMOVED = 0.66; // the share of the haze, at most
    const vec2 EYE_HEIGHTS = vec2(0.3, 2.5); // scale heights between which that sets in
    float steepness = -dot(upAt(hit.ray * min(hit.range, 1e12)), hit.ray);
    float share = 1.0 - REMOVED * smoothstep(0.0, 0.45, steepness) * smoothstep(EYE_HEIGHTS.x, EYE_HEIGHTS.y, view.height / air.gasHeight);
    return Haze(SUN * share * haze.light, mix(vec3(1.0), onScreen(haze.through), 0.7 + 0.3 * share), haze.spread);
}

// Returns the share of the air on the way to the ground that is over sunlit ground. Without it, the sun's
// glow would show through a hill that hides it. On a long way, most of the air is above all shadows.
float sunlitAir(Hit hit) {
    const int LOOKS = 4;
    float lit = 0.0, range = min(hit.range, 4.0 * air.gasHeight);
    for (int i = 0; i < rolled(LOOKS); i++) {
        float height, metres = range * (float(i) + 0.5) / float(LOOKS);
        Point ground = below(view, hit.ray * metres, height);
        vec4 horizon = readCached(horizons, findCached(ground, metres * pixelAngle()));
        lit += smoothstep(0.0, 0.04, (horizon.w - horizon.x) / horizon.y) / float(LOOKS);
    }
    return mix(lit, 1.0, smoothstep(0.5, 4.0, hit.range / air.gasHeight));
}

// Seen from high above, a mesh may be kilometres too high or low, and would cut its facets out of the clouds.
// So there this returns the range to the ground as the terrain cache has it.
float rangeToGround(Hit hit) {
    float drawn, range = min(hit.range, 1e12);
    Point point = below(view, hit.ray * range, drawn);
    float ground = readCached(horizons, findCached(point, range * pixelAngle())).w;
    float aloft = smoothstep(10.0, 30.0, (view.height - clouds.base) / clouds.thickness);
    return hit.range == NOWHERE ? NOWHERE : range + aloft * (drawn - ground) / max(-dot(unitVector(point), hit.ray), 0.2);
}

void main() {
    Hit hit = hitAt(ivec2(gl_FragCoord.xy) * aerialScale + aerialOrigin());
    bool sky = hit.range == NOWHERE;
#ifdef CLOUDS
    // The clouds come first: their march needs nearly every register.
    float angle = pixelAngle() * float(aerialScale), range = rangeToGround(hit);
    Cloud cloud = cloudsAlong(hit.ray, range, angle);
#endif
    Sight sight = sightOf(view.height, view.up, hit.ray, sun);
    vec2 phase = phases(sight.turnCosine) * mix(vec2(0.4, 0.0), vec2(1.0), sunlitAir(hit));
    Haze haze = dehazed(marchAir(sight, sky ? 0.0 : hit.range, sky ? 1 : AIR_STEPS, phase), hit); // the sky has its air in it already
    light = vec4(haze.light, 1.0);
    through = vec4(haze.through, log2(hit.range));
#ifdef CLOUDS
    Haze before = dehazed(marchAir(sight, cloud.range, cloud.through < 1.0 ? AIR_STEPS / 2 : 1), hit);
    light.rgb = light.rgb * cloud.through + cloud.light * before.through + before.light * (1.0 - cloud.through);
    light.a = sky ? 1.0 : cloudShadow(hit.ray * range, range * angle);
    through.rgb *= cloud.through;
#endif
    if (underSea()) {
        through.rgb = exp(-WATER_EXTINCTION * min(hit.range, 1e4));
        light.rgb = waterGlow(hit.ray) * (1.0 - through.rgb);
    }
}
