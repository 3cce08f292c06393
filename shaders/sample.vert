// Evaluates the terrain at a buffer of lod.Vertex, for transform feedback.
#include "terrain.glsl"
#include "vertex.glsl"

layout(location = 0) in ivec4 first;
layout(location = 1) in ivec4 second;

out vec4 fields[TERRAIN_FIELDS];

void main() {
    Point p = unpackVertex(first, second).point;
    noiseEval(p.hi, p.lo, 0.0, fields);
}
