// Decides what stands at each site of a window, from the terrain that fields.frag has found there.
#include "plants/sites.glsl"
#include "plants/catalogue.glsl"
#include "ground/cover.glsl"
#include "ground/patchnoise.glsl"

uniform sampler2D shapes, climates, marks, waters;

// The ground's slope along the face, its height, and the model plus the share of the sky that trees around it hide.
layout(location = 0) out vec4 footing;
layout(location = 1) out vec4 look; // the colour, and the scale of the model or 0 for none

const float FULLEST = 0.9; // generated from internal/sites.Fullest
const float EVEN_FACING = 0.8; // generated from internal/sites.EvenFacing

// All that a choice goes by.
struct Spot {
    Ground ground;
    Patches patches;
    Cover cover;
    float weights[MATERIALS];
    vec4 random;
};

struct Choice {
    float density; // the share of such sites that are taken
    int model;
    float scale;
    vec3 color;
};

int pick(int first, int end, float random) {
    return first + int(random * float(end - first));
}

// Returns a tint that differs from plant to plant, and is 1 in the mean.
vec3 individual(vec4 random) {
    vec2 away = 2.0 * fract(random.zw * 61.0) - 1.0;
    return 1.0 + 0.25 * away.x + away.y * vec3(0.25, 0.05, 0.0);
}

Choice tree(Spot s) {
    float kind = s.random.x;
    bool conifer = kind < s.cover.conifers;
    kind = (kind - s.cover.conifers) / max(1.0 - s.cover.conifers, 1e-3);
    // A stand has mostly one or two of a kind's shapes.
    float shape = fract(0.3 * s.patches.stands + 0.75 * s.random.y * s.random.y);
    int model = conifer ? pick(CONIFERS, BROADLEAVES, shape) : kind < s.cover.palms ? pick(PALMS, DRY_TREES, shape)
        : 1.0 - kind < s.cover.dryTrees ? pick(DRY_TREES, BUSHES, shape) : pick(BROADLEAVES, PALMS, shape);
    float youth = s.random.z * s.random.z;
    return Choice(s.cover.trees, model, s.cover.stature * (1.2 - 0.65 * youth),
        leavesOf(s.cover, float(conifer)) * individual(s.random));
}

// Loose rocks are the colour of bare rock, under some of the soil's dust.
Choice rock(Spot s, float density, int first, int end) {
    vec3 color = mix(0.8 * materialColor(ROCK, s.ground, 0.0), materialColor(SOIL, s.ground, 0.0), 0.15);
    density *= 1.0 - smoothstep(0.55, 0.75, length(s.ground.slope)); // their angle of repose
    // As in nature, each halving of the size brings about four times as many.
    return Choice(density * s.cover.rocks, pick(first, end, s.random.y), 0.3 * inversesqrt(s.random.z + 0.012),
        color * (0.75 + 0.7 * s.random.w));
}

Choice shrub(Spot s) {
    const float BOULDER_SHARE = 0.2;
    float ferns = 0.45 * growth.shrubs * s.cover.trees * smoothstep(0.6, 0.8, s.ground.moisture)
        * patchy(s.patches.wetness, -0.3, 0.5);
    Choice boulder = rock(s, BOULDER_SHARE, BOULDERS, PEBBLES);
    float plants = s.cover.shrubs + ferns, share = s.random.x * (plants + boulder.density);
    boulder.density += plants;
    if (share >= plants) return boulder;
    int model = share < ferns ? FERNS : pick(BUSHES, FERNS, mix(s.random.y, 0.99, 0.6 * s.cover.heath));
    return Choice(boulder.density, model, s.cover.shrubSize * (0.55 + 0.9 * s.random.z * s.random.z + 0.15),
        s.cover.shrubLeaves * individual(s.random));
}

Choice herb(Spot s) {
    const float BRIGHTER = 1.0; // than the ground, which stands for blades and the shade between them
    float wooded = s.weights[FOREST] * s.cover.floor;
    float desert = 0.06 * materials[GRASS].cover * (s.weights[SOIL] + 0.15 * s.weights[SAND])
        * smoothstep(0.02, 0.3, s.ground.moisture) * smoothstep(-8.0, 0.0, s.ground.temperature)
        * smoothstep(0.8, 2.0, s.ground.height) * 4.0 * patchy(s.patches.wetness, 0.0, 1.2);
    float sward = s.weights[GRASS] + 0.9 * s.weights[TUNDRA] + s.weights[FOREST] - 0.8 * wooded;
    float total = sward + desert + 0.8 * wooded, share = s.random.x * total;
    Choice c = Choice(growth.grass * total * (1.0 - s.cover.peat),
        pick(LITTER, MODELS, mix(0.6 * s.random.y, 0.99, 0.7 * s.cover.conifers)),
        0.8 + 0.6 * s.random.z, BRIGHTER * litterColor(s.cover));
    if (share >= sward + desert) return c;

    float bloom = 0.3 * patchy(s.patches.bareness, 0.7, 0.5) * smoothstep(0.3, 0.5, s.ground.moisture) * (1.0 - wooded);
    c.model = share >= sward ? FLOWERS - 1 : s.random.w < bloom ? pick(FLOWERS, LITTER, fract(0.7 * s.patches.stands))
        : pick(GRASSES, FLOWERS, fract(0.4 * s.patches.bareness + 0.6 * s.random.y));
    float tundra = s.weights[TUNDRA] / max(sward, 1e-3);
    c.scale = growth.height * (0.7 + 0.6 * s.random.z) * mix(1.0, 0.5, tundra)
        * (0.95 + 0.45 * tanh(0.8 * s.patches.wetness));
    c.color = BRIGHTER * mix(swardColor(GRASS, s.ground, s.patches, s.cover, 0.0),
        swardColor(TUNDRA, s.ground, s.patches, s.cover, 0.0), tundra) * mix(vec3(1.0), individual(s.random), 0.6);
    return c;
}

void main() {
    const float STEEPEST = 0.9; // the gradient on which nothing stands
    ivec2 texel = ivec2(gl_FragCoord.xy), cell = cellOfTexel(texel);
    Site site = siteOf(cell);
    Spot s;
    s.ground = unpackGround(texelFetch(shapes, texel, 0), texelFetch(climates, texel, 0), texelFetch(marks, texel, 0));
#ifdef RIVERS
    Inland inland = unpackInland(texelFetch(waters, texel, 0));
#else
    Inland inland = NO_INLAND;
#endif
    s.random = cellRandom(cell, 1u);
    s.patches = unpackPatches(patchNoise(site.point, 0.0), 0.0);
    s.ground = shifted(s.ground, s.patches);
    materialWeights(s.ground, s.weights);
    s.cover = coverAt(s.ground, inland, s.patches, s.weights);

    Choice c;
    if (sites.stratum == TREES) c = tree(s);
    if (sites.stratum == SHRUBS) c = shrub(s);
    if (sites.stratum == STONES) c = rock(s, 1.0, PEBBLES, GRASSES);
    if (sites.stratum == HERBS) c = herb(s);
    bool dry = inland.cover == 0.0 && inland.depth <= 0.0 && (!hasSea() || s.ground.height > 0.0);
    bool taken = site.facing > 0.0 && dry && length(s.ground.slope) < STEEPEST
        && site.rank < FULLEST * min(c.density, 1.0) * min(EVEN_FACING / site.facing, 1.0);
    footing = vec4((s.ground.slope * sites.axes).xy, s.ground.height, float(c.model) + 0.99 * s.cover.shade);
    look = vec4(c.color, taken ? c.scale * sqrt(max(EVEN_FACING / site.facing, 1.0)) : 0.0);
}
