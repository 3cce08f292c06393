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
    const float SHADOW = 0.85; // the share of the sunlight that a crown stops
    float least = mix(2.1, 0.7, density) + 0.22 * raggedness, soft = 0.45 - 0.3 * crowns.shown;
    float cover = smoothstep(least - soft, least + soft, crowns.shape.w) * min(4.0 * density, 1.0);
    float shadow = smoothstep(least - soft, least + soft, crowns.sunward) * (1.0 - cover) * min(4.0 * density, 1.0);
    land.albedo = mix(land.albedo, color, cover + 0.33 * density * density * (1.0 - crowns.shown));
    land.normal = normalize(land.normal
        - 1.5 * cover * (crowns.shape.xyz - land.normal * dot(crowns.shape.xyz, land.normal)));
    land.sunShare *= 1.0 - SHADOW * shadow;
    return land;
}

// Scrub grows wherever there is a little rain, and trees stray from the forest. Open is the share of the ground
// that they could grow on.
Land overgrown(Land land, Pixel p, Crowns trees, float open, float grain) {
    const vec2 SHORE = vec2(2.0, 4.0); // the heights in metres over which plants set in
    const float SCRUB_COLD = -8.0; // °C below the forest's limit at which scrub ends
    const float STRAY_DROUGHT = -0.32; // moisture below the forest's limit at which lone trees end
    float fertile = open * materials[FOREST].cover * smoothstep(SHORE.x, SHORE.y, p.ground.height);
    float rain = p.ground.moisture + 0.25 * p.ground.blend, warmth = p.ground.temperature - materials[FOREST].low.z;
    float thickets = clamp(0.2 + 0.5 * p.ground.blend + 0.12 * trees.shape.w, 0.0, 0.8);
    float scrub = fertile * thickets * smoothstep(-0.15, 0.3, rain) * smoothstep(SCRUB_COLD, 0.0, warmth);
    float strays = 0.75 * fertile * smoothstep(STRAY_DROUGHT, 0.08, rain - materials[FOREST].low.w)
        * smoothstep(-1.0, 2.0, warmth);
    vec3 leaves = materialColor(FOREST, p.ground, grain);
    land = dotted(land, crownsAt(p.offset, normalize(p.up - p.broadSlope), p.footprint, SHRUBS),
        scrub, grain, 1.3 * leaves);
    return dotted(land, trees, strays, grain, leaves);
}

// Returns the normal of the ground with bumps on it, which are a slope too.
vec3 bumpedNormal(Pixel p, vec3 bumps, float snow) {
    const float BURIED = 0.6; // the share of the small bumps that snow hides
    const float STEEPENING = 2.0, STEEPEST_AT = 2e-3; // what is added to slopes, at a footprint of so many radii
    // Snow buries small bumps. From orbit, slopes are steepened to stand for those that filtering has lost.
    vec3 slope = mix(p.ground.slope, p.broadSlope, BURIED * snow * (1.0 - smoothstep(2.0, 20.0, p.footprint)));
    vec3 normal = normalize(p.up
        - slope * (1.0 + STEEPENING * smoothstep(0.0, STEEPEST_AT, p.footprint / view.radius)));
    normal = normalize(normal - (bumps - normal * dot(bumps, normal)));
    // What faces away from the eye is hidden, so a pixel that seems to show it really shows the crest in front.
    return normalize(normal - p.hit.ray * max(dot(normal, p.hit.ray) + 0.1, 0.0));
}

Land landAt(Pixel p, Detail detail) {
    const vec2 BLENDING = vec2(15.0, 200.0); // footprints in metres over which materials go from patchy to blended
    const float GRAIN_BUMPS = 0.22, CROWN_BUMPS = 0.75; // slopes, for a material whose bump is 1
    const float CANOPY_GAPS = 0.45, CRACKS = 0.9, CANOPY_SHADE = 0.6; // the share of the light that each takes
    Crowns trees = crownsAt(p.offset + 5.0 * p.ground.blend * p.up, normalize(p.up - p.broadSlope), p.footprint, TREES);
    Rock rock = rockAt(p, detail);
    float grain = detail.grain.w, crown = trees.shape.w;
    // Sand and snow settle in hollows; rock and plants stand out of them.
    float heights[MATERIALS] = float[](0.0, grain, grain, crown + 0.6 * grain, -0.5 * grain, rock.height,
        -rock.height - 1.1 * grain);
    float weights[MATERIALS];
    // Materials follow the lie of the land more than its finest bumps, which would make them sparkle.
    Ground lie = p.ground;
    float contrast = 1.0 - smoothstep(BLENDING.x, BLENDING.y, p.footprint);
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

    const vec3 SALT = vec3(0.66, 0.63, 0.57);
    float salt = smoothstep(0.25, 0.75, p.inland.salt * (1.0 + 0.3 * p.ground.blend + 0.06 * grain));
    albedo = mix(albedo, SALT * (1.0 + 0.04 * grain + 0.1 * p.ground.blend), salt);
    for (int m = TUNDRA; m <= FOREST; m++) weights[m] *= 1.0 - salt;

    vec3 bumps = bump * (GRAIN_BUMPS * detail.grain.xyz + weights[ROCK] * rock.slope
        + CROWN_BUMPS * weights[FOREST] * trees.shape.xyz);
    float hollows = CANOPY_GAPS * weights[FOREST] * (1.0 - smoothstep(-1.2, 0.4, crown))
        + CRACKS * weights[ROCK] * detail.blocks.crack;
    float shaded = CANOPY_SHADE * weights[FOREST] * smoothstep(0.3, 1.6, trees.sunward - crown);
    Land land = Land(albedo, bumpedNormal(p, bumps, weights[SNOW]), roughness, 1.0 - hollows, 1.0 - shaded);
    return LOW_QUALITY == 1 ? land
        : overgrown(land, p, trees, weights[GRASS] + 0.6 * weights[TUNDRA] + 0.8 * weights[SOIL] * (1.0 - salt), grain);
}
