// What the generated noise kernels rest on. A field is a vec4: its gradient per radius, then its value.

// The seeds and tunable numbers of a program, so that its source serves them all. 16 KiB is the size that OpenGL guarantees.
layout(std140) uniform NoiseWords {
    ivec4 noiseWords[1024];
};

struct NoisePoint {
    ivec3 hi;
    ivec3 lo;
};

// The twin of kernel.Octave.
struct NoiseOctave {
    float amplitude, step, fade;
    int seed, down, up, mantissa;
    int offsetX, offsetY, offsetZ;
};

const NoiseOctave noiseNoOctave = NoiseOctave(0.0, 0.0, 0.0, 0, 0, 0, 0, 0, 0, 0);

int noiseWord(int word) {
    return noiseWords[word >> 2][word & 3];
}

// A program that has a table keeps it in its first 256 words.
int noiseLookup(int entry) {
    return noiseWord(entry);
}

// The twin of kernel.NewOctave. The octave fades out as blur times its step goes from 1 to 2.
NoiseOctave noiseOctave(float amplitude, float step, int seed, float blur) {
    float fade = clamp(2.0 - step * blur, 0.0, 1.0);
    precise float faded = amplitude * fade;
    int down = 127 - (floatBitsToInt(step) >> 23);
    ivec3 offset = ivec3((uint(seed) * uvec3(0x2c1b3c6du, 0x297a2d39u, 0x68e31da5u)) >> 8);
    return NoiseOctave(faded, step, fade, seed, down, 32 - down, floatBitsToInt(step) << 9, offset.x, offset.y, offset.z);
}
