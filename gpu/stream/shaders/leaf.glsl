// A leaf of the method stream: three corners of three ivec4 each. The counterpart of stream.corner.
//
// Every leaf that meets at a vertex has its own copy of it. The copies stay the same to the bit, because a vertex
// only changes while it has exactly four leaves, and they all agree to it.
#include "diamond.glsl"
#include "vertex.glsl"

uniform int clock; // counts updates

// What a leaf means to do. FORCED is SPLIT for the sake of a finer neighbour.
const int STAY = 0, SPLIT = 1, FORCED = 2, MERGE = 3;

// The ground over the middle of an edge.
struct Probe {
    float height, ruggedness;
};

struct Corner {
    Diamond diamond; // that was split to make the vertex: its middle and height are the vertex's own
    float ruggedness;
    int depth; // of the leaves that have it as their apex
    float offset; // from its height to the edge that it cuts
    int since; // the clock when its morph began
    bool leaving; // it morphs toward that edge, rather than away
    Probe probe; // of the edge to the next corner
};

struct Leaf {
    Corner left, right, apex;
    int intent;
};

// Lengths are kept to 16 bits: 8 of exponent and 8 of mantissa. They are rounded up, so that a diamond never seems
// less urgent once it is split than it did before.
int packLength(float metres) {
    return (floatBitsToInt(metres) + 0x7fff) >> 15;
}

float unpackLength(int bits) {
    return intBitsToFloat((bits & 0xffff) << 15);
}

int packRuggedness(float ruggedness) {
    return int(ruggedness * 127.0 + 0.5);
}

float unpackRuggedness(int bits) {
    return float(bits & 127) / 127.0;
}

Point unpackPoint(ivec4 a, ivec4 b) {
    return Point(a.xyz, ivec3(b.x & 0xffffff, b.yz));
}

int unpackIntent(ivec4 lastOfApex) {
    return lastOfApex.y >> 30 & 3;
}

Corner unpackCorner(ivec4 a, ivec4 b, ivec4 c) {
    Diamond d = Diamond(unpackPoint(a, b), intBitsToFloat(a.w), unpackLength(c.x),
        unpackLength(c.x >> 16), unpackLength(c.y));
    Probe probe = Probe(intBitsToFloat(b.w), unpackRuggedness(b.x >> 24));
    return Corner(d, unpackRuggedness(c.y >> 16), c.y >> 23 & 127, intBitsToFloat(c.z), c.w >> 1,
        (c.w & 1) != 0, probe);
}

void packCorner(Corner v, int intent, out ivec4 a, out ivec4 b, out ivec4 c) {
    Diamond d = v.diamond;
    a = ivec4(d.middle.hi, floatBitsToInt(d.height));
    b = ivec4(d.middle.lo.x | packRuggedness(v.probe.ruggedness) << 24, d.middle.lo.yz, floatBitsToInt(v.probe.height));
    c = ivec4(packLength(d.span) | packLength(d.climb) << 16,
        packLength(d.relief) | packRuggedness(v.ruggedness) << 16 | v.depth << 23 | intent << 30,
        floatBitsToInt(v.offset), v.since << 1 | int(v.leaving));
}

Leaf unpackLeaf(ivec4 w[9]) {
    return Leaf(unpackCorner(w[0], w[1], w[2]), unpackCorner(w[3], w[4], w[5]),
        unpackCorner(w[6], w[7], w[8]), unpackIntent(w[8]));
}

void packLeaf(Leaf leaf, out ivec4 w[9]) {
    packCorner(leaf.left, STAY, w[0], w[1], w[2]);
    packCorner(leaf.right, STAY, w[3], w[4], w[5]);
    packCorner(leaf.apex, leaf.intent, w[6], w[7], w[8]);
}

Point pointOf(Corner v) {
    return v.diamond.middle;
}

bool morphing(Corner v) {
    return clock - v.since < MORPH_FRAMES;
}

float drawnHeight(Corner v) {
    int done = min(clock - v.since, MORPH_FRAMES);
    precise float height = v.diamond.height
        + v.offset * (float(v.leaving ? done : MORPH_FRAMES - done) / float(MORPH_FRAMES));
    return height;
}

vec3 heightsOf(Leaf leaf) {
    return vec3(leaf.left.diamond.height, leaf.right.diamond.height, leaf.apex.diamond.height);
}

Diamond diamondOf(Leaf leaf) {
    return diamondOf(pointOf(leaf.left), pointOf(leaf.right), heightsOf(leaf),
        vec3(leaf.left.probe.height, leaf.right.probe.height, leaf.apex.probe.height),
        max(leaf.left.ruggedness, max(leaf.right.ruggedness, leaf.apex.ruggedness)));
}
