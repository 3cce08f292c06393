// How leaves that have no links reach their neighbours: one draws a point into a texture, at a place hashed from
// an edge, and in the next pass the other reads it there. A later letter may overwrite it. That only puts the
// matter off until a round with another salt.
#include "leaf.glsl"

uniform sampler2D mailbox;
uniform int mailboxBits; // of its width, and of its height
uniform int salt;

const vec4 NO_LETTER = vec4(2.0, 2.0, 2.0, 1.0);

uint scrambled(uint h) {
    h = (h ^ h >> 16) * 0x7feb352du;
    h = (h ^ h >> 15) * 0x846ca68bu;
    return h ^ h >> 16;
}

uint keyOf(Point p) {
    uvec3 low = uvec3(p.hi << 24 | p.lo);
    return scrambled(scrambled(low.x + uint(salt) * 0x9e3779b9u) + low.y * 0x2c1b3c6du + low.z * 0x297a2d39u);
}

// The key of an edge, from either side. It is never 0, which is an empty box.
uint edgeKey(Corner a, Corner b) {
    return (keyOf(pointOf(a)) + keyOf(pointOf(b))) | 1u;
}

// The key of one side of an edge.
uint sideKey(Point from, Point to) {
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

// Returns the index of the busy leaf whose offer lies on one side of an edge, or -1. It may be a stranger's.
int sender(Point from, Point to) {
    return int(letterAt(sideKey(from, to))) - 1;
}
