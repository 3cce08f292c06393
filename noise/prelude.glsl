// What the generated noise kernels rest on. A field is a vec4: its gradient per radius, then its value.

// The seeds and tunable numbers of a program, so that its source serves them all. 16 KiB is the size that
// OpenGL guarantees.
layout(std140) uniform NoiseWords {
    ivec4 noiseWords[1024];
};

struct NoisePoint {
    ivec3 hi;
    ivec3 lo;
};

// The counterpart of kernel.Octave.
struct NoiseOctave {
    float amplitude, step, fade;
    int seed, down, up, mantissa;
    int offsetX, offsetY, offsetZ;
};

int noiseWord(int word) {
    return noiseWords[word >> 2][word & 3];
}

// A program that has a table keeps it in its first 256 words.
int noiseLookup(int entry) {
    return noiseWord(entry);
}

// The counterpart of kernel.NewOctave. The octave fades out as blur times its step goes from 1 to 2.
NoiseOctave noiseOctave(float amplitude, float step, int seed, float blur) {
    float fade = clamp(2.0 - step * blur, 0.0, 1.0);
    precise float faded = amplitude * fade;
    int down = 127 - (floatBitsToInt(step) >> 23);
    ivec3 offset = ivec3((uint(seed) * uvec3(0x2c1b3c6du, 0x297a2d39u, 0x68e31da5u)) >> 8);
    return NoiseOctave(faded, step, fade, seed, down, 32 - down, floatBitsToInt(step) << 9,
        offset.x, offset.y, offset.z);
}

// These return a value as it is, given a zero that the compiler does not know to be one.
vec4 noiseOpaque(vec4 field, int zero) {
    return intBitsToFloat(floatBitsToInt(field) ^ zero);
}

mat3x4 noiseOpaque(mat3x4 vector, int zero) {
    return mat3x4(noiseOpaque(vector[0], zero), noiseOpaque(vector[1], zero), noiseOpaque(vector[2], zero));
}

NoisePoint noiseOpaque(NoisePoint point, int zero) {
    return NoisePoint(point.hi ^ zero, point.lo ^ zero);
}

// NOISE_AGAIN makes a value again that was dropped to spare registers, and NOISE_HOLD runs the statements that hold the
// others across a loop, given a word that is 0.
#if defined(NOISE_KEEP_ALL)
// A software renderer has no registers to spare, and would only take longer to compile.
#define NOISE_AGAIN(statement)
#define NOISE_HOLD(zeroWord, statements)
#elif defined(NOISE_HOLD_IN_LOOP)
// AMD's LLVM puts off each operation until its result is used, which keeps its operands alive instead, unless the
// result has to pass through a loop. Intel's compiler would spill for such a loop.
#define NOISE_AGAIN(statement) statement
#define NOISE_HOLD(zeroWord, statements) index = zeroWord; do { statements } while (noiseWord(index++) != 0)
#else
#define NOISE_AGAIN(statement) statement
#define NOISE_HOLD(zeroWord, statements) statements
#endif

// NOISE_APART puts a statement in a block of its own, given a word that is 0. A compiler would otherwise start the
// reads of all the statements around it at once, and need registers for all.
#if defined(NOISE_KEEP_ALL)
#define NOISE_APART(zero, statement) statement
#else
#define NOISE_APART(zero, statement) if (zero == 0) statement
#endif
