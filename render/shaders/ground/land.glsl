// How dry ground looks: its materials, with their detail.
#include "ground/crowns.glsl"
#include "ground/materials.glsl"
#include "ground/rock.glsl"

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

// Scrub grows wherever there is a little rain, and trees stray from the forest. Open is the share of the ground
// that they could grow on.
Land overgrown(Land land, Pixel p, Crowns trees, float open, float grain) {
    float fertile = open * materials[FOREST].cover * smoothstep(2.0, 4.0, p.ground.height);
    float rain = p.ground.moisture + 0.25 * p.ground.blend, warmth = p.ground.temperature - materials[FOREST].low.z;
    float thickets = clamp(0.2 + 0.5 * p.ground.blend + 0.12 * trees.shape.w, 0.0, 0.8);
    float scrub = fertile * thickets * smoothstep(-0.15, 0.3, rain) * smoothstep(-8.0, 0.0, warmth);
    float strays = 0.75 * fertile * smoothstep(-0.32, 0.08, rain - materials[FOREST].low.w) * smoothstep(-1.0, 2.0, warmth);
    vec3 leaves = materialColor(FOREST, p.ground, grain);
    land = dotted(land, crownsAt(p.offset, normalize(p.up - p.broadSlope), p.footprint, SHRUBS), scrub, grain, 1.3 * leaves);
    return dotted(land, trees, strays, grain, leaves);
}

// Returns the normal of the ground with bumps on it, which are a slope too.
vec3 bumpedNormal(Pixel p, vec3 bumps, float snow) {
    // Snow buries small bumps. From orbit, slopes are steepened to stand for those that filtering has lost.
    vec3 slope = mix(p.ground.slope, p.broadSlope, 0.6 * snow * (1.0 - smoothstep(2.0, 20.0, p.footprint)));
    vec3 normal = normalize(p.up - slope * (1.0 + 2.0 * smoothstep(0.0, 2e-3, p.footprint / view.radius)));
    normal = normalize(normal - (bumps - normal * dot(bumps, normal)));
    // What faces away from the eye is hidden, so a pixel that seems to show it really shows the crest in front.
    return normalize(normal - p.hit.ray * max(dot(normal, p.hit.ray) + 0.1, 0.0));
}

Land landAt(Pixel p, Detail detail) {
    Crowns trees = crownsAt(p.offset + 5.0 * p.ground.blend * p.up, normalize(p.up - p.broadSlope), p.footprint, TREES);
    Rock rock = rockAt(p, detail);
    float grain = detail.grain.w, crown = trees.shape.w;
    // Sand and snow settle in hollows; rock and plants stand out of them.
    float heights[MATERIALS] = float[](0.0, grain, grain, crown + 0.6 * grain, -0.5 * grain, rock.height, -rock.height - 1.1 * grain);
    float weights[MATERIALS];
    // Materials follow the lie of the land more than its finest bumps, which would make them sparkle.
    Ground lie = p.ground;
    float contrast = 1.0 - smoothstep(15.0, 200.0, p.footprint);
    lie.slope = mix(lie.slope, p.broadSlope, 0.55) * exp(0.09 * contrast * rock.height); // ledges hold snow and turf
    materialWeights(lie, heights, contrast, weights);

    vec3 albedo = vec3(0.0);
    float bump = 0.0, roughness = 0.0;
    for (int m = 0; m < MATERIALS; m++) {
        vec3 color = materialColor(m, p.ground, m == ROCK ? 0.75 * grain : grain);
        if (m == ROCK) color *= rock.tint;
        if (m == FOREST) color *= exp(0.18 * crown + p.ground.blend * vec3(0.25, 0.125, 0.0));
        albedo += weights[m] * color;
        bump += weights[m] * materials[m].bump;
        roughness += weights[m] * materials[m].roughness;
    }

    vec3 bumps = bump * (0.22 * detail.grain.xyz + weights[ROCK] * rock.slope + 0.75 * weights[FOREST] * trees.shape.xyz);
    float hollows = 0.45 * weights[FOREST] * (1.0 - smoothstep(-1.2, 0.4, crown)) + 0.9 * weights[ROCK] * detail.blocks.crack;
    float shaded = 0.6 * weights[FOREST] * smoothstep(0.3, 1.6, trees.sunward - crown);
    Land land = Land(albedo, bumpedNormal(p, bumps, weights[SNOW]), roughness, 1.0 - hollows, 1.0 - shaded);
    return LOW_QUALITY == 1 ? land : overgrown(land, p, trees, weights[GRASS] + 0.6 * weights[TUNDRA] + 0.8 * weights[SOIL], grain);
}
