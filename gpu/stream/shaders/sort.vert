// The second pass: each leaf reads the wishes on its edges and forms its intent. The few that have one go on.
#include "mail.glsl"
#include "route.glsl"

layout(location = 0) in ivec4 words[9];

uniform float cutoff;

out ROUTED routed;

bool wished(Corner a, Corner b) {
    uint key = edgeKey(a, b);
    return letterAt(key) == key;
}

int intentOf(Leaf leaf) {
    if (leaf.apex.leaving) {
        return MERGE;
    }
    if (wished(leaf.right, leaf.apex) || wished(leaf.apex, leaf.left)) {
        return FORCED;
    }
    if (wished(leaf.left, leaf.right)) {
        return SPLIT;
    }
    bool hidden, root = leaf.apex.depth == 1;
    return urgency(leaf.apex.diamond, 0.0, hidden) < HYSTERESIS * cutoff && !root && !morphing(leaf.apex) ? MERGE : STAY;
}

void main() {
    Leaf leaf = unpackLeaf(words);
    leaf.intent = intentOf(leaf);
    packLeaf(leaf, routed.words);
    routed.streams = leaf.intent == STAY ? TO_MESH : TO_NEXT_PASS;
}
