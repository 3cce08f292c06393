// The sixth pass, the only one that asks the terrain: each child probes the edge from its right corner to
// the new vertex.
#include "pending.glsl"
#include "terrain.glsl"

layout(location = 0) in ivec4 child;

uniform bool ofRoots; // a record is instead a leaf and one of its edges, which is probed itself

out ivec4 probed; // the child, then the bits of the height and the ruggedness

void main() {
    int edge = ofRoots ? child.y : 0;
    Point p = midpoint(pendingPoint(child.x, edge), pendingPoint(child.x, (edge + 1) % 3));
    if (!ofRoots) {
        p = midpoint(p, pendingPoint(child.x, gl_VertexID % 2 == 0 ? LEFT : APEX));
    }
    Ground ground = groundAt(p, 0.0);
    probed = ivec4(child.xy, floatBitsToInt(vec2(ground.height, clamp(ground.ruggedness, 0.0, 1.0))));
}
