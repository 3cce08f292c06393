// Cuts a triangle in two. A piece with an edge to split goes to stream 0 for the next pass, and a finished one to
// stream 1, as three lod.Vertex.
#include "rebuild/rebuild.glsl"

layout(points) in;
layout(points, max_vertices = 3) out;

in Cut {
    flat ivec4 corners[8];
    flat ivec4 weights;
} cut[];

layout(stream = 0) out ivec4 pending[6];
layout(stream = 1) out ivec4 finished[6];

uniform float level;

void emit(Corner left, Corner right, Corner apex, ivec3 weights) {
    if (weights != ivec3(0)) {
        packCorner(left, weights.x, pending[0], pending[1]);
        packCorner(right, weights.y, pending[2], pending[3]);
        packCorner(apex, weights.z, pending[4], pending[5]);
        EmitStreamVertex(0);
    } else {
        packVertex(Vertex(left.point, left.drawn, level), finished[0], finished[1]);
        packVertex(Vertex(right.point, right.drawn, level), finished[2], finished[3]);
        packVertex(Vertex(apex.point, apex.drawn, level), finished[4], finished[5]);
        EmitStreamVertex(1);
    }
}

void main() {
    ivec4 weights = cut[0].weights;
    if (weights.w == 0) {
        return;
    }
    Corner from = unpackCorner(cut[0].corners[4], cut[0].corners[5]); // the apex
    Corner to = unpackCorner(cut[0].corners[0], cut[0].corners[1]); // the left
    Corner third = unpackCorner(cut[0].corners[2], cut[0].corners[3]);
    Corner middle = unpackCorner(cut[0].corners[6], cut[0].corners[7]);
    // Each edge makes a piece with the middle. That of the base is a sliver, only needed if the base stays whole.
    int pieces = to.weight == 0 ? 3 : 2, piece = 0;
    do {
        emit(from, to, middle, piece < 2 ? ivec3(from.weight, weights.xz) : ivec3(0));
        Corner last = from;
        from = third, third = to, to = last;
        weights.xyz = weights.zxy;
    } while (++piece < pieces);
}
