// Makes a corner of one of the pieces of a coarse triangle.
#include "surface.glsl"
#include "terrain.glsl"

// The instance: a lod.Face.
layout(location = 0) in ivec4 a0;
layout(location = 1) in ivec4 a1;
layout(location = 2) in ivec4 b0;
layout(location = 3) in ivec4 b1;
layout(location = 4) in ivec4 c0;
layout(location = 5) in ivec4 c1;

// Narrows a triangle to one of its quarters: that at a corner, or for 3 the one in the middle. The order of an edge's
// ends does not matter to midpoint, so the triangles on its two sides get the same bits.
void quarter(inout Point a, inout Point b, inout Point c, int which) {
    Point ab = midpoint(a, b), bc = midpoint(b, c), ca = midpoint(c, a);
    switch (which) {
    case 0: b = ab, c = ca; break;
    case 1: a = ab, c = bc; break;
    case 2: a = ca, b = bc; break;
    default: a = ab, b = bc, c = ca;
    }
}

void main() {
    Vertex first = unpackVertex(a0, a1);
    Point a = first.point, b = unpackVertex(b0, b1).point, c = unpackVertex(c0, c1).point;
    int piece = gl_VertexID / 3, corner = gl_VertexID % 3;
    for (int level = 0; level < LEVELS; level++) {
        quarter(a, b, c, piece >> 2 * level & 3); // the piece's digits in base 4 lead to it
    }
    Point p = corner == 0 ? a : corner == 1 ? b : c;
    emitSurface(Vertex(p, groundAt(p, 0.0).height, first.level + float(LEVELS)));
}
