#version 430 core
// The last pass: lists the units in use, and the corners of their triangles for the indirect draw.
#include "pool.glsl"

layout(local_size_x = GROUP) in;

void main() {
    int rank = invocation();
    if (rank < 2 || rank >= state.units) {
        return;
    }
    int v = nthUnit(rank, false);
    tree[2 * words + rank] = uint(v);
    for (int i = 0; i < 6; i++) {
        indices[6 * (rank - 2) + i] = triangles[2 * v + i / 3].corners[i % 3];
    }
}
