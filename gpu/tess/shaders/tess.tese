// Takes a vertex of the tessellator's grid to a node of the lattice, and morphs it.
//
// A patch's halves can only be born on its surface if their triangles lie within its own, but OpenGL leaves the
// diagonals of the grid to the driver. So the grid has two columns for each of the lattice's, and rows take turns to
// step. One side of every quad then has no length, and either diagonal gives the same triangle.
#include "chord.glsl"
#include "surface.glsl"
#include "tess.glsl"

layout(quads, equal_spacing, ccw) in;

in Control {
    ivec4 a0, a1, b0, b1;
} controls[];

patch in float toGo;

uniform float radius;

out ivec4 captured[2];

Vertex vertexAt(ivec2 node) {
    int number = numberOf(node), i = number % CONTROL_POINTS;
    bool second = number >= CONTROL_POINTS;
    return unpackVertex(second ? controls[i].b0 : controls[i].a0, second ? controls[i].b1 : controls[i].a1);
}

void main() {
    ivec2 grid = ivec2(gl_TessCoord.xy * vec2(2 * side, side) + 0.5);
    int column = grid.x / 2, row = grid.y;
    ivec2 node = ivec2(min(column + (grid.x & (column + row) & 1), side - row), row);
    Vertex v = vertexAt(node);

    // A fresh node lies in the middle of an edge of the parent. Any other stands for both ends itself.
    bool fresh = (node.x + node.y & 1) == 1;
    ivec2 along = fresh ? node & 1 : ivec2(0);
    Vertex a = vertexAt(node - along), b = vertexAt(node + along);
    precise float height = v.height
        + (chordHeight(radius, a.point, a.height, b.point, b.height, 0.5) - v.height) * toGo;
    if (fresh && toGo > 0.0) {
        v.height = height;
    }
    emitSurface(v);
    packVertex(v, captured[0], captured[1]);
}
