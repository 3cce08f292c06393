// Bare rock: its blocks, its strata, and the flutes that water cuts and stains down its cliffs.
#include "detail.glsl"
#include "pixel.glsl"

// Returns grain for an offset whose height has been squeezed, which draws it out down a cliff.
vec4 flutesAt(vec3 offset, float footprint) {
    float level = detailLevel(footprint) + 0.75;
    vec4 finer = readDetail(grainVolume, offset, floor(level), vec3(0.5));
    return mix(finer, readDetail(grainVolume, offset, floor(level) + 1.0, vec3(0.5)), fract(level));
}

// Returns the shade of the stratum of rock at a height, with a standard deviation of about 1.
float stratumAt(float height, float footprint) {
    float thick = textureLod(grainVolume, height / 420.0 * vec3(1.0, 0.137, 0.271), 0.0).w - 0.5;
    float thin = textureLod(grainVolume, height / 31.0 * vec3(0.173, 1.0, 0.319), 0.0).w - 0.5;
    return 5.0 * (thick * (1.0 - smoothstep(8.0, 30.0, footprint)) + 0.7 * thin * (1.0 - smoothstep(0.6, 2.0, footprint)));
}

struct Rock {
    vec3 tint; // multiplies its colour
    vec3 slope; // of its faces
    float height; // among the materials, with a deviation of about 1
};

Rock rockAt(Pixel p, Detail detail) {
#if THRIFTY
    return Rock(vec3(1.0), vec3(0.0), -0.6 * detail.grain.w);
#else
    Blocks blocks = detail.blocks;
    float steepness = length(p.broadSlope), cliff = smoothstep(0.45, 1.1, steepness);
    float folds = 5.0 * p.ground.blend + 60.0 * p.ground.ridges + 0.25 * p.footprint * detail.grain.w;
    float strata = stratumAt(p.height + folds, p.footprint);
    vec4 flutes = flutesAt(p.offset - p.up * (0.8 * p.height), p.footprint) * smoothstep(0.6, 1.3, steepness);
    vec3 bands = strata * cliff * mix(1.0, 0.25, p.ground.moisture) * vec3(0.17, 0.13, 0.09); // lichen hides them where it is wet
    return Rock(exp(bands + blocks.shade * vec3(0.5, 0.45, 0.4) + 0.16 * flutes.w + 1.4 * p.prominence),
        1.5 * blocks.tilt + 0.15 * cliff * strata * p.up + 0.2 * flutes.xyz - 0.04 * detail.grain.xyz,
        0.25 * strata + 0.8 * flutes.w + 8.0 * p.prominence + 2.0 * blocks.shade - 0.6 * detail.grain.w);
#endif
}
