// Evaluates the terrain at each lod.Vertex, for transform feedback. The counterpart of gpu.rawFields.
#include "terrain.glsl"
#include "vertex.glsl"

layout(location = 0) in ivec4 first;
layout(location = 1) in ivec4 second;

out vec4 fields[5];

void main() {
    Inland w;
    Ground g = groundAt(unpackVertex(first, second).point, 0.0, w);
    fields[0] = vec4(g.slope, g.height);
    fields[1] = vec4(g.ruggedness, g.temperature, g.moisture, g.sand);
    fields[2] = vec4(g.stone, g.tone, g.ridges, g.blend);
    fields[3] = vec4(w.depth, w.discharge, w.cover, w.salt);
    fields[4] = vec4(w.damp);
}
