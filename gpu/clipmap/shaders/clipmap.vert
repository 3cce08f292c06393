// Draws one level of the clipmap. Across the transition region, heights blend into those of the next coarser level.
#include "surface.glsl"

// A clipmap.vertex, which is a lod.Vertex with the coarser level's height in place of the level.
layout(location = 0) in ivec4 first;
layout(location = 1) in ivec4 second;

uniform vec3 nadirHi, nadirLo; // the halves of the point that the rings are centred on
uniform float lift; // see clipmap.rings; in radii
uniform vec2 transition; // the distance in radii at which the blend starts, and one over its width
uniform float level;

void main() {
    Vertex v = unpackVertex(first, second);
    float coarser = v.level;
    precise float reach = sqrt(chord2(v.point, Point(ivec3(nadirHi), ivec3(nadirLo))) + lift * lift);
    precise float alpha = clamp((reach - transition.x) * transition.y, 0.0, 1.0);
    // Unlike mix(), this keeps the bits of a vertex that both levels have, so their shared border is watertight.
    precise float height = v.height + (coarser - v.height) * alpha;
    emitSurface(Vertex(v.point, height, level));
}
