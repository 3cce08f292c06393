// How leaves that have no links reach their neighbours: one draws a point into a texture, at a place hashed from
// an edge, and in the next pass the other reads it there. A later letter may overwrite it. That only puts the
// matter off until a round with another salt.
#include "stream.glsl"

uniform sampler2D mailbox;
uniform int mailboxBits; // of its width, and of its height
uniform int salt;
uniform isamplerBuffer busy; // the leaves that have an intent

const vec4 NO_LETTER = vec4(2.0, 2.0, 2.0, 1.0);

uint scrambled(uint h) {
    h = (h ^ h >> 16) * 0x7feb352du;
    h = (h ^ h >> 15) * 0x846ca68bu;
    return h ^ h >> 16;
}

uint keyOf(Corner v) {
    uvec3 low = uvec3(pointOf(v).hi << 24 | pointOf(v).lo);
    return scrambled(scrambled(low.x + uint(salt) * 0x9e3779b9u) + low.y * 0x2c1b3c6du + low.z * 0x297a2d39u);
}

// The key of an edge, from either side. It is never 0, which is an empty box.
uint edgeKey(Corner a, Corner b) {
    return (keyOf(a) + keyOf(b)) | 1u;
}

// The key of one side of an edge.
uint sideKey(Corner from, Corner to) {
    return keyOf(from) + 3u * keyOf(to);
}

ivec2 boxOf(uint key) {
    uint h = scrambled(key);
    return ivec2(h & 0xffffu, h >> 16) >> (16 - mailboxBits);
}

// Returns the position at which to draw a letter.
vec4 addressOf(uint key) {
    return vec4((vec2(boxOf(key)) + 0.5) / float(1 << (mailboxBits - 1)) - 1.0, 0.0, 1.0);
}

uint letterAt(uint key) {
    return packUnorm4x8(texelFetch(mailbox, boxOf(key), 0));
}

// Finds the busy leaf whose offer lies under a key, and returns its index, or -1. It may be a stranger.
int sender(uint key, out Leaf leaf) {
    int index = int(letterAt(key)) - 1;
    ivec4 words[9];
    for (int i = 0; i < 9; i++) {
        words[i] = texelFetch(busy, 9 * max(index, 0) + i);
    }
    leaf = unpackLeaf(words);
    return index;
}
