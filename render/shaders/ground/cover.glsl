// What grows and lies on the ground, within its materials. Plants are placed by it, and the ground is shaded by it, so
// the two agree.
#include "ground/materials.glsl"
#include "ground/patches.glsl"

// The counterpart of world.Plants.
struct Growth {
    float trees, shrubs, grass, rocks, height;
};

const Growth growth = Growth(GROWTH);

struct Cover {
    float trees, shrubs, rocks; // the shares of their sites that they take
    float conifers; // their share of the trees
    float palms, dryTrees; // and theirs of the rest
    float stature, shrubSize; // scales of their models
    vec3 leaves, shrubLeaves; // the first is of broad-leaved trees
    float shade; // the share of the sky that trees hide from the ground
    float floor; // the share of the forest's ground that is litter, not sward
    float heath, bog, scree; // shares of the open ground
    float peat; // the share of all the ground that is bare, wet hollows in bog
};

// Returns the share of its albedo that snow is shown with. Under a high sun it is dimmed, as by a camera that is
// exposed for it, so that its form is not lost in white.
float snowDimming() {
    return min(0.42 / max(dot(view.up, sun), 0.1) + 0.08, 1.0);
}

// Returns the ground as the materials' bands are to see it, so that their borders follow the patches too.
Ground shifted(Ground ground, Patches patches) {
    const float MOISTURE = 0.035, WARMTH = 1.3; // for a deviation of the noise
    ground.moisture += MOISTURE * patches.wetness * smoothstep(0.0, 0.2, ground.moisture);
    ground.temperature += WARMTH * patches.bareness;
    return ground;
}

// Moves a share of one material's ground to another.
void replace(inout float weights[MATERIALS], int from, int to, float share) {
    weights[to] += weights[from] * share;
    weights[from] *= 1.0 - share;
}

// Opens the materials with scree, bare ground and salt, and returns the share of scree.
float strip(Ground ground, Inland inland, Patches patches, inout float weights[MATERIALS]) {
    const vec2 SCREE_SLOPES = vec2(0.3, 0.62); // gradients over which it becomes common
    float steep = smoothstep(SCREE_SLOPES.x, SCREE_SLOPES.y, length(ground.slope));
    float cold = 1.0 - smoothstep(-6.0, 6.0, ground.temperature), dry = 1.0 - smoothstep(0.2, 0.55, ground.moisture);
    float harsh = max(cold, dry), unseen = patches.unseen.w;
    float scree = patchy(patches.bareness + ground.ridges, 3.9 - 1.9 * steep - 2.2 * harsh, unseen);
    float bare = patchy(-patches.wetness, 2.6 - 2.5 * dry, patches.unseen.z + 0.15);
    // Wind sweeps the snow from crests.
    float swept = patchy(patches.bareness + 2.0 * ground.ridges + ground.blend, 2.15 - 1.15 * steep, unseen);
    float salt = smoothstep(0.25, 0.75, inland.salt);
    for (int m = TUNDRA; m <= FOREST; m++) {
        replace(weights, m, SOIL, max(max(scree, salt), m == FOREST ? 0.0 : 0.8 * bare));
    }
    scree = max(scree, swept * weights[SNOW]);
    replace(weights, SNOW, SOIL, swept);
    return scree * (1.0 - salt);
}

