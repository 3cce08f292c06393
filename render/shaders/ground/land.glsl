// How dry ground looks: its materials, with their detail, and the plants that are too far off to stand on it.
#include "ground/cover.glsl"
#include "ground/crowns.glsl"
#include "ground/parallax.glsl"
#include "ground/rock.glsl"

uniform sampler2DArray patchLayers;

struct Land {
    vec3 albedo;
    vec3 normal;
    float roughness;
    float wet; // the share that mirrors the sky
    float blades; // the share that is grass
    float openness; // the share of its light that gets out of its hollows, and past the plants in front
    float sunShare; // what the shadows of those plants leave
    float shade; // the share of the sky that trees hide
    vec3 leaves; // the albedo of those plants, times the share of the pixel that they cover
    vec2 leavesLit; // as in Crowns
};

// Puts crowns of a colour in front of the land.
Land overgrown(Land land, Crowns crowns, vec3 color) {
    float behind = (1.0 - crowns.cover) * land.leaves.g, before = crowns.cover * color.g;
    land.leavesLit = mix(land.leavesLit * vec2(crowns.sunShare, 1.0), crowns.lit, before / (before + behind + 1e-9));
    land.leaves = mix(land.leaves, color, crowns.cover);
    land.openness *= 1.0 - crowns.cover;
    land.sunShare *= crowns.sunShare;
    return land;
}

// Adds the shrubs and the trees, less the first few strata, which stand in this pixel.
Land overgrown(Land land, Pixel p, Cover cover, int standing, vec4 speckle) {
    const float BILLOWS = 0.24, STANDS = 40.0; // how far the speckle stands for clumps of trees, up to some metres
    float billows = BILLOWS / (1.0 + p.footprint / STANDS);
    vec3 normal = normalize(p.up - p.broadSlope);
    float clumping = 0.9 / (1.0 + p.footprint / (3.0 * STANDS));
    float density = standing > 1 ? 0.0 : cover.shrubs * cover.shrubSize * cover.shrubSize;
    Crowns shrubs = meanCrowns(BUSHY, density, normal, p.hit.ray);
    if (LOW_QUALITY == 0) shrubs = resolved(shrubs, p.offset, normal, p.footprint, SHRUB_LEVEL);
    shrubs = clumped(shrubs, speckle.wzyx, clumping * smoothstep(0.6, 2.0, p.footprint));
    shrubs.lit.y *= 1.0 - cover.shade;
    land = overgrown(land, shrubs, tintOf(BUSHY, p.hit.ray) * cover.shrubLeaves);

    density = standing > 0 ? 0.0 : cover.trees * cover.stature * cover.stature;
    normal = normalize(mix(normal, land.normal, smoothstep(2.0, 20.0, p.footprint)));
    Foliage foliage = mixed(BROADLEAVED, NEEDLED, cover.conifers);
    Crowns trees = meanCrowns(foliage, density, normal, p.hit.ray);
    vec3 treetop = p.offset + 5.0 * p.ground.blend * p.up;
    float across = 1.1 * p.hit.range * pixelAngle();
    trees = resolved(trees, treetop, normal, across, TREE_LEVEL);
    trees = clumped(trees, speckle, clumping * smoothstep(3.0, 7.0, across));
    trees.lit.x *= max(1.0 + billows * (speckle.w - dot(speckle.xyz, sun)), 0.0)
        * smoothstep(-0.1, 0.15, dot(normal, sun));
    return overgrown(land, trees, tintOf(foliage, p.hit.ray) * leavesOf(cover, cover.conifers));
}

