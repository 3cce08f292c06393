// Reads the pending leaves, which are those with an intent, by their index. An index of -1 reads the first.
#include "leaf.glsl"

uniform isamplerBuffer pending;

ivec4 pendingWord(int leaf, int word) {
    return texelFetch(pending, 9 * max(leaf, 0) + word);
}

// A corner is LEFT, RIGHT or APEX.
Point pendingPoint(int leaf, int corner) {
    return unpackPoint(pendingWord(leaf, 3 * corner), pendingWord(leaf, 3 * corner + 1));
}

Corner pendingCorner(int leaf, int corner) {
    return unpackCorner(pendingWord(leaf, 3 * corner), pendingWord(leaf, 3 * corner + 1),
        pendingWord(leaf, 3 * corner + 2));
}

int pendingIntent(int leaf) {
    return unpackIntent(pendingWord(leaf, 8));
}

Leaf pendingLeaf(int leaf) {
    return Leaf(pendingCorner(leaf, LEFT), pendingCorner(leaf, RIGHT), pendingCorner(leaf, APEX), pendingIntent(leaf));
}
