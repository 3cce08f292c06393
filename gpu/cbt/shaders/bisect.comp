#version 430 core
// The fourth pass, on each claimed edge: cuts the triangles whose base it is into two, three or four. Each side
// works alone, since the names of all new edges follow from the unit that cuts.
#include "pool.glsl"

layout(local_size_x = GROUP) in;

// Cuts a triangle in two if its base is claimed, and returns the second child, or -1.
int bisect(int t) {
    ivec3 corners = cornersOf(t), sides = sidesOf(t);
    int v = edges[sides.x >> 1].cut, side = sides.x & 1;
    if (v == UNCUT) {
        return -1;
    }
    int newHalf = 2 * (3 * v) + side, median = 2 * (3 * v + 1 + side);
    setTriangle(t, ivec3(corners.zx, v), ivec3(sides.z, side == 0 ? sides.x : newHalf, median));
    setTriangle(2 * v + side, ivec3(corners.yz, v), ivec3(sides.y, median + 1, side == 0 ? newHalf : sides.x));
    return 2 * v + side;
}

void main() {
    if (invocation() >= state.cutCount) {
        return;
    }
    for (int i = 0; i < 2; i++) {
        int t = cuts[invocation()].triangles[i];
        if (t >= 0) {
            bisect(bisect(t));
            bisect(t);
        }
    }
    int v = cuts[invocation()].unit;
    atomicOr(tree[v >> 5], 1u << (v & 31));
}