Cover coverAt(Ground ground, Inland inland, Patches patches, inout float weights[MATERIALS]) {
    const vec2 SHORE = vec2(1.2, 3.0); // the heights in metres over which trees and shrubs set in
    const float SCRUB_COLD = -9.0; // °C below the forest's limit at which shrubs end
    const float STRAY_DROUGHT = -0.36; // moisture below the forest's limit at which lone trees end
    const vec3 LEAF_ALBEDO = vec3(1.7, 1.45, 1.75); // over the forest's own colour, which includes their shade
    Cover c;
    c.scree = strip(ground, inland, patches, weights);
    float rain = ground.moisture + 0.13 * ground.blend, warmth = ground.temperature - materials[FOREST].low.z;
    float cool = 1.0 - smoothstep(4.0, 15.0, ground.temperature), hot = smoothstep(17.0, 24.0, ground.temperature);
    float level = 1.0 - smoothstep(0.04, 0.14, length(ground.slope));
    float sodden = (1.0 + 1.6 * cool) * smoothstep(0.25, 0.6, rain);
    c.bog = level * patchy(patches.wetness - 2.0 * ground.ridges, 3.0 - sodden, patches.unseen.z);
    c.peat = c.bog * patchy(-patches.bareness, 0.55, patches.unseen.w) * cool
        * (weights[TUNDRA] + weights[GRASS] + weights[FOREST]);
    c.heath = (1.0 - c.bog) * patchy(-patches.stands, 1.5 - 1.4 * cool, patches.unseen.y + 0.1)
        * smoothstep(0.2, 0.4, rain);

    // There are no clearings where the blend is high, so that the place "forest" can be found without this noise.
    float clearing = patchy(patches.clearings, 0.85 + 0.8 * hot * smoothstep(0.7, 0.9, rain)
        + 4.0 * smoothstep(0.3, 0.55, ground.blend), patches.unseen.x + 0.08);
    float fertile = materials[FOREST].cover * smoothstep(SHORE.x, SHORE.y, ground.height) * (1.0 - inland.cover)
        * (1.0 - c.peat);
    float open = weights[GRASS] + 0.6 * weights[TUNDRA] + 0.6 * weights[SOIL] * (1.0 - c.scree) * (1.0 - inland.salt);
    float groves = patchy(-patches.clearings + 1.5 * inland.damp, 0.9, patches.unseen.x + 0.1);
    float strays = smoothstep(STRAY_DROUGHT, 0.05, rain - materials[FOREST].low.w) * smoothstep(-1.5, 2.0, warmth);
    // Where a forest gives out, it breaks into woods with edges.
    float wooded = mix(patchy(-patches.clearings - 0.5 * patches.bareness, 4.0 * (0.5 - weights[FOREST]),
        patches.unseen.x + 0.05), weights[FOREST], smoothstep(0.3, 0.5, abs(weights[FOREST] - 0.5)));
    float regrowth = patchy(patches.wetness - patches.stands, 0.9, patches.unseen.z + 0.05);
    float woods = wooded * (1.0 - clearing) * (0.72 + 0.1 * clamp(patches.bareness, -2.0, 2.0))
        * (1.0 - 0.9 * c.bog * (1.0 - smoothstep(0.3, 0.55, ground.blend)));
    c.trees = growth.trees * fertile * (woods + open * strays * (0.012 + 0.05 * hot + 0.5 * strays * groves));
    c.stature = growth.height * mix(0.45, 1.0, smoothstep(-1.5, 6.0, warmth))
        * mix(0.7, 1.0, smoothstep(0.3, 0.7, rain)) * (1.06 + 0.09 * clamp(patches.wetness, -2.0, 2.0) - 0.3 * regrowth);
    c.conifers = patchy(patches.stands, 0.38 * (ground.temperature - 8.0), patches.unseen.y + 0.3);
    c.dryTrees = (1.0 - smoothstep(0.45, 0.68, rain)) * smoothstep(10.0, 18.0, ground.temperature);
    c.palms = hot * min(0.14 * smoothstep(0.6, 0.9, rain) + 0.6 * inland.damp + 0.8 / (1.0 + ground.height / 6.0), 0.9);
    // Drought changes their hue more than their lightness.
    vec3 foliage = materialColor(FOREST, ground, 0.0);
    c.leaves = LEAF_ALBEDO * foliage * pow((materials[FOREST].color.g + 1e-4) / (foliage.g + 1e-4), 0.6)
        * exp(patches.stands * vec3(-0.13, -0.07, 0.0) + patches.wetness * vec3(0.0, 0.05, 0.0));
    // A boulder in a wood bears no trees, but lies in their shade.
    float overhead = c.trees + 0.7 * growth.trees * fertile * ground.stone * weights[ROCK] * (1.0 - clearing)
        * smoothstep(-0.05, 0.1, rain - materials[FOREST].low.w) * smoothstep(0.0, 3.0, warmth);
    c.shade = 0.75 * (1.0 - exp(-2.0 * overhead * c.stature * c.stature));
    c.floor = smoothstep(0.15, 0.6, c.shade);

    float thickets = patchy(patches.stands - patches.bareness, 1.0, patches.unseen.w + 0.3);
    c.shrubs = growth.shrubs * fertile * smoothstep(-0.08, 0.25, rain) * smoothstep(SCRUB_COLD, -2.0, warmth)
        * (open + weights[FOREST] + 0.7 * weights[SAND] * thickets)
        * (0.025 + 0.1 * hot + 0.3 * thickets + 0.35 * c.heath) * (1.0 - 0.6 * c.floor);
    c.shrubSize = growth.height * mix(0.4, 1.0, smoothstep(SCRUB_COLD, 5.0, warmth))
        * mix(0.6, 1.0, smoothstep(0.0, 0.5, rain));
    c.shrubLeaves = mix(vec3(0.9, 0.9, 1.15), vec3(0.88, 0.97, 0.95), smoothstep(0.15, 0.6, rain)) * c.leaves
        * mix(vec3(1.0), vec3(0.85, 0.72, 0.8), c.heath);
    c.leaves *= exp((regrowth - 0.35) * vec3(0.3, 0.36, 0.1));

    float strewn = patchy(patches.bareness, 0.6, 0.7), living = weights[TUNDRA] + weights[GRASS] + weights[FOREST];
    float onSoil = (mix(0.3, 0.1, materials[GRASS].cover) + 0.35 * strewn + 0.5 * c.scree) * (1.0 - inland.salt);
    c.rocks = growth.rocks * (onSoil * weights[SOIL] + 0.35 * weights[ROCK]
        + strewn * (0.25 * weights[TUNDRA] + 0.06 * living) + 0.004 * weights[SAND]);
    return c;
}

