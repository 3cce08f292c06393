// The last pass makes each child. Diamonds take the room that is left in the order of their queue, and one that finds
// none gives its two leaves back as they were.
#include "pending.glsl"
#include "route.glsl"

layout(location = 0) in ivec4 child;

uniform bool instant; // no morphs
uniform int limit; // in leaves
uniform sampler2D counts;
uniform isamplerBuffer probed; // the children of this pass

out ROUTED routed;

int countedIn(int texel) {
    return int(packUnorm4x8(texelFetch(counts, ivec2(texel, 0), 0)));
}

Probe probeOf(ivec4 child) {
    return Probe(intBitsToFloat(child.z), intBitsToFloat(child.w));
}

// Returns the vertex that cuts a diamond. All four children take its leaves in the same order, and so get
// the same bits.
Corner middleOf(int first, int second) {
    Diamond other = diamondOf(pendingLeaf(second));
    Leaf leaf = pendingLeaf(first);
    Diamond d = diamondOf(leaf);
    d = Diamond(d.middle, d.height, max(d.span, other.span), max(d.climb, other.climb), max(d.relief, other.relief));
    Corner middle = Corner(d, leaf.left.probe.ruggedness, leaf.apex.depth + 1, 0.0, clock - MORPH_FRAMES,
        false, Probe(0.0, 0.0));
    if (!instant && !outOfSight(pieceOf(d))) {
        precise float offset = chordHeight(metric.eye.radius, pointOf(leaf.left), drawnHeight(leaf.left),
            pointOf(leaf.right), drawnHeight(leaf.right), 0.5) - d.height;
        middle.offset = offset;
        middle.since = clock;
    }
    return middle;
}

void main() {
    int diamond = gl_VertexID / 4, place = gl_VertexID % 4, parent = child.x;
    bool second = place % 2 == 1; // of its parent's two
    Leaf leaf;
    if (countedIn(0) + countedIn(1) + 2 * (diamond + 1) <= limit) {
        // The children are (apex, left, middle) and (right, apex, middle). The base of each keeps its probe.
        Corner middle = middleOf(min(child.x, child.y), max(child.x, child.y));
        leaf = Leaf(pendingCorner(parent, second ? RIGHT : APEX),
            pendingCorner(parent, second ? APEX : LEFT), middle, STAY);
        leaf.right.probe = probeOf(child);
        leaf.apex.probe = probeOf(texelFetch(probed, 4 * diamond + (place + 1) % 4));
        routed.streams = TO_MESH;
    } else {
        leaf = pendingLeaf(parent);
        routed.streams = second ? 0 : TO_MESH;
    }
    packLeaf(leaf, routed.words);
}
