// What covers the ground: the twin of texturing.Palette.
#include "ground.glsl"

const int SOIL = 0, TUNDRA = 1, GRASS = 2, FOREST = 3, SAND = 4, ROCK = 5, SNOW = 6;
const int MATERIALS = 7;

struct Material {
    vec3 color;
    float cover;
    vec3 accent;
    float bump;
    vec4 low, high, sharpness; // of its bands of height, slope, temperature and moisture
    float roughness;
};

layout(std140) uniform Palette {
    Material materials[MATERIALS];
};

bool isPlant(int m) {
    return m >= TUNDRA && m <= FOREST;
}

// The twin of Palette.Weights, which it equals when the contrast is 0. Otherwise materials do not fade into each
// other: each shows first where it stands highest, given as a height for each with a deviation of about 1.
void materialWeights(Ground ground, float heights[MATERIALS], float contrast, out float weights[MATERIALS]) {
    vec4 place = vec4(ground.height * (1.0 + 0.1 * ground.blend), degrees(atan(length(ground.slope))) + 6.0 * ground.blend,
        ground.temperature + 2.2 * ground.blend + ground.ridges, ground.moisture + 0.13 * ground.blend);
    float bare = 1.0;
    for (int m = SNOW; m >= SOIL; m--) {
        vec4 bands = smoothstep(-1.0, 1.0, min(place - materials[m].low, materials[m].high - place) * materials[m].sharpness);
        float cover = bands.x * bands.y * bands.z * bands.w;
        if (m == SAND) cover = max(cover, ground.sand);
        if (m == ROCK) cover = max(cover, ground.stone);
        if (isPlant(m)) cover *= smoothstep(0.0, 1.0, ground.height);
        cover = mix(cover, smoothstep(0.32, 0.68, cover + 0.3 * clamp(0.55 * heights[m], -1.0, 1.0)), contrast);
        weights[m] = bare * cover * materials[m].cover;
        bare -= weights[m];
    }
}

vec3 materialColor(int m, Ground ground, float grain) {
    float drought = 1.0 - smoothstep(0.25, 0.68, ground.moisture + 0.15 * ground.blend - 0.05 * grain - (m == FOREST ? 0.3 : 0.0));
    float accent = isPlant(m) ? drought : clamp(ground.tone + 0.15 * ground.blend, 0.0, 1.0);
    float mottling = 0.3 * ground.blend + 0.3 * grain;
    return min(mix(materials[m].color, materials[m].accent, accent) * exp(materials[m].bump * (mottling + 0.6 * ground.ridges)), 0.95);
}
