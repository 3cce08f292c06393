#version 430 core
// The second pass, on each claimed edge: finds it a free unit in the tree, and makes the vertex that cuts it.
#include "pool.glsl"

layout(local_size_x = GROUP) in;

void main() {
    int rank = invocation();
    if (rank >= state.cutCount) {
        return;
    }
    int e = cuts[rank].edge, v = nthUnit(rank, true);
    ivec3 corners; // of a triangle whose base it is: a forced split has only one
    bool hidden = true;
    for (int i = 0; i < 2; i++) {
        int t = edges[e].triangles[i];
        bool isBase = triangles[t].sides[0] >> 1 == e;
        cuts[rank].triangles[i] = isBase ? t : -1;
        hidden = hidden && triangles[t].hidden;
        if (isBase) {
            corners = cornersOf(t);
        }
    }
    cuts[rank].unit = v;
    edges[e].cut = v;

    Vertex a = vertexAt(corners.x), b = vertexAt(corners.y);
    float height = edges[e].probe, onBase = chordHeight(metric.eye.radius, a.point, a.height, b.point, b.height, 0.5);
    bool morphs = !instant && !hidden;
    int depth = nodes[corners.z].depth + 1;
    nodes[v] = Node(height, edges[e].ruggedness, onBase - height, morphs ? MORPH_FRAMES : 0, STAY, depth);
    packVertex(Vertex(midpoint(a.point, b.point), morphs ? onBase : height, float(depth / 2)),
        vertices[2 * v], vertices[2 * v + 1]);
}
