#version 430 core
// The fifth pass, on the four edges around each new vertex: asks the terrain for the ground over their middles.
// A vertex that later cuts one takes its height from there, so no other pass needs the terrain.
#include "pool.glsl"
#include "terrain.glsl"

layout(local_size_x = GROUP, local_size_y = 4) in;

void main() {
    int spoke = int(gl_LocalInvocationID.y);
    if (invocation() >= state.cutCount) {
        return;
    }
    int e = spoke == 3 ? cuts[invocation()].edge : 3 * cuts[invocation()].unit + spoke;
    int t = owner(2 * e);
    ivec3 corners = cornersOf(t), sides = sidesOf(t);
    ivec2 ends = sides.x == 2 * e ? corners.xy : sides.y == 2 * e ? corners.yz : corners.zx;
    Ground ground = groundAt(midpoint(vertexAt(ends.x).point, vertexAt(ends.y).point), 0.0);
    edges[e].cut = UNCUT;
    edges[e].probe = ground.height;
    edges[e].ruggedness = ground.ruggedness;
}
