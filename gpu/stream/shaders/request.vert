// The first pass of a round: each leaf that needs splitting stores a request under its base.
#include "edgetable.glsl"

layout(location = 0) in ivec4 words[9];

uniform float cutoff; // the priority above which a leaf is split

flat out uint entry;

void main() {
    Leaf leaf = unpackLeaf(words);
    bool hidden;
    float tilt = tiltOf(pointOf(leaf.left), pointOf(leaf.right), pointOf(leaf.apex), heightsOf(leaf));
    bool requests = splitPriority(diamondOf(leaf), tilt, hidden) > cutoff || leaf.intent == FORCED;
    entry = edgeKey(leaf.left, leaf.right);
    gl_Position = requests && !leaf.apex.leaving ? addressOf(entry) : NO_ENTRY;
}
