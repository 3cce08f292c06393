// Sends a leaf to the mesh, to the next pass, or nowhere, as the vertex shader chose.
#include "route.glsl"

layout(points) in;
layout(points, max_vertices = 1) out;

in ROUTED routed[];

layout(stream = 0) out ivec4 kept[9];
layout(stream = 1) out ivec4 passed[9];

void main() {
    int streams = routed[0].streams;
    if ((streams & TO_MESH) != 0) {
        kept = routed[0].words;
        EmitStreamVertex(0);
    } else if ((streams & TO_NEXT_PASS) != 0) {
        passed = routed[0].words;
        EmitStreamVertex(1);
    }
}
