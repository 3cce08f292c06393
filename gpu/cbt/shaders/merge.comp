#version 430 core
// The third pass, on each unit that was in use: merges its diamond, unless a split needs it, or moves its morph on.
#include "pool.glsl"

layout(local_size_x = GROUP) in;

bool baseIsCut(int t) {
    return edges[triangles[t].sides[0] >> 1].cut != UNCUT;
}

void merge(int v, ivec2 firsts) {
    // The base's first half kept its edge. On one side that went to the first child, on the other to the second.
    int e = triangles[firsts.x].sides[1] >> 1;
    for (int i = 0; i < 2; i++) {
        int first = firsts[i], second = 2 * v + i;
        setTriangle(first, ivec3(triangles[first].corners[RIGHT], cornersOf(second).xy),
            ivec3(2 * e + i, triangles[second].sides[0], triangles[first].sides[0]));
    }
    edges[e].probe = nodes[v].height;
    edges[e].ruggedness = nodes[v].ruggedness;
    atomicAnd(tree[v >> 5], ~(1u << (v & 31)));
    atomicAdd(state.merged, 1);
}

void main() {
    if (invocation() < ROOT_UNITS || invocation() >= state.units) {
        return;
    }
    int v = listedUnit(invocation()), intent = nodes[v].intent;
    if (intent != STAY) {
        ivec2 firsts = ivec2(siblingOf(2 * v), siblingOf(2 * v + 1));
        if (baseIsCut(firsts.x) || baseIsCut(firsts.y) || baseIsCut(2 * v) || baseIsCut(2 * v + 1)) {
            intent = nodes[v].intent = STAY;
        } else if (intent == MERGE) {
            merge(v, firsts);
            return;
        }
    }
    if (intent == LEAVE || nodes[v].phase > 0) {
        int phase = instant ? 0 : clamp(nodes[v].phase + ticks * (intent == LEAVE ? 1 : -1), 0, MORPH_FRAMES);
        nodes[v].phase = phase;
        vertices[2 * v + 1].z = floatBitsToInt(nodes[v].height
            + nodes[v].offset * (float(phase) / float(MORPH_FRAMES)));
        if (intent == LEAVE) {
            state.leaving = 1;
        } else {
            state.arriving = 1;
        }
    }
}
