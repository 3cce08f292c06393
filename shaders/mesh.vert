// Draws a buffer of lod.Vertex.
#include "surface.glsl"

layout(location = 0) in ivec4 first;
layout(location = 1) in ivec4 second;

void main() {
    emitSurface(unpackVertex(first, second));
}
