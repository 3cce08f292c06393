// Makes the noise of patches.glsl. It is taken from a point's integers, so it is the same from wherever the eye is.
#include "ground/patches.glsl"
#include "ground/detail.glsl"

uniform int patchBits; // the finest octave repeats in 2^-this radii along the planet's axes
uniform int patchSeed;

// Returns it packed, without the octaves that are too fine for texels of some metres.
vec4 patchNoise(Point p, float texel) {
    float lost = octavesLost(texel);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < rolled(PATCH_OCTAVES); i++) {
        int bits = max(patchBits - 2 * i, -4);
        ivec3 q = (p.hi << (8 + bits)) + ivec3(uvec3(p.lo) << 8 >> uint(24 - bits));
        // Seven times a rotation, so that the ground cuts the texture obliquely, and otherwise in the next octave.
        q = i % 3 == 0 ? q : i % 3 == 1 ? q.yzx : q.zxy;
        q = ivec3(2 * q.x + 3 * q.y + 6 * q.z, 3 * q.x - 6 * q.y + 2 * q.z, 6 * q.x + 2 * q.y - 3 * q.z);
        vec3 at = vec3(uvec3(q) >> 8u) / LIMB + hash4(uvec3(patchSeed, i, 0)).xyz;
        vec4 octave = float(i) - FIRST_OCTAVES, noise = textureLod(grainVolume, at, 0.0) - 0.5;
        sum += ((i & 1) == 0 ? noise.wxyz : noise.xwzy) * step(0.0, octave) * step(octave, OCTAVE_COUNTS - 1.0)
            * sqrt(clamp(float(i + 1) - lost, 0.0, 1.0));
    }
    return 0.5 + sum * inversesqrt(OCTAVE_COUNTS);
}
