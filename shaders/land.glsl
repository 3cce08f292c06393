// How dry ground looks: its materials, with their detail.
#include "detail.glsl"
#include "materials.glsl"
#include "pixel.glsl"

struct Land {
    vec3 albedo;
    vec3 normal;
    float roughness;
    float openness; // the share of the light that reaches into its hollows, such as those between trees
    float sunShare; // what the shadows of plants leave
};

// Dots open ground with the tops of crowns, more of them as a density goes from 0 to 1.
Land dotted(Land land, Crowns crowns, float density, float raggedness, vec3 color) {
    float least = mix(2.1, 0.7, density) + 0.22 * raggedness, soft = 0.45 - 0.3 * crowns.shown;
    float cover = smoothstep(least - soft, least + soft, crowns.shape.w) * min(4.0 * density, 1.0);
    float shadow = smoothstep(least - soft, least + soft, crowns.sunward) * (1.0 - cover) * min(4.0 * density, 1.0);
    land.albedo = mix(land.albedo, color, cover + 0.33 * density * density * (1.0 - crowns.shown));
    land.normal = normalize(land.normal - 1.5 * cover * (crowns.shape.xyz - land.normal * dot(crowns.shape.xyz, land.normal)));
    land.sunShare *= 1.0 - 0.85 * shadow;
    return land;
}

Land landAt(Pixel p, Detail detail) {
    const float TREES = 4.5, SHRUBS = 3.5; // the levels whose cells are 8 m and 2 m wide
    vec3 broadNormal = normalize(p.up - p.broadSlope);
    Crowns trees = crownsAt(p.offset + 5.0 * p.ground.blend * p.up, broadNormal, p.footprint, TREES);
    vec4 grain = detail.grain, crowns = trees.shape;
    Blocks blocks = detail.blocks;
    float strata = THRIFTY == 1 ? 0.0 : stratumAt(p.height + 5.0 * p.ground.blend + 60.0 * p.ground.ridges + 0.25 * p.footprint * grain.w, p.footprint);
    // Water stains steep rock in streaks, and cuts flutes in it.
    vec4 flutes = THRIFTY == 1 ? vec4(0.0) : flutesAt(p.offset - p.up * (0.8 * p.height), p.footprint) * smoothstep(0.6, 1.3, length(p.broadSlope));
    // Sand and snow settle in hollows; rock and plants stand out of them.
    float rock = 0.25 * strata + 0.8 * flutes.w + 8.0 * p.prominence + 2.0 * blocks.shade - 0.6 * grain.w;
    float heights[MATERIALS] = float[](0.0, grain.w, grain.w, crowns.w + 0.6 * grain.w, -0.5 * grain.w, rock, -rock - 1.1 * grain.w);
    float weights[MATERIALS];
    // Materials follow the lie of the land more than its finest bumps, which would make them sparkle.
    Ground lie = p.ground;
    lie.slope = mix(lie.slope, p.broadSlope, 0.55);
    materialWeights(lie, heights, 1.0 - smoothstep(15.0, 200.0, p.footprint), weights);

    vec3 albedo = vec3(0.0);
    vec2 finish = vec2(0.0);
    float cliff = smoothstep(0.45, 1.1, length(lie.slope));
    for (int m = 0; m < MATERIALS; m++) {
        vec3 color = materialColor(m, p.ground, m == ROCK ? 0.75 * grain.w : grain.w);
        if (m == ROCK) color *= exp(strata * cliff * mix(0.25, 1.0, 1.0 - p.ground.moisture) * vec3(0.17, 0.13, 0.09) + blocks.shade * vec3(0.5, 0.45, 0.4) + 0.16 * flutes.w + 1.4 * p.prominence);
        if (m == FOREST) color *= exp(0.18 * crowns.w + 0.5 * p.ground.blend * vec3(0.5, 0.25, 0.0));
        albedo += weights[m] * color;
        finish += weights[m] * vec2(materials[m].bump, materials[m].roughness);
    }

    // Snow buries small bumps. From orbit, slopes are steepened to stand for those that filtering has lost.
    vec3 slope = mix(p.ground.slope, p.broadSlope, 0.6 * weights[SNOW] * (1.0 - smoothstep(2.0, 20.0, p.footprint)));
    vec3 normal = normalize(p.up - slope * (1.0 + 2.0 * smoothstep(0.0, 2e-3, p.footprint / view.radius)));
    vec3 faces = 1.5 * blocks.tilt + 0.15 * cliff * strata * p.up + 0.2 * flutes.xyz;
    vec3 bumps = finish.x * ((0.22 - 0.04 * weights[ROCK]) * grain.xyz + weights[ROCK] * faces + 0.75 * weights[FOREST] * crowns.xyz);
    normal = normalize(normal - (bumps - normal * dot(bumps, normal)));
    // What faces away from the eye is hidden, so a pixel that seems to show it really shows the crest in front.
    normal = normalize(normal - p.hit.ray * max(dot(normal, p.hit.ray) + 0.1, 0.0));
    float hollows = 0.45 * weights[FOREST] * (1.0 - smoothstep(-1.2, 0.4, crowns.w)) + 0.9 * weights[ROCK] * blocks.crack;
    Land land = Land(albedo, normal, finish.y, 1.0 - hollows, 1.0 - 0.6 * weights[FOREST] * smoothstep(0.3, 1.6, trees.sunward - crowns.w));
#if !THRIFTY
    // Scrub grows wherever there is a little rain, and trees stray from the forest, most of all along valleys.
    float fertile = materials[FOREST].cover * smoothstep(2.0, 4.0, p.ground.height) * (weights[GRASS] + 0.6 * weights[TUNDRA] + 0.8 * weights[SOIL]);
    float rain = p.ground.moisture + 0.25 * p.ground.blend, warmth = p.ground.temperature - materials[FOREST].low.z;
    vec3 leaves = materialColor(FOREST, p.ground, grain.w);
    float scrub = fertile * smoothstep(-0.15, 0.3, rain) * smoothstep(-8.0, 0.0, warmth) * clamp(0.2 + 0.5 * p.ground.blend + 0.12 * crowns.w, 0.0, 0.8);
    land = dotted(land, crownsAt(p.offset, broadNormal, p.footprint, SHRUBS), scrub, grain.w, 1.3 * leaves);
    land = dotted(land, trees, 0.75 * fertile * smoothstep(-0.32, 0.08, rain - materials[FOREST].low.w) * smoothstep(-1.0, 2.0, warmth), grain.w, leaves);
#endif
    return land;
}
