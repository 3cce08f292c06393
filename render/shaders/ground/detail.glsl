// Texture finer than the terrain, from the solid textures of texture3d.Volumes. They are read at a few sizes around
// that of a pixel, each four times the last, so there is detail at every distance and none that is too fine to show.
#include "frame/frame.glsl"

uniform sampler3D grainVolume;
uniform sampler3D cellVolume;

const float FINEST_TILE = 0.125; // metres; a tile has 8 cells a side
const float COARSEST_LEVEL = 11.0; // its tile is 2^19 m, and detailOrigin wraps at 2^20 m

// Returns where an offset from the eye lies in the tiles of a level.
vec3 inTiles(vec3 offset, float level) {
    return vec3(detailOrigin << uint(23.0 - 2.0 * level) >> 8u) / 16777216.0
        + toDetail * offset / (FINEST_TILE * exp2(2.0 * level));
}

// Returns a gradient in the planet's axes and a value, each with a standard deviation of about 1.
vec4 readDetail(sampler3D volume, vec3 offset, float level, vec3 shift) {
    vec4 texel = (textureLod(volume, inTiles(offset, level) + shift, 0.0) - 0.5) * TEXEL_SPREAD;
    return vec4(texel.xyz * toDetail, texel.w);
}

float cellSize(float level) {
    return FINEST_TILE / 8.0 * exp2(2.0 * level);
}

// Returns the level, with a fraction, whose cells are a few pixels wide.
float detailLevel(float footprint) {
    const float CELL_PIXELS = 2.2;
    return clamp(0.5 * log2(CELL_PIXELS * footprint / cellSize(0.0)) + 0.5, 0.0, COARSEST_LEVEL - 4.0);
}

// Returns the weight of the ith of count levels from the floor of one on: the first fades out and the last in.
float levelWeight(float level, int i, int count) {
    return i == 0 ? 1.0 - fract(level) : i == count - 1 ? fract(level) : 1.0;
}

// Rock breaks along its beds, and along two sets of joints that differ from bed to bed.
struct Blocks {
    vec3 tilt; // of the face of a block
    float shade; // about 0
    float crack; // from 0 to 1
};

// Returns blocks that are twice as wide as the cells of a level, whose grain bends their edges.
Blocks blocksAt(vec3 offset, float height, float level, vec4 grain, float footprint) {
    const float CRACK_WIDTH = 0.035, BEDS = 1.1; // of a block's width; and beds in a height of that width
    const float ACROSS = 64.0; // blocks, before they repeat
    float size = 2.0 * cellSize(level);
    vec3 place = ACROSS * inTiles(offset, level + 2.0) + 0.018 * grain.xyz;
    vec3 zigzag = abs(fract(place.yzx * (23.0 / ACROSS)) - 0.5);
    float bed = BEDS * height / size + 0.035 * grain.w + dot(zigzag, vec3(0.9, -1.1, 0.8));
    vec4 ofBed = hash4(uvec3(int(floor(bed)), level, 0));
    vec2 joints = (ofBed.z < 0.33 ? place.xy : ofBed.z < 0.67 ? place.yz : place.zx) + ofBed.xy
        + 0.8 * (ofBed.w - 0.5) * fract(bed);
    joints += 0.9 * abs(fract(joints.yx * (27.0 / ACROSS)) - 0.5);
    vec4 ofBlock = hash4(uvec3(mod(floor(joints), ACROSS), int(floor(bed))));
    vec3 edges = 0.5 - abs(fract(vec3(joints, bed)) - 0.5);
    float inward = min(edges.x, min(edges.y, edges.z)), pixel = footprint / size;
    float width = CRACK_WIDTH * max(ofBlock.w * 2.0 - 1.0 + 0.45 * grain.w, 0.0);
    float crack = exp(-inward / (width + 0.5 * pixel)) * width / (width + 0.5 * pixel);
    float whole = smoothstep(0.0, pixel, inward); // antialiases the step between blocks
    return Blocks(whole * (ofBlock.xyz - 0.5), whole * (fract(7.0 * ofBlock.w) - 0.5), crack);
}

struct Detail {
    vec4 grain; // of the ground or, where it is water, the slopes and heights of its waves
    vec4 speckle; // the same noise, with a deviation of about 1 at any distance
    Blocks blocks;
};

Detail detailAt(vec3 offset, float height, float footprint, bool water) {
    const float WAVE_SPEED = 0.11; // tiles a second, at cells of a metre
    const float WAVE_FADE = 25.0, BLOCK_FADE = 120.0; // metres: the cells at which each has half its strength
    const float BROAD_FADE = 150.0, FINE_FADE = 0.4; // the same for the two parts of the grain
    float level = detailLevel(footprint);
    Detail sum = Detail(vec4(0.0), vec4(0.0), Blocks(vec3(0.0), 0.0, 0.0));
    for (int i = 0; i < rolled(DETAIL_LEVELS); i++) {
        float here = floor(level) + float(i), size = cellSize(here);
        // Waves of length L travel at sqrt(g L / 2 pi). They are steepest around a metre, and none is over 100 m.
        float travel = water ? seconds * WAVE_SPEED * inversesqrt(size) : 0.0;
        float waves = smoothstep(0.0, 0.3, size) / (1.0 + size / WAVE_FADE);
        float grain = 0.45 / (1.0 + size / BROAD_FADE) + 0.55 / (1.0 + size / FINE_FADE);
        vec3 shift = fract(travel * (mod(here, 2.0) == 0.0 ? vec3(0.8, 0.36, 0.48) : vec3(0.36, -0.48, 0.8))
            + 0.29 * here);
        vec4 texel = readDetail(grainVolume, offset, here, shift);
        sum.grain += texel * (water ? waves : grain) * levelWeight(level, i, DETAIL_LEVELS);
        sum.speckle += texel * (levelWeight(level, i, DETAIL_LEVELS) * inversesqrt(float(DETAIL_LEVELS) - 1.3));
        if (LOW_QUALITY == 0 && i > 0) {
            Blocks blocks = blocksAt(offset, height, min(here, COARSEST_LEVEL - 2.0), texel, footprint);
            float weight = levelWeight(level, i - 1, DETAIL_LEVELS - 1) * smoothstep(0.0, 0.3, size)
                / (1.0 + size / BLOCK_FADE);
            sum.blocks.tilt += weight * blocks.tilt;
            sum.blocks.shade += weight * blocks.shade;
            sum.blocks.crack = max(sum.blocks.crack, weight * blocks.crack);
        }
    }
    return sum;
}
