// What the last vertex stage of every method does: hand a vertex to surface.frag.
#include "vertex.glsl"
#include "view.glsl"

invariant gl_Position;
flat out float surfaceLevel;

void emitSurface(Vertex v) {
    gl_Position = toClip(v.point, v.height);
    surfaceLevel = v.level;
}