// Returns the normal of the ground with bumps on it, which are a slope too.
vec3 bumpedNormal(Pixel p, vec3 bumps, float snow) {
    const float BURIED = 0.6; // the share of the small bumps that snow hides
    const float STEEPENING = 2.0, STEEPEST_AT = 2e-3; // what is added to slopes, at a footprint of so many radii
    const float SNOW_STEEPENING = 3.0, GENTLE = 0.08; // the same for snow, on gradients under about the second
    // Snow buries small bumps, and its gentle slopes are steepened, or they would be lost in the glare.
    // From orbit, slopes are steepened to stand for those that filtering has lost.
    vec3 slope = mix(p.ground.slope, p.broadSlope, BURIED * snow * (1.0 - smoothstep(2.0, 20.0, p.footprint)));
    slope *= 1.0 + snow * SNOW_STEEPENING / (1.0 + length(slope) / GENTLE);
    vec3 normal = normalOf(p, slope * (1.0 + STEEPENING * smoothstep(0.0, STEEPEST_AT, p.footprint / view.radius)));
    normal = normalize(normal - (bumps - normal * dot(bumps, normal)));
    // What faces away from the eye is hidden, so a pixel that seems to show it really shows the crest in front.
    return normalize(normal - p.hit.ray * max(dot(normal, p.hit.ray) + 0.1, 0.0));
}

// What parallax gives depth to.
struct Relief {
    float gravel, sand, rock; // shares of the ground
    float stoniness; // of the gravel, from 0 to 1
    vec3 stone; // the colour of its pebbles
};

// Carves the relief of whichever has most of the ground. It ends where none has.
Land carved(Land land, Pixel p, Relief r) {
    float gravel = r.gravel, sand = r.sand, rock = r.rock;
    const Carving ROCKY = Carving(2.5, 0.07, -2.2, false), SANDY = Carving(3.0, 0.013, 0.0, true);
    const vec2 FOOTPRINTS = vec2(0.015, 0.07); // metres over which it fades
    Carving c = Carving(1.5, 0.03, 1.5 - 2.0 * r.stoniness, false);
    if (sand > 0.5) c = SANDY;
    if (rock > 0.5) c = ROCKY;
    float shown = smoothstep(0.5, 0.75, max(gravel, max(sand, rock)))
        * (1.0 - smoothstep(FOOTPRINTS.x, FOOTPRINTS.y, p.footprint * (rock > 0.5 ? 0.5 : 1.0)));
    c.depth *= shown;
    Carved relief = carve(c, p.offset, p.hit.ray, normalOf(p, p.broadSlope));
    float pebble = max(sand, rock) > 0.5 ? 0.0 : shown * smoothstep(0.0, 0.25, relief.height);
    vec3 stone = mix(land.albedo, r.stone, 0.35) * exp(0.3 * relief.tone);
    land.albedo = mix(land.albedo, stone, pebble) * (1.0 + shown * (relief.height - 0.5) * (sand > 0.5 ? -0.08 : 0.25));
    land.normal = normalize(land.normal - (relief.slope - land.normal * dot(relief.slope, land.normal)));
    land.sunShare *= mix(1.0, relief.sunShare, shown);
    return land;
}

// The materials of a pixel, and what has chosen them.
struct Mixture {
    Ground lie;
    Patches patches;
    float weights[MATERIALS];
};

Mixture mixtureAt(Pixel p, Detail detail, Rock rock) {
    const vec2 BLENDING = vec2(15.0, 200.0); // footprints in metres over which materials go from patchy to blended
    Mixture m;
    m.patches = speckled(unpackPatches(readCached(patchLayers, p.cached), p.cached.texel), detail.speckle);
    // Sand and snow settle in hollows; rock and plants stand out of them.
    float grain = detail.grain.w, turf = mix(grain, 1.6 * detail.speckle.y, smoothstep(0.3, 1.5, p.footprint));
    float heights[MATERIALS] = float[](0.0, turf, turf, 0.0, -0.5 * grain, rock.height, -rock.height - 1.1 * grain);
    // Materials follow the lie of the land more than its finest bumps, which would make them sparkle. Ledges hold snow
    // and turf.
    float contrast = 1.0 - smoothstep(BLENDING.x, BLENDING.y, p.footprint);
    m.lie = shifted(p.ground, m.patches);
    m.lie.slope = mix(m.lie.slope, p.broadSlope, 0.55) * exp(0.09 * contrast * rock.height);
    materialWeights(m.lie, heights, contrast, m.weights);
    return m;
}

