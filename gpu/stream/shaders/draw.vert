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

Vertex drawnVertex(Corner corner) {
    return Vertex(pointOf(corner), drawnHeight(corner), float(corner.depth / 2));
}

void main() {
    Leaf leaf = unpackLeaf(words);
    Vertex left = drawnVertex(leaf.left), right = drawnVertex(leaf.right), apex = drawnVertex(leaf.apex);
#ifdef CAPTURE
    packVertex(left, captured[0], captured[1]);
    packVertex(right, captured[2], captured[3]);
    packVertex(apex, captured[4], captured[5]);
#else
    placed.clip[0] = toClip(left.point, left.height);
    placed.clip[1] = toClip(right.point, right.height);
    placed.clip[2] = toClip(apex.point, apex.height);
    placed.levels = vec3(left.level, right.level, apex.level);
#endif
}
