// The second pass: each leaf reads the requests on its edges and forms its intent. The few that have one go on.
#include "edgetable.glsl"
#include "route.glsl"

layout(location = 0) in ivec4 words[9];

uniform float cutoff;

out ROUTED routed;

bool requested(Corner a, Corner b) {
    uint key = edgeKey(a, b);
    return entryAt(key) == key;
}

int intentOf(Leaf leaf) {
    if (leaf.apex.leaving) {
        return MERGE;
    }
    if (requested(leaf.right, leaf.apex) || requested(leaf.apex, leaf.left)) {
        return FORCED;
    }
    if (requested(leaf.left, leaf.right)) {
        return SPLIT;
    }
    bool hidden, root = leaf.apex.depth == 1;
    return splitPriority(leaf.apex.diamond, 0.0, hidden) < HYSTERESIS * cutoff && !root && !morphing(leaf.apex)
        ? MERGE : STAY;
}

void main() {
    Leaf leaf = unpackLeaf(words);
    leaf.intent = intentOf(leaf);
    packLeaf(leaf, routed.words);
    routed.streams = leaf.intent == STAY ? TO_MESH : TO_NEXT_PASS;
}
