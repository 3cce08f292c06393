// How dry ground looks: its materials, with their detail.
#include "detail.glsl"
#include "materials.glsl"
#include "pixel.glsl"

struct Land {
    vec3 albedo;
    vec3 normal;
    float roughness;
    float openness; // the share of the light that reaches into its hollows, such as those between trees
};

Land landAt(Pixel p, vec4 grain) {
    vec4 crowns = crownsAt(p.offset, p.footprint);
#if !THRIFTY
    vec4 blocks = blocksAt(p.offset, p.footprint);
    float strata = stratumAt(p.height + 5.0 * p.ground.blend + 60.0 * p.ground.ridges + 0.25 * p.footprint * grain.w, p.footprint);
#else
    vec4 blocks = grain;
    float strata = 0.0;
#endif
    // Sand and snow settle in hollows; rock and plants stand out of them.
    float heights[MATERIALS] = float[](0.0, grain.w, grain.w, crowns.w + 0.6 * grain.w, -0.5 * grain.w, 0.7 * (blocks.w - grain.w), -0.7 * (blocks.w + grain.w));
    float weights[MATERIALS];
    materialWeights(p.ground, heights, 1.0 - smoothstep(15.0, 200.0, p.footprint), weights);

    vec3 albedo = vec3(0.0);
    vec2 finish = vec2(0.0);
    float cliff = smoothstep(0.45, 1.1, length(p.ground.slope));
    for (int m = 0; m < MATERIALS; m++) {
        vec3 color = materialColor(m, p.ground, grain.w);
        if (m == ROCK) color *= exp(strata * cliff * mix(0.25, 1.0, 1.0 - p.ground.moisture) * vec3(0.26, 0.2, 0.13) + 0.16 * min(blocks.w + 0.9, 0.0));
        if (m == FOREST) color *= exp(0.25 * crowns.w);
        albedo += weights[m] * color;
        finish += weights[m] * vec2(materials[m].bump, materials[m].roughness);
    }

    vec3 normal = normalize(p.up - p.ground.slope);
    vec3 cracks = (0.08 + 0.2 * smoothstep(0.0, 1.5, -blocks.w)) * blocks.xyz + 0.3 * cliff * strata * p.up;
    vec3 bumps = finish.x * (0.22 * grain.xyz + weights[ROCK] * cracks + 0.9 * weights[FOREST] * crowns.xyz);
    normal = normalize(normal - (bumps - normal * dot(bumps, normal)));
    return Land(albedo, normal, finish.y, 1.0 - 0.55 * weights[FOREST] * (1.0 - smoothstep(-1.2, 0.4, crowns.w)));
}
