// Places the corners of a leaf of the method stream, each as far along its morph as the clock says. With CAPTURE it
// puts them out as lod.Face instead.
#include "leaf.glsl"
#include "view.glsl"

layout(location = 0) in ivec4 words[9];

#ifdef CAPTURE
out ivec4 captured[6];
#else
out Placed {
    flat vec4 clip[3];
    flat vec3 levels;
} placed;
#endif

void main() {
    for (int i = 0; i < 3; i++) {
        Corner corner = unpackCorner(words[3 * i], words[3 * i + 1], words[3 * i + 2]);
        Vertex v = Vertex(pointOf(corner), drawnHeight(corner), float(corner.depth / 2));
#ifdef CAPTURE
        packVertex(v, captured[2 * i], captured[2 * i + 1]);
#else
        placed.clip[i] = toClip(v.point, v.height);
        placed.levels[i] = v.level;
#endif
    }
}
