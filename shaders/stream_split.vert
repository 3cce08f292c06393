// The last pass: makes the new vertex of each leaf that is split, and probes the new edges. Only this pass asks
// the terrain.
#include "stream_mail.glsl"
#include "terrain.glsl"

layout(location = 0) in ivec4 words[9];

uniform bool instant;
uniform int turns; // 4, but a compiler that knew so would write the terrain out four times

out Cut {
    flat ivec4 corners[12]; // left, right, apex, middle
    flat vec3 probes; // from the middle to the first three
} cut;

// Returns the diamond of a leaf and its twin. Each side runs the same code on both, and so gets the same bits.
Diamond bothHalves(Leaf leaf) {
    Diamond whole = Diamond(pointOf(leaf.left), 0.0, 0.0, 0.0, 0.0);
    for (int side = 0; side < 2; side++) {
        uint key = sideKey(leaf.right, leaf.left);
        sender(key, leaf);
        Diamond d = diamondOf(leaf);
        whole = Diamond(d.middle, d.height, max(whole.span, d.span), max(whole.climb, d.climb), max(whole.relief, d.relief));
    }
    return whole;
}

void main() {
    Leaf leaf = unpackLeaf(words);
    Corner middle = Corner(bothHalves(leaf), 0.0, leaf.apex.depth + 1, 0.0, clock - MORPH_FRAMES, false, 0.0);

    // A loop, so that the terrain's code appears once. Its first turn is for the middle itself.
    vec4 heights = vec4(0.0);
    Point end = pointOf(middle), second = pointOf(leaf.left), third = pointOf(leaf.right), fourth = pointOf(leaf.apex);
    int turn = 0;
    do {
        Point p = midpoint(pointOf(middle), end);
        if (turn == 0) {
            p = end;
        }
        Ground ground = groundAt(p, 0.0);
        heights = vec4(heights.yzw, ground.height);
        middle.ruggedness = turn == 0 ? clamp(ground.ruggedness, 0.0, 1.0) : middle.ruggedness;
        end = second, second = third, third = fourth;
    } while (++turn < turns);
    middle.diamond.height = heights.x;

    if (!instant && !outOfSight(pieceOf(middle.diamond))) {
        precise float offset = chordHeight(metric.eye.radius, pointOf(leaf.left), drawnHeight(leaf.left), pointOf(leaf.right), drawnHeight(leaf.right), 0.5) - heights.x;
        middle.offset = offset;
        middle.since = clock;
    }
    for (int i = 0; i < 9; i++) {
        cut.corners[i] = words[i];
    }
    packCorner(middle, STAY, cut.corners[9], cut.corners[10], cut.corners[11]);
    cut.probes = heights.yzw;
}
