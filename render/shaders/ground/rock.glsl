// Bare rock: its blocks, its strata, and the flutes that water cuts and stains down its cliffs. On gentle ground the
// same noise gives the drifts that wind carves.
#include "ground/detail.glsl"
#include "fields/pixel.glsl"

// Returns ribs with creases between them, as readDetail would. They are drawn out either by an offset whose height has
// been squeezed, or along the wind, which is one axis of the texture.
vec4 flutesAt(vec3 offset, float footprint, bool windswept) {
    const int LEVELS = 3;
    float level = detailLevel(footprint) + (windswept ? 1.0 : 0.15);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < rolled(LEVELS); i++) {
        float here = floor(level) + float(i), blur = 3.0 * footprint / cellSize(here);
        vec3 place = inTiles(offset, here);
        place.x = windswept ? inTiles(offset, min(here + 1.0, COARSEST_LEVEL)).x : place.x;
        vec4 grain = (textureLod(grainVolume, place + 0.5, 0.0) - 0.5) * TEXEL_SPREAD;
        grain.x *= windswept ? 0.25 : 1.0;
        float folded = sqrt(grain.w * grain.w + blur * blur);
        // Drifts are steepest where they are small.
        sum += levelWeight(level, i, LEVELS) * (windswept ? 0.3 + 0.7 / (1.0 + cellSize(here) / 8.0) : 1.0)
            * vec4(grain.xyz * grain.w / folded, 1.5 * (folded - sqrt(0.64 + blur * blur)));
    }
    return vec4(sum.xyz * toDetail, sum.w);
}

// Returns the shade of the stratum of rock at a height, with a standard deviation of about 1.
float stratumAt(float height, float footprint) {
    const float THICK_TILE = 420.0, THIN_TILE = 31.0; // metres of height, each with about eight strata
    float thick = textureLod(grainVolume, height / THICK_TILE * vec3(1.0, 0.137, 0.271), 0.0).w - 0.5;
    float thin = textureLod(grainVolume, height / THIN_TILE * vec3(0.173, 1.0, 0.319), 0.0).w - 0.5;
    return 5.0 * (thick * (1.0 - smoothstep(8.0, 30.0, footprint))
        + 0.7 * thin * (1.0 - smoothstep(0.6, 2.0, footprint)));
}

struct Rock {
    vec3 tint; // multiplies its colour
    vec3 slope; // of its faces
    float height; // among the materials, with a deviation of about 1
    vec4 drifts; // their slope and their height, of about that size
};

Rock rockAt(Pixel p, Detail detail) {
    const vec2 CLIFF_SLOPES = vec2(0.45, 1.1); // gradients over which strata come to show
    const vec3 BANDING = vec3(0.17, 0.13, 0.09), STAINING = vec3(0.62, 0.54, 0.44); // natural logarithms of tints
    const float FLUTE_SQUEEZE = 0.7; // the share of the height that is taken out, to draw flutes down a cliff
#if LOW_QUALITY
    return Rock(vec3(1.0), vec3(0.0), -0.6 * detail.grain.w, 0.5 * detail.grain);
#else
    Blocks blocks = detail.blocks;
    float steepness = length(p.broadSlope), cliff = smoothstep(CLIFF_SLOPES.x, CLIFF_SLOPES.y, steepness);
    float folds = 5.0 * p.ground.blend + 60.0 * p.ground.ridges + 0.25 * p.footprint * detail.grain.w;
    float strata = stratumAt(p.height + folds, p.footprint);
    bool windswept = steepness < 0.45;
    vec4 ribs = flutesAt(p.offset - p.up * (windswept ? 0.0 : FLUTE_SQUEEZE * p.height), p.footprint, windswept);
    vec4 flutes = ribs * smoothstep(0.45, 1.1, steepness);
    vec3 bands = strata * cliff * mix(1.0, 0.25, p.ground.moisture) * BANDING; // lichen hides them where it is wet
    vec3 stains = (1.0 - smoothstep(-1.5, 0.1, flutes.w + 2.0 * blocks.shade)) * STAINING; // in the creases
    return Rock(exp(bands - stains + blocks.shade * vec3(0.5, 0.45, 0.4) + 0.1 * flutes.w + 1.4 * p.prominence),
        1.9 * blocks.tilt + 0.15 * cliff * strata * p.up + 0.36 * flutes.xyz - 0.04 * detail.grain.xyz,
        0.25 * strata + 0.8 * flutes.w + 8.0 * p.prominence + 2.0 * blocks.shade - 0.6 * detail.grain.w,
        mix(-ribs, 0.3 * detail.grain, smoothstep(0.25, 0.45, steepness)));
#endif
}
