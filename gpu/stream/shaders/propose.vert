// The fourth pass: each pending leaf stores its index, on its base to split, or on its last edge to merge.
#include "edgetable.glsl"

layout(location = 0) in ivec4 words[9];

flat out uint entry;

void main() {
    Leaf leaf = unpackLeaf(words);
    entry = uint(gl_VertexID + 1);
    Point left = pointOf(leaf.left);
    gl_Position = addressOf(leaf.intent == MERGE ? sideKey(pointOf(leaf.apex), left)
        : sideKey(left, pointOf(leaf.right)));
}
