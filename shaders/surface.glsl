// What the last vertex stage of every method does: hand a vertex to surface.frag.
#include "vertex.glsl"
#include "view.glsl"

invariant gl_Position;
flat out float surfaceLevel;
#ifdef SHADER_MESH
out ivec4 surfaceVertex[2]; // for gpu.ShaderMesh to capture
#endif

void emitSurface(Vertex v) {
    gl_Position = toClip(v.point, v.height);
    surfaceLevel = v.level;
#ifdef SHADER_MESH
    packVertex(v, surfaceVertex[0], surfaceVertex[1]);
#endif
}
