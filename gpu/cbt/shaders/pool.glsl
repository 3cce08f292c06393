// The storage of the method cbt. The counterparts of its structs are in gpu/cbt/pool.go.
//
// Splitting a diamond adds a vertex, two triangles and three edges, and merging it takes the same away. So the pool
// is one of such units: unit v is vertex v, triangles 2v and 2v + 1, and edges 3v to 3v + 2. Triangles name the
// sides of their edges, 2e or 2e + 1, and each side names its triangle, so no link to a neighbour needs repair.
#include "diamond.glsl"
#include "vertex.glsl"

#define GROUP 64 // invocations in a work group
// The units of the roots are never merged, and the first two have no triangles.
const int ROOT_UNITS = 32; // generated from gpu/cbt.rootUnits
const int UNCUT = 0, CLAIMED = -1;
const int STAY = 0, LEAVE = 1, MERGE = 2;

struct Node {
    float height; // of the ground
    float ruggedness;
    float offset; // from that height to the edge that the vertex cuts
    int phase; // how much of the offset is drawn, from 0 to MORPH_FRAMES
    int intent;
    int depth;
};

struct Triangle {
    int corners[3];
    int sides[3];
    bool hidden;
};

struct Edge {
    int triangles[2];
    int cut; // UNCUT, CLAIMED, or the unit that cuts it in this round
    float probe, ruggedness; // of the ground over its middle
};

struct Cut {
    int edge, unit;
    int triangles[2]; // that have the edge as their base, or -1
};

layout(std430, binding = 0) buffer Vertices { ivec4 vertices[]; }; // lod.Vertex, as it is drawn
layout(std430, binding = 1) buffer Nodes { Node nodes[]; };
layout(std430, binding = 2) buffer Triangles { Triangle triangles[]; };
layout(std430, binding = 3) buffer Edges { Edge edges[]; };
layout(std430, binding = 4) buffer Cuts { Cut cuts[]; };
layout(std430, binding = 5) buffer Indices { int indices[]; };

// The concurrent binary tree: a bit for each unit in use, under a heap of sums. The bits come first, then the
// heap, whose lowest levels are the bit counts of words and are not stored, then the list of the units in use.
#ifndef TREE_ACCESS
#define TREE_ACCESS
#endif
layout(std430, binding = 6) TREE_ACCESS buffer Tree { uint tree[]; };

layout(std430, binding = 7) buffer State {
    uint draw[5];
    uint unitGroups[3], cutGroups[3];
    int units; // in use
    int reserved, cutCount, refused, merged, leaving, arriving; // in this round
    int splits, merges; // ever
    bool quiet; // the last round changed nothing, and no morph is under way
    float cutoff, tooFine, raise;
} state;

// These are in a block because zink compiles plain uniforms into compute shaders, and then mixes up the variants.
layout(std140) uniform Round {
    int words; // of bits, a power of 2
    int budget; // in units
    int ticks; // by which morphs advance: 0 in all but the first round of an update
    bool instant; // no morphs
    bool moved; // the camera has, so what was too fine may fit now
};

int invocation() {
    return int(gl_GlobalInvocationID.x);
}

int maxCuts() {
    return 8 * words;
}

// Returns the units in use under a node of the heap.
int used(int node) {
    return node >= words ? bitCount(tree[node - words]) : int(tree[words + node]);
}

// Walks down the tree to the unit of a rank, among those in use or among the free ones.
int nthUnit(int rank, bool free) {
    int node = 1;
    for (int size = 16 * words; size >= 32; size /= 2) {
        int onLeft = free ? size - used(2 * node) : used(2 * node);
        node = 2 * node + int(rank >= onLeft);
        rank -= rank >= onLeft ? onLeft : 0;
    }
    uint bits = free ? ~tree[node - words] : tree[node - words];
    int bit = 0;
    for (int size = 16; size >= 1; size /= 2) {
        int onLeft = bitCount(bits >> bit & ((1u << size) - 1u));
        bit += rank >= onLeft ? size : 0;
        rank -= rank >= onLeft ? onLeft : 0;
    }
    return 32 * (node - words) + bit;
}

int listedUnit(int rank) {
    return int(tree[2 * words + rank]);
}

Vertex vertexAt(int v) {
    return unpackVertex(vertices[2 * v], vertices[2 * v + 1]);
}

int owner(int side) {
    return edges[side >> 1].triangles[side & 1];
}

// Stores a triangle, and makes it the owner of its sides.
void setTriangle(int t, ivec3 corners, ivec3 sides) {
    for (int i = 0; i < 3; i++) {
        triangles[t].corners[i] = corners[i];
        triangles[t].sides[i] = sides[i];
        edges[sides[i] >> 1].triangles[sides[i] & 1] = t;
    }
}

ivec3 cornersOf(int t) {
    return ivec3(triangles[t].corners[0], triangles[t].corners[1], triangles[t].corners[2]);
}

ivec3 sidesOf(int t) {
    return ivec3(triangles[t].sides[0], triangles[t].sides[1], triangles[t].sides[2]);
}

// A split leaves the child (apex, left, v) in its parent's place, and puts (right, apex, v) in triangle 2v + half,
// where half is 0 or 1 like the parent's side of its base. This returns the first child, given the second.
int siblingOf(int second) {
    return owner(triangles[second].sides[1] ^ 1);
}