// Returns the land with no crowns in front of it, and as yet no relief.
Land bareLand(Pixel p, Detail detail, Rock rock, Mixture m, Cover cover, out Relief relief) {
    const float GRAIN_BUMPS = 0.22; // a slope, for a material whose bump is 1
    const float CRACKS = 0.9; // the share of the light that they take
    const float SNOW_DRIFTS = 0.17, SAND_DRIFTS = 0.025; // slopes
    const vec3 SNOW_HOLLOWS = vec3(0.1, 0.075, 0.035); // they are bluer, as light has gone farther through ice
    const vec3 SALT = vec3(0.55, 0.53, 0.48);
    float grain = detail.grain.w, weights[MATERIALS] = m.weights, bump = 0.0, roughness = 0.0;
    for (int i = 0; i < MATERIALS; i++) {
        bump += weights[i] * materials[i].bump;
        roughness += weights[i] * materials[i].roughness;
    }
    vec3 albedo = groundAlbedo(m.lie, m.patches, cover, weights, grain, rock.tint)
        * (1.0 + weights[SNOW] * rock.drifts.w * SNOW_HOLLOWS);
    // Loose rocks that are too far off to stand still speckle the ground.
    albedo *= 1.0 - min(1.2 * cover.rocks, 0.45) * (smoothstep(0.7, 1.3, detail.speckle.x) - 0.16)
        * smoothstep(0.03, 0.15, p.footprint) / (1.0 + p.footprint / 20.0);
    float salt = smoothstep(0.25, 0.75, p.inland.salt * (1.0 + 0.3 * p.ground.blend + 0.06 * grain));
    albedo = mix(albedo, SALT * (1.0 + 0.04 * grain + 0.1 * p.ground.blend), salt);

    float wind = float(air.dustExtinction > 0.0); // without it, sand lies as it fell
    float loose = weights[SOIL] + 0.6 * weights[TUNDRA] + (1.0 - wind) * weights[SAND];
    relief = Relief(loose * (1.0 - salt) * min(4.0 * growth.rocks, 1.0), wind * weights[SAND], weights[ROCK],
        clamp(1.3 * cover.rocks + 0.25 * p.ground.blend + 0.15 * m.patches.wetness, 0.0, 1.0),
        1.5 * materialColor(ROCK, p.ground, 0.0));

    vec3 bumps = bump * (GRAIN_BUMPS * detail.grain.xyz + weights[ROCK] * rock.slope)
        + (SNOW_DRIFTS * weights[SNOW] + SAND_DRIFTS * weights[SAND]) * rock.drifts.xyz;
    return Land(albedo, bumpedNormal(p, bumps, weights[SNOW]), roughness, cover.peat, weights[GRASS] + weights[TUNDRA],
        1.0 - CRACKS * weights[ROCK] * detail.blocks.crack, 1.0, cover.shade, vec3(0.0), vec2(0.0));
}

// Standing is the number of strata that stand in the pixel. Together, the steps would need too many registers.
Land landAt(Pixel p, Detail detail, int standing) {
    Rock rock;
    Mixture mixture;
    Cover cover;
    Relief relief;
    Land land;
    if (stage(1)) rock = rockAt(p, detail);
    if (stage(2)) mixture = mixtureAt(p, detail, rock);
    if (stage(3)) cover = coverAt(mixture.lie, p.inland, mixture.patches, mixture.weights);
#ifdef FORMATION
    cover.trees *= 1.0 - p.outcrop.own, cover.shrubs *= 1.0 - p.outcrop.own, cover.shade *= 1.0 - p.outcrop.own;
#endif
    if (stage(4)) land = bareLand(p, detail, rock, mixture, cover, relief);
    if (stage(5)) land = overgrown(land, p, cover, standing, detail.speckle);
    return LOW_QUALITY == 1 ? land : carved(land, p, relief);
}
