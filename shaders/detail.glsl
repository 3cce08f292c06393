// Texture finer than the terrain, from the solid textures of texturing.Volumes. They are read at a few sizes around
// that of a pixel, each four times the last, so there is detail at every distance and none that is too fine to show.
#include "frame.glsl"

uniform sampler3D grainVolume;
uniform sampler3D cellVolume;

const float FINEST_TILE = 0.125; // metres; a tile has 8 cells a side
const float COARSEST_LEVEL = 11.0; // its tile is 2^19 m, and detailOrigin wraps at 2^20 m

// Returns a gradient in the planet's axes and a value, each with a standard deviation of about 1.
vec4 readDetail(sampler3D volume, vec3 offset, float level, vec3 shift) {
    vec3 origin = vec3(detailOrigin << uint(23.0 - 2.0 * level) >> 8u) / 16777216.0;
    vec4 texel = (textureLod(volume, origin + toDetail * offset / (FINEST_TILE * exp2(2.0 * level)) + shift, 0.0) - 0.5) * 6.4;
    return vec4(texel.xyz * toDetail, texel.w);
}

float cellSize(float level) {
    return FINEST_TILE / 8.0 * exp2(2.0 * level);
}

// Returns the level, with a fraction, whose cells are a few pixels wide.
float detailLevel(float footprint) {
    return clamp(0.5 * log2(2.2 * footprint / cellSize(0.0)) + 0.5, 0.0, COARSEST_LEVEL - 4.0);
}

// Returns the weight of the ith of count levels from the floor of one on: the first fades out and the last in.
float levelWeight(float level, int i, int count) {
    return i == 0 ? 1.0 - fract(level) : i == count - 1 ? fract(level) : 1.0;
}

// Returns the grain of the ground or, where it is water, the slopes and heights of its waves.
vec4 grainAt(vec3 offset, float footprint, bool water) {
    float level = detailLevel(footprint);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < DETAIL_LEVELS; i++) {
        float here = floor(level) + float(i), size = cellSize(here);
        // Waves of length L travel at sqrt(g L / 2 pi). They are steepest around a metre, and none is over 100 m.
        float travel = water ? seconds * 0.11 * inversesqrt(size) : 0.0;
        float waves = smoothstep(0.0, 0.3, size) / (1.0 + size / 25.0);
        float grain = 0.45 / (1.0 + size / 150.0) + 0.55 / (1.0 + size / 0.4);
        vec3 shift = fract(travel * (mod(here, 2.0) == 0.0 ? vec3(0.8, 0.36, 0.48) : vec3(0.36, -0.48, 0.8)) + 0.29 * here);
        sum += readDetail(grainVolume, offset, here, shift) * (water ? waves : grain) * levelWeight(level, i, DETAIL_LEVELS);
    }
    return sum;
}

// Returns the blocks and cracks of rock.
vec4 blocksAt(vec3 offset, float footprint) {
    float level = min(detailLevel(footprint) + 0.5, COARSEST_LEVEL - 3.0);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < DETAIL_LEVELS - 1; i++) {
        float here = floor(level) + float(i);
        sum += readDetail(cellVolume, offset, here, vec3(0.3)) * levelWeight(level, i, DETAIL_LEVELS - 1) / (1.0 + cellSize(here) / 60.0);
    }
    return sum;
}

// Returns the crowns of trees, 8 m across, which fade when they are too far to tell apart or too near to pass for trees.
vec4 crownsAt(vec3 offset, float footprint) {
    const float LEVEL = 4.5;
    return readDetail(cellVolume, offset, LEVEL, vec3(0.0)) * (1.0 - smoothstep(2.5, 8.0, footprint)) * smoothstep(25.0, 120.0, length(offset));
}

// Returns the shade of the stratum of rock at a height, with a standard deviation of about 1.
float stratumAt(float height, float footprint) {
    float thick = textureLod(grainVolume, height / 420.0 * vec3(1.0, 0.137, 0.271), 0.0).w - 0.5;
    float thin = textureLod(grainVolume, height / 31.0 * vec3(0.173, 1.0, 0.319), 0.0).w - 0.5;
    return 5.0 * (thick * (1.0 - smoothstep(8.0, 30.0, footprint)) + 0.7 * thin * (1.0 - smoothstep(0.6, 2.0, footprint)));
}
