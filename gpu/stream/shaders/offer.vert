// The fourth pass: each busy leaf posts its index, on its base to split, or on its last edge to merge.
#include "mail.glsl"

layout(location = 0) in ivec4 words[9];

flat out uint letter;

void main() {
    Leaf leaf = unpackLeaf(words);
    letter = uint(gl_VertexID + 1);
    Point left = pointOf(leaf.left);
    gl_Position = addressOf(leaf.intent == MERGE ? sideKey(pointOf(leaf.apex), left) : sideKey(left, pointOf(leaf.right)));
}
