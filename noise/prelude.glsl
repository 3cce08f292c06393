// What the generated noise kernels rest on. A field is a vec4: its gradient per radius, then its value.

// Every number that a program needs, so that its source serves all seeds. 16 KiB is the size that OpenGL guarantees.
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

int noiseInt(int word) {
    return noiseWords[word >> 2][word & 3];
}

float noiseFloat(int word) {
    return intBitsToFloat(noiseInt(word));
}

// A program that has a table keeps it in its first 256 words.
int noiseLookup(int entry) {
    return noiseInt(entry);
}

// The twin of kernel.NewOctave. The octave fades out as blur times its step goes from 1 to 2.
NoiseOctave noiseOctave(ivec3 words, float blur) {
    float step = intBitsToFloat(words.y);
    float fade = clamp(2.0 - step * blur, 0.0, 1.0);
    precise float amplitude = intBitsToFloat(words.x) * fade;
    int down = 127 - (words.y >> 23);
    ivec3 offset = ivec3((uint(words.z) * uvec3(0x2c1b3c6du, 0x297a2d39u, 0x68e31da5u)) >> 8);
    return NoiseOctave(amplitude, step, fade, words.z, down, 32 - down, words.y << 9, offset.x, offset.y, offset.z);
}
