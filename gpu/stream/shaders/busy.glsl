// Reads the busy leaves, which are those with an intent, by their index. An index of -1 reads the first.
#include "leaf.glsl"

uniform isamplerBuffer busy;

ivec4 busyWord(int leaf, int word) {
    return texelFetch(busy, 9 * max(leaf, 0) + word);
}

// A corner is LEFT, RIGHT or APEX.
Point busyPoint(int leaf, int corner) {
    return unpackPoint(busyWord(leaf, 3 * corner), busyWord(leaf, 3 * corner + 1));
}

Corner busyCorner(int leaf, int corner) {
    return unpackCorner(busyWord(leaf, 3 * corner), busyWord(leaf, 3 * corner + 1), busyWord(leaf, 3 * corner + 2));
}

int busyIntent(int leaf) {
    return unpackIntent(busyWord(leaf, 8));
}

Leaf busyLeaf(int leaf) {
    return Leaf(busyCorner(leaf, LEFT), busyCorner(leaf, RIGHT), busyCorner(leaf, APEX), busyIntent(leaf));
}
