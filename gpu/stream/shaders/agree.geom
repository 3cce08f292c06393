// Sends a leaf back to the mesh, or the four children of its diamond on to be probed. A child is the index of its
// parent and of the parent's neighbour. Children come in their order around the new vertex.
#include "route.glsl"

layout(points) in;
layout(points, max_vertices = 4) out;

in ROUTED routed[];

layout(stream = 0) out ivec4 kept[9];
layout(stream = 1) out ivec4 child;
// These are only counted. They are recorded all the same, since radeonsi drops a stream that has no output.
layout(stream = 2) out ivec4 waiting;
layout(stream = 3) out ivec4 leaving;

void main() {
    int streams = routed[0].streams;
    if ((streams & TO_NEXT_PASS) != 0) {
        for (int i = 0; i < 4; i++) {
            child = ivec4(i < 2 ? routed[0].pair : routed[0].pair.yx, 0, 0);
            EmitStreamVertex(1);
        }
    } else if ((streams & TO_MESH) != 0) {
        kept = routed[0].words;
        EmitStreamVertex(0);
        if ((streams & COUNT_WAITING) != 0) {
            waiting = ivec4(0);
            EmitStreamVertex(2);
        } else if ((streams & COUNT_LEAVING) != 0) {
            leaving = ivec4(0);
            EmitStreamVertex(3);
        }
    }
}
