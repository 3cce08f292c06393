// The fourth pass: a diamond is split or merged only if the offers of all its leaves arrived. Each of them reads the
// same offers, its own among them, so they act together or not at all, and the mesh has no crack after any round.
#include "stream_mail.glsl"
#include "stream_route.glsl"

layout(location = 0) in ivec4 words[9];

uniform bool instant; // no morphs
uniform float share; // of the diamonds ready to split that there is room for

out ROUTED routed;

int split(Leaf leaf) {
    Leaf twin;
    bool agreed = sender(sideKey(leaf.right, leaf.left), twin) >= 0 && twin.intent != MERGE
        && pointOf(twin.left) == pointOf(leaf.right) && pointOf(twin.right) == pointOf(leaf.left)
        && letterAt(sideKey(leaf.left, leaf.right)) == uint(gl_VertexID + 1);
    bool room = float(edgeKey(leaf.left, leaf.right) >> 8) < share * LIMB;
    return agreed && room ? TO_NEXT_PASS : TO_MESH | COUNT_WAITING;
}

// Steps from a leaf to the next around its apex, if that offers to merge, and returns its index, or -1.
int stepAround(Leaf from, out Leaf next) {
    int index = sender(sideKey(from.apex, from.right), next);
    bool found = next.intent == MERGE && pointOf(next.apex) == pointOf(from.apex) && pointOf(next.left) == pointOf(from.right);
    return found ? index : -1;
}

int merge(inout Leaf leaf) {
    Leaf next, opposite, previous, again;
    if (min(stepAround(leaf, next), min(stepAround(next, opposite), stepAround(opposite, previous))) < 0
        || stepAround(previous, again) != gl_VertexID) {
        return leaf.apex.leaving ? TO_MESH | COUNT_LEAVING : TO_MESH;
    }
    // The parents' apexes are newer than the ends of their base.
    bool besideRight = leaf.right.depth > leaf.left.depth;
    if (instant || outOfSight(pieceOf(leaf.apex.diamond)) || leaf.apex.leaving && !morphing(leaf.apex)) {
        Leaf parent = Leaf(next.right, leaf.left, leaf.right, STAY);
        parent.left.probe = leaf.apex.diamond.height;
        parent.apex.probe = next.left.probe;
        leaf = parent;
        return besideRight ? TO_MESH : 0;
    }
    if (!leaf.apex.leaving) {
        Diamond a = leaf.right.diamond, b = opposite.right.diamond;
        if (besideRight) {
            a = leaf.left.diamond, b = opposite.left.diamond;
        }
        precise float offset = chordHeight(metric.eye.radius, a.middle, a.height, b.middle, b.height, 0.5) - leaf.apex.diamond.height;
        leaf.apex.offset = offset;
        leaf.apex.since = clock;
        leaf.apex.leaving = true;
    }
    return TO_MESH | COUNT_LEAVING;
}

void main() {
    Leaf leaf = unpackLeaf(words);
    if (leaf.intent == MERGE) {
        routed.streams = merge(leaf);
    } else {
        routed.streams = split(leaf);
    }
    packLeaf(leaf, routed.words);
}
