// Puts a displaced vertex on each marked edge of a triangle. This is done here rather than in the geometry
// shader, where it costs twice as much on some drivers.
#include "stream.glsl"
#include "terrain.glsl"

layout(location = 0) in ivec4 triangle[6];

// On the first pass the triangles are the bare icosahedron, and their corners are displaced instead.
uniform bool seeding;

out Split {
    flat ivec4 corners[6];
    flat ivec4 middles[6];
} split;

Vertex displaced(Vertex from, Vertex to) {
    Point p = midpoint(from.point, choose(seeding, from, to).point);
    Ground ground = groundAt(p, 0.0);
    precise float halvings = seeding ? 0.0 : max(floor(1.5 - 0.5 * log2(span2(from, to))), 1.0);
    precise float level = halvings + clamp(ground.ruggedness, 0.0, 1.0) * RUGGEDNESS_SCALE;
    return Vertex(p, ground.height, level);
}

// An edge that is not split gets one of its ends for a middle. Cutting the triangle in four then gives the right
// pieces, and some of no area. Where the other two edges are split, this end gives the shorter diagonal.
Vertex collapsed(Vertex from, Vertex to, Vertex opposite) {
    return choose(marked(to) && marked(opposite) && span2(opposite, from) > span2(to, opposite), to, from);
}

void main() {
    Vertex a = unpackVertex(triangle[0], triangle[1]);
    Vertex b = unpackVertex(triangle[2], triangle[3]);
    Vertex c = unpackVertex(triangle[4], triangle[5]);
    Vertex ab = collapsed(a, b, c), bc = collapsed(b, c, a), ca = collapsed(c, a, b);

    // A loop, so that the terrain's code appears once and is only run for the edges that need it.
    int edges = seeding ? 7 : int(marked(a)) | int(marked(b)) << 1 | int(marked(c)) << 2;
    while (edges != 0) {
        int edge = edges & -edges;
        edges ^= edge;
        Vertex middle = displaced(choose(edge == 1, a, choose(edge == 2, b, c)), choose(edge == 1, b, choose(edge == 2, c, a)));
        ab = choose(edge == 1, middle, ab);
        bc = choose(edge == 2, middle, bc);
        ca = choose(edge == 4, middle, ca);
    }
    for (int i = 0; i < 6; i++) {
        split.corners[i] = triangle[i];
    }
    packVertex(ab, split.middles[0], split.middles[1]);
    packVertex(bc, split.middles[2], split.middles[3]);
    packVertex(ca, split.middles[4], split.middles[5]);
}
