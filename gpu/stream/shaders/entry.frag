// Stores an entry of the edge table: 32 bits, in a texel of four bytes.

flat in uint entry;

layout(location = 0) out vec4 slot;

void main() {
    slot = unpackUnorm4x8(entry);
}
