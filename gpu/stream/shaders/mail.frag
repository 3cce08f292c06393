// Delivers a letter: 32 bits, in a texel of four bytes.

flat in uint letter;

layout(location = 0) out vec4 box;

void main() {
    box = unpackUnorm4x8(letter);
}
