// The fifth pass: a diamond is split or merged only if the proposals of all its leaves arrived. Each of them reads the
// same proposals, its own among them, so they act together or not at all, and the mesh has no crack after any round.
#include "pending.glsl"
#include "edgetable.glsl"
#include "route.glsl"

layout(location = 8) in ivec4 lastWord; // the rest is read when it is needed, to spare registers

uniform bool instant; // no morphs

out ROUTED routed;

// Of two leaves that agree, the first speaks for both.
int split(Point left, Point right) {
    int neighbour = proposerAt(right, left);
    routed.pair = ivec2(gl_VertexID, neighbour);
    bool agreed = neighbour >= 0 && pendingIntent(neighbour) != MERGE && pendingPoint(neighbour, LEFT) == right
        && pendingPoint(neighbour, RIGHT) == left
        && proposerAt(left, right) == gl_VertexID;
    return !agreed ? TO_MESH | COUNT_WAITING : gl_VertexID < neighbour ? TO_NEXT_PASS : 0;
}

// Returns the leaf after another around their apex, if that proposes to merge, or else -1.
int stepAround(int from, Point apex) {
    Point right = pendingPoint(from, RIGHT);
    int next = proposerAt(apex, right);
    return from >= 0 && pendingIntent(next) == MERGE && pendingPoint(next, APEX) == apex
        && pendingPoint(next, LEFT) == right ? next : -1;
}

// Returns the next three leaves around an apex, and then the first again if all four propose to merge.
ivec4 ringAround(Point apex) {
    ivec4 ring = ivec4(gl_VertexID);
    for (int i = 0; i < 4; i++) {
        ring = ivec4(ring.yzw, stepAround(ring.w, apex));
    }
    return ring;
}

// Starts the morph of an apex toward the base of its diamond, of which the opposite leaf has the other end.
void leave(inout Corner apex, int opposite, int end) {
    Diamond a = pendingCorner(gl_VertexID, end).diamond, b = pendingCorner(opposite, end).diamond;
    precise float offset = chordHeight(metric.eye.radius, a.middle, a.height, b.middle, b.height, 0.5)
        - apex.diamond.height;
    apex.offset = offset;
    apex.since = clock;
    apex.leaving = true;
}

void main() {
    int intent = unpackIntent(lastWord), self = gl_VertexID, next = self;
    Corner apex = pendingCorner(self, APEX);
    bool merges = false;
    if (intent != MERGE) {
        routed.streams = split(pendingPoint(self, LEFT), pendingPoint(self, RIGHT));
    } else {
        ivec4 ring = ringAround(pointOf(apex));
        // The parents' apexes are newer than the ends of their base.
        bool besideRight = pendingCorner(self, RIGHT).depth > pendingCorner(self, LEFT).depth;
        merges = ring.w == self && (instant || outOfSight(pieceOf(apex.diamond)) || apex.leaving && !morphing(apex));
        if (ring.w == self && !merges && !apex.leaving) {
            leave(apex, ring.y, besideRight ? LEFT : RIGHT);
        }
        next = ring.x;
        routed.streams = merges ? (besideRight ? TO_MESH : 0) : apex.leaving ? TO_MESH | COUNT_LEAVING : TO_MESH;
    }
    Leaf leaf = Leaf(pendingCorner(merges ? next : self, merges ? RIGHT : LEFT),
        pendingCorner(self, merges ? LEFT : RIGHT), apex, intent);
    if (merges) { // the parent of this leaf and the next
        leaf.left.probe = Probe(apex.diamond.height, apex.ruggedness);
        leaf.apex = pendingCorner(self, RIGHT);
        leaf.apex.probe = pendingCorner(next, LEFT).probe;
        leaf.intent = STAY;
    }
    packLeaf(leaf, routed.words);
}
