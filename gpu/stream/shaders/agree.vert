// The fifth pass: a diamond is split or merged only if the offers of all its leaves arrived. Each of them reads the
// same offers, its own among them, so they act together or not at all, and the mesh has no crack after any round.
#include "busy.glsl"
#include "mail.glsl"
#include "route.glsl"

layout(location = 8) in ivec4 lastWord; // the rest is read when it is needed, to spare registers

uniform bool instant; // no morphs

out ROUTED routed;

// Of two leaves that agree, the first speaks for both.
int split(Point left, Point right) {
    int twin = sender(right, left);
    routed.pair = ivec2(gl_VertexID, twin);
    bool agreed = twin >= 0 && busyIntent(twin) != MERGE && busyPoint(twin, LEFT) == right && busyPoint(twin, RIGHT) == left
        && sender(left, right) == gl_VertexID;
    return !agreed ? TO_MESH | COUNT_WAITING : gl_VertexID < twin ? TO_NEXT_PASS : 0;
}

// Returns the leaf after another around their apex, if that offers to merge, or else -1.
int stepAround(int from, Point apex) {
    Point right = busyPoint(from, RIGHT);
    int next = sender(apex, right);
    return from >= 0 && busyIntent(next) == MERGE && busyPoint(next, APEX) == apex && busyPoint(next, LEFT) == right ? next : -1;
}

// Returns the next three leaves around an apex, and then the first again if all four offer to merge.
ivec4 ringAround(Point apex) {
    ivec4 ring = ivec4(gl_VertexID);
    for (int i = 0; i < 4; i++) {
        ring = ivec4(ring.yzw, stepAround(ring.w, apex));
    }
    return ring;
}

// Starts the morph of an apex toward the base of its diamond, of which the opposite leaf has the other end.
void leave(inout Corner apex, int opposite, int end) {
    Diamond a = busyCorner(gl_VertexID, end).diamond, b = busyCorner(opposite, end).diamond;
    precise float offset = chordHeight(metric.eye.radius, a.middle, a.height, b.middle, b.height, 0.5) - apex.diamond.height;
    apex.offset = offset;
    apex.since = clock;
    apex.leaving = true;
}

void main() {
    int intent = unpackIntent(lastWord), self = gl_VertexID, next = self;
    Corner apex = busyCorner(self, APEX);
    bool merges = false;
    if (intent != MERGE) {
        routed.streams = split(busyPoint(self, LEFT), busyPoint(self, RIGHT));
    } else {
        ivec4 ring = ringAround(pointOf(apex));
        // The parents' apexes are newer than the ends of their base.
        bool besideRight = busyCorner(self, RIGHT).depth > busyCorner(self, LEFT).depth;
        merges = ring.w == self && (instant || outOfSight(pieceOf(apex.diamond)) || apex.leaving && !morphing(apex));
        if (ring.w == self && !merges && !apex.leaving) {
            leave(apex, ring.y, besideRight ? LEFT : RIGHT);
        }
        next = ring.x;
        routed.streams = merges ? (besideRight ? TO_MESH : 0) : apex.leaving ? TO_MESH | COUNT_LEAVING : TO_MESH;
    }
    Leaf leaf = Leaf(busyCorner(merges ? next : self, merges ? RIGHT : LEFT), busyCorner(self, merges ? LEFT : RIGHT), apex, intent);
    if (merges) { // the parent of this leaf and the next
        leaf.left.probe = Probe(apex.diamond.height, apex.ruggedness);
        leaf.apex = busyCorner(self, RIGHT);
        leaf.apex.probe = busyCorner(next, LEFT).probe;
        leaf.intent = STAY;
    }
    packLeaf(leaf, routed.words);
}
