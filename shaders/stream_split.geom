// Cuts a leaf in two.
#include "stream.glsl"

layout(points) in;
layout(points, max_vertices = 2) out;

in Cut {
    flat ivec4 corners[12];
    flat vec3 probes;
} cut[];

out ivec4 kept[9];

Corner corner(int i) {
    return unpackCorner(cut[0].corners[3 * i], cut[0].corners[3 * i + 1], cut[0].corners[3 * i + 2]);
}

// A child's base was an edge of its parent, and keeps its probe.
void emit(Corner left, Corner right, Corner apex, vec2 probes) {
    right.probe = probes.x;
    apex.probe = probes.y;
    packLeaf(Leaf(left, right, apex, STAY), kept);
    EmitVertex();
}

void main() {
    emit(corner(APEX), corner(LEFT), corner(3), cut[0].probes.xz);
    emit(corner(RIGHT), corner(APEX), corner(3), cut[0].probes.zy);
}
