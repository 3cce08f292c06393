// What covers the ground: the twin of texturing.Palette.
#include "terrain.glsl"

const int SOIL = 0, TUNDRA = 1, GRASS = 2, FOREST = 3, SAND = 4, ROCK = 5, SNOW = 6;
const int MATERIALS = 7;

struct Material {
    vec3 color;
    float cover;
    vec3 accent;
    vec4 low, high, softness; // of its bands of height, slope, temperature and moisture
};

layout(std140) uniform Palette {
    Material materials[MATERIALS];
};

// The twin of Palette.Weights. The slope is in degrees.
void materialWeights(Ground ground, float slope, out float weights[MATERIALS]) {
    vec4 place = vec4(ground.height * (1.0 + 0.1 * ground.blend), slope + 6.0 * ground.blend,
        ground.temperature + 2.2 * ground.blend + ground.ridges, ground.moisture + 0.13 * ground.blend);
    float bare = 1.0;
    for (int m = SNOW; m >= SOIL; m--) {
        vec4 bands = smoothstep(-1.0, 1.0, min(place - materials[m].low, materials[m].high - place) / materials[m].softness);
        float cover = bands.x * bands.y * bands.z * bands.w;
        if (m == SAND) cover = max(cover, ground.sand);
        if (m == ROCK) cover = max(cover, ground.stone);
        if (m >= TUNDRA && m <= FOREST) cover *= smoothstep(0.0, 1.0, ground.height);
        weights[m] = bare * cover * materials[m].cover;
        bare -= weights[m];
    }
}

vec3 materialColor(int m, Ground ground) {
    float drought = smoothstep(0.62, 0.28, ground.moisture + 0.15 * ground.blend - (m == FOREST ? 0.3 : 0.0));
    float accent = m >= TUNDRA && m <= FOREST ? drought : clamp(ground.tone + 0.15 * ground.blend, 0.0, 1.0);
    return mix(materials[m].color, materials[m].accent, accent) * (1.0 + 0.15 * ground.blend + 0.25 * ground.ridges);
}
