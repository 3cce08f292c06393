// A hash table in a texture, keyed by edge, through which leaves find their neighbours. A leaf stores an entry by
// drawing a point at its edge's slot, and in the next pass the leaf across that edge reads it. When two keys collide,
// one entry is lost. That only delays a split or merge, since the next round hashes with another salt.
#include "leaf.glsl"

uniform sampler2D edgeTable;
uniform int tableBits; // of its width, and of its height
uniform int salt;

const vec4 NO_ENTRY = vec4(2.0, 2.0, 2.0, 1.0);

uint scrambled(uint h) {
    h = (h ^ h >> 16) * 0x7feb352du;
    h = (h ^ h >> 15) * 0x846ca68bu;
    return h ^ h >> 16;
}

uint keyOf(Point p) {
    uvec3 low = uvec3(p.hi << 24 | p.lo);
    return scrambled(scrambled(low.x + uint(salt) * 0x9e3779b9u) + low.y * 0x2c1b3c6du + low.z * 0x297a2d39u);
}

// The key of an edge, from either side. It is never 0, which is an empty slot.
uint edgeKey(Corner a, Corner b) {
    return (keyOf(pointOf(a)) + keyOf(pointOf(b))) | 1u;
}

// The key of one side of an edge.
uint sideKey(Point from, Point to) {
    return keyOf(from) + 3u * keyOf(to);
}

ivec2 slotOf(uint key) {
    uint h = scrambled(key);
    return ivec2(h & 0xffffu, h >> 16) >> (16 - tableBits);
}

// Returns the position at which to draw an entry.
vec4 addressOf(uint key) {
    return vec4((vec2(slotOf(key)) + 0.5) / float(1 << (tableBits - 1)) - 1.0, 0.0, 1.0);
}

uint entryAt(uint key) {
    return packUnorm4x8(texelFetch(edgeTable, slotOf(key), 0));
}

// Returns the index of the pending leaf whose proposal lies on one side of an edge, or -1. After a collision
// it is that of an unrelated leaf, so the caller must compare corners.
int proposerAt(Point from, Point to) {
    return int(entryAt(sideKey(from, to))) - 1;
}
