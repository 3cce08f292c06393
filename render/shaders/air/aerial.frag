// Finds the aerial perspective, which is what lies between the eye and each surface: air, clouds or water.
// It varies slowly across the picture and costs much, so there is one texel for every aerialScale pixels
// each way. aerial.glsl reads it.
#include "air/aerialpass.glsl"
#include "sea/water.glsl"
#include "plants/grid.glsl"

uniform sampler2D plantDepths; // as mask.frag writes them
uniform bool toPlants; // the surfaces are those of plants, not what lies behind them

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
    return hit.range == NOWHERE ? NOWHERE
        : range + aloft * (drawn - ground) / max(-dot(unitVector(point), hit.ray), 0.2);
}

// Returns the range of the farthest plant around a pixel. Nearer ones can take a share of its haze.
float rangeToPlants(ivec2 pixel, float background) {
    const float FARTHEST = 4e3, STRAY = 30.0; // metres: beyond any plant; and that of twigs that were missed
    float farthest = 0.0;
    for (int i = 0; i < rolled(9); i++) {
        ivec2 near = clamp(pixel + (ivec2(i % 3, i / 3) - 1) * (aerialScale / 2), ivec2(0), ivec2(tileSize) - 1);
        farthest = max(farthest, rangeOfDepth(texelFetch(plantDepths, near / PLANT_SCALE, 0).r, vec2(pixel)));
    }
    return farthest > 0.0 ? farthest : background < FARTHEST ? background : STRAY;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy) * aerialScale + aerialOrigin();
    Hit hit = hitAt(pixel);
    if (toPlants) hit.range = rangeToPlants(pixel, hit.range);
    bool sky = hit.range == NOWHERE;
#ifdef CLOUDS
    // The clouds come first: their march needs nearly every register.
    float angle = pixelAngle() * float(aerialScale), range = rangeToGround(hit);
    Cloud cloud = cloudsAlong(hit.ray, range, angle);
#endif
    Sight sight = sightOf(view.height, view.up, hit.ray, sun);
    vec2 phase = phases(sight.turnCosine) * mix(vec2(0.4, 0.0), vec2(1.0), sunlitAir(hit));
    // The sky has its air in it already.
    Haze haze = dehazed(marchAir(sight, sky ? 0.0 : hit.range, sky ? 1 : AIR_STEPS, phase), hit);
    light = vec4(haze.light, 1.0);
    through = vec4(haze.through, log2(hit.range));
#ifdef CLOUDS
    Haze before = dehazed(marchAir(sight, cloud.range, cloud.through < 1.0 ? AIR_STEPS / 2 : 1), hit);
    light.rgb = light.rgb * cloud.through + cloud.light * before.through + before.light * (1.0 - cloud.through);
    light.a = sky ? 1.0 : cloudShadow(hit.ray * range, layerAt(hit.ray * range), range * angle);
    through.rgb *= cloud.through;
    opacity = 1.0 - cloud.through;
#endif
    if (underWater()) {
        through.rgb = exp(-WATER_EXTINCTION * min(hit.range, 1e4));
        light.rgb = waterGlow(hit.ray) * (1.0 - through.rgb);
    }
}
