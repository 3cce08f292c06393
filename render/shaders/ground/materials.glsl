// What covers the ground: the counterpart of texturing.Palette.
#include "terrainsample.glsl"

const int SOIL = 0; // generated from texturing.Soil
const int TUNDRA = 1; // generated from texturing.Tundra
const int GRASS = 2; // generated from texturing.Grass
const int FOREST = 3; // generated from texturing.Forest
const int SAND = 4; // generated from texturing.Sand
const int ROCK = 5; // generated from texturing.Rock
const int SNOW = 6; // generated from texturing.Snow
const int MATERIALS = 7; // generated from texturing.Count

struct Material {
    vec3 color, accent;
    float cover, bump, roughness;
    vec4 low, high, softness; // of its bands of height, slope, temperature and moisture
};

const Material materials[MATERIALS] = Material[](PALETTE);
const float OPEN_EDGE = 1e7; // where a band has no end

bool isPlant(int m) {
    return m >= TUNDRA && m <= FOREST;
}

// The counterpart of Palette.Weights, which it equals when the contrast is 0. Otherwise materials do not fade into each
// other: each shows first where it stands highest, given as a height for each with a deviation of about 1.
void materialWeights(Ground ground, float heights[MATERIALS], float contrast, out float weights[MATERIALS]) {
    // Borders wander by these degrees, °C and units of moisture.
    const float SLOPE_BLEND = 6.0, WARMTH_BLEND = 2.2, MOISTURE_BLEND = 0.13;
    float lush = smoothstep(0.55, 0.9, ground.moisture) * smoothstep(5.0, 20.0, ground.temperature);
    vec4 place = vec4(ground.height * (1.0 + 0.1 * ground.blend),
        degrees(atan(length(ground.slope))) * (1.0 - 0.25 * lush) + SLOPE_BLEND * (ground.blend + ground.ridges),
        ground.temperature + WARMTH_BLEND * ground.blend + ground.ridges,
            ground.moisture + MOISTURE_BLEND * ground.blend);
    float bare = 1.0;
    for (int m = SNOW; m >= SOIL; m--) {
        vec4 bands = smoothstep(-1.0, 1.0,
            min(place - materials[m].low, materials[m].high - place) / materials[m].softness);
        bands = mix(bands, vec4(1.0), equal(materials[m].high - materials[m].low, vec4(2.0 * OPEN_EDGE)));
        float cover = bands.x * bands.y * bands.z * bands.w;
        if (m == SAND) cover = max(cover, ground.sand);
        if (m == ROCK) cover = max(cover, ground.stone * (1.0 - 0.55 * lush));
        if (isPlant(m)) cover *= smoothstep(0.0, 1.0, ground.height);
        float patchy = smoothstep(0.32, 0.68, cover + 0.3 * clamp(0.55 * heights[m], -1.0, 1.0));
        cover = m == FOREST ? cover : mix(cover, patchy, contrast); // a forest thins out tree by tree
        weights[m] = bare * cover * materials[m].cover;
        bare -= weights[m];
    }
}

void materialWeights(Ground ground, out float weights[MATERIALS]) {
    materialWeights(ground, float[](0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0), 0.0, weights);
}

vec3 materialColor(int m, Ground ground, float grain) {
    const vec2 GREENING = vec2(0.25, 0.68); // the moistures over which plants go from their accent to their colour
    const float DUST = 0.4; // the share of soil on the driest rock
    const float BRIGHTEST = 0.95; // albedo
    float drought = 1.0 - smoothstep(GREENING.x, GREENING.y,
        ground.moisture + 0.15 * ground.blend - 0.05 * grain - (m == FOREST ? 0.3 : 0.0));
    float accent = isPlant(m) ? drought : clamp(ground.tone + 0.15 * ground.blend, 0.0, 1.0);
    float mottling = 0.3 * ground.blend + 0.3 * grain;
    vec3 color = mix(materials[m].color, materials[m].accent, accent);
    if (m == ROCK) color = mix(color, mix(materials[SOIL].color, materials[SOIL].accent, accent),
        DUST * drought * drought);
    return min(color * exp(materials[m].bump * (mottling + 0.6 * ground.ridges)), BRIGHTEST);
}
