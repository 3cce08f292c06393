// Draws the leaves of the method stream, each vertex as far along its morph as the clock says. With CAPTURE it
// also puts them out as lod.Vertex.
#include "stream.glsl"
#include "surface.glsl"

layout(location = 0) in ivec4 words[3];

#ifdef CAPTURE
out ivec4 captured[2];
#endif

void main() {
    Corner corner = unpackCorner(words[0], words[1], words[2]);
    Vertex v = Vertex(pointOf(corner), drawnHeight(corner), float(corner.depth / 2));
    emitSurface(v);
#ifdef CAPTURE
    packVertex(v, captured[0], captured[1]);
#endif
}
