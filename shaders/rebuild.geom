// Cuts a triangle in two. A piece with an edge to split goes to stream 0 for the next pass, and a finished one to
// stream 1, as three lod.Vertex.
#include "rebuild.glsl"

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
    Corner left = unpackCorner(cut[0].corners[0], cut[0].corners[1]);
    Corner right = unpackCorner(cut[0].corners[2], cut[0].corners[3]);
    Corner apex = unpackCorner(cut[0].corners[4], cut[0].corners[5]);
    Corner middle = unpackCorner(cut[0].corners[6], cut[0].corners[7]);
    emit(apex, left, middle, ivec3(apex.weight, weights.x, weights.z));
    emit(right, apex, middle, ivec3(right.weight, weights.z, weights.y));
    if (left.weight == 0) {
        emit(left, right, middle, ivec3(0));
    }
}