// Returns the colour of the leaves of trees, of which a share are conifers.
vec3 leavesOf(Cover cover, float conifers) {
    const vec3 NEEDLES = vec3(0.62, 0.68, 0.85); // over broad leaves
    return cover.leaves * mix(vec3(1.0), NEEDLES, conifers);
}

vec3 litterColor(Cover cover) {
    return mix(vec3(0.1, 0.08, 0.038), vec3(0.075, 0.07, 0.03), cover.conifers);
}

// Returns the colour of grass or of tundra.
vec3 swardColor(int m, Ground ground, Patches patches, Cover cover, float grain) {
    const vec3 HEATH = vec3(0.058, 0.048, 0.028), BOG = vec3(0.12, 0.095, 0.03);
    // Lush and parched sward meet at an edge.
    float lush = 2.0 * patchy(patches.wetness - 2.0 * ground.ridges, 0.0, patches.unseen.z) - 1.0;
    ground.moisture += 0.035 * patches.wetness + 0.04 * lush;
    vec3 color = materialColor(m, ground, grain) * exp(patches.bareness * vec3(0.12, 0.08, 0.1)
        - lush * vec3(0.14, 0.07, 0.1) + (ground.tone - 0.5) * vec3(0.22, 0.08, 0.0));
    float mottling = exp(0.2 * grain + 0.15 * patches.bareness);
    return mix(mix(color, HEATH * mottling, 0.85 * cover.heath), BOG * mottling, 0.7 * cover.bog);
}

// Returns the colour of a material.
vec3 patchyColor(int m, Ground ground, Patches patches, Cover cover, float grain) {
    const vec3 PAVEMENT = vec3(0.55, 0.55, 0.62), SILT = vec3(1.3, 1.38, 1.5), FRESH = vec3(0.36, 0.42, 0.52); // tints
    const vec3 LAG = vec3(0.5, 0.43, 0.4), BLUE_ICE = vec3(0.5, 0.66, 0.85);
    if (m == TUNDRA || m == GRASS) return swardColor(m, ground, patches, cover, grain);
    if (m == FOREST) {
        vec3 sward = swardColor(GRASS, ground, patches, cover, grain);
        return mix(sward, litterColor(cover) * exp(0.35 * grain), cover.floor);
    }
    vec3 color = materialColor(m, ground, m == ROCK ? 0.75 * grain : grain);
    float weathered = min(2.0 * materials[m].bump, 1.0);
    if (m == SOIL) {
        // Wind leaves a pavement of dark stones, and water a crust of silt.
        float pavement = patchy(patches.stands + ground.ridges, 0.7, patches.unseen.y + 0.15);
        float silt = patchy(patches.clearings - 2.0 * ground.ridges, 1.0, patches.unseen.x + 0.1);
        color *= mix(vec3(1.0), mix(mix(vec3(1.0), PAVEMENT, pavement), SILT, silt),
            weathered * mix(0.35, 0.8, materials[GRASS].cover));
        color = mix(color, 1.3 * materialColor(ROCK, ground, grain), 0.6 * cover.scree);
        // Frost keeps the stones fresh and dark.
        color *= mix(vec3(1.0), FRESH, cover.scree * (1.0 - smoothstep(-14.0, -2.0, ground.temperature)));
    }
    if (m == SOIL || m == SAND) {
        // Weathered ground is darker, and deeper in its own hue.
        vec3 hue = log((materials[m].color + 1e-3) / (materials[m].color.g + 1e-3));
        color *= exp(weathered * patches.wetness * (0.135 * hue - 0.13));
    }
    if (m == SAND) {
        // Coarse, dark grains lag behind in hollows and between dunes.
        float lag = patchy(patches.stands - 0.6 * patches.bareness - 3.0 * ground.ridges, 0.6, patches.unseen.y);
        color *= sqrt(snowDimming()) * mix(vec3(1.0), LAG, 0.7 * lag);
    }
    if (m == SNOW) {
        float glazed = patchy(patches.stands + patches.clearings, 1.45, 1.1 * patches.unseen.x + 0.3);
        color *= snowDimming() * mix(vec3(1.0), BLUE_ICE, glazed) * exp(patches.wetness * vec3(0.07, 0.055, 0.03));
    }
    return color;
}

vec3 groundAlbedo(Ground ground, Patches patches, Cover cover, float weights[MATERIALS], float grain, vec3 rockTint) {
    const vec3 PEAT = vec3(0.014, 0.013, 0.01);
    vec3 albedo = vec3(0.0);
    for (int m = 0; m < MATERIALS; m++) {
        albedo += weights[m] * patchyColor(m, ground, patches, cover, grain) * (m == ROCK ? rockTint : vec3(1.0));
    }
    return mix(albedo, PEAT, cover.peat);
}
