// Sends a leaf to the streams that the vertex shader chose. Streams 2 and 3 are only counted.
#include "stream_route.glsl"

layout(points) in;
layout(points, max_vertices = 2) out;

in ROUTED routed[];

layout(stream = 0) out ivec4 kept[9];
layout(stream = 1) out ivec4 passed[9];

void main() {
    int streams = routed[0].streams;
    if ((streams & TO_MESH) != 0) {
        kept = routed[0].words;
        EmitStreamVertex(0);
    }
    if ((streams & TO_NEXT_PASS) != 0) {
        passed = routed[0].words;
        EmitStreamVertex(1);
    }
    if ((streams & COUNT_WAITING) != 0) {
        EmitStreamVertex(2);
    }
    if ((streams & COUNT_LEAVING) != 0) {
        EmitStreamVertex(3);
    }
}
