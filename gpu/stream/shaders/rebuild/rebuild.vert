// Puts a vertex on a triangle's base, and weighs the three edges that end there. This is done here rather than in
// the geometry shader, where it costs twice as much on some drivers.
//
// There are no links between neighbours. An edge's weight depends on nothing but its ends, its depth and the camera,
// so the triangles on its two sides always agree. The weight is continuous in the camera, and so is the surface.
#include "metric.glsl"
#include "rebuild/rebuild.glsl"
#include "terrain.glsl"

layout(location = 0) in ivec4 triangle[6];

uniform bool cull, instant; // instant: no morphs
uniform float baseSpan; // the nominal length in metres of the bases of this pass; the new edges have half of it

out Cut {
    flat ivec4 corners[8]; // left, right, apex, middle
    flat ivec4 weights; // from the middle to left, right and apex; and whether the triangle is kept
} cut;

// Probing each new edge would triple the work. So its relief is estimated from the terrain's roughness, by its own
// climb, and by how far the ground was from the base that has just been cut: those two give cliffs away.
const float ROUGHNESS_WEIGHT = 1.9;
const float CLIMB_WEIGHT = 0.02;
const float BULGE_WEIGHT = 0.8;
// An edge that is steeper than this may cross a step, and be wrong by its whole climb. A quarter of that must be
// within the target, as no error may be above four times it.
const float STEP_SLOPE = 4.0, STEP_WEIGHT = 0.25;
// The sea floor is smooth, but an island may rise between the ends of an edge there. So such an edge counts as at least
// this rugged, of FULL. The metric still excuses it once it lies deep for its relief.
const int ISLAND_RUGGEDNESS = 64;
// The priority at which an edge starts to morph. At 1 it is fully split.
const float MORPH_START = 0.85;
// How far toward the apex the vertex lies that stands in for the middle of a base that is not split.
const float INSET = 1.0 / 128.0;

float reliefOf(float span, int ruggedness, float climb, float bulge) {
    precise float relief = ROUGHNESS_WEIGHT * deviation(span, float(ruggedness) / float(FULL))
        + CLIMB_WEIGHT * climb + BULGE_WEIGHT * bulge
        + STEP_WEIGHT * max(climb - STEP_SLOPE * span, 0.0);
    return relief;
}

// Lengths are nominal, the same for a whole pass, so that a triangle's base nearly always outweighs its other edges.
int weigh(Corner a, vec3 aInCamera, Corner b, vec3 bInCamera, float bulge) {
    precise float span = 0.5 * baseSpan;
    precise float climb = abs(a.height - b.height);
    float top = max(a.height, b.height);
    precise float reach = span * (1.0 + top / metric.eye.radius) + climb;
    precise vec3 centre = (aInCamera + bInCamera) * 0.5;
    precise float curve = span * span / (6.0 * metric.eye.radius);
    int ruggedness = max(max(a.ruggedness, b.ruggedness), metric.aboveSea && top < 0.0 ? ISLAND_RUGGEDNESS : 0);
    Piece piece = Piece(centre, 0.6 * reach, top, curve, reliefOf(span, ruggedness, climb, bulge), false, 0.0);
    precise float morph = (priorityInSight(piece) - MORPH_START) / (1.0 - MORPH_START);
    piece.radius = 1.3 * reach; // holds all that the split and those that wait for it can move
    return span < NEGLIGIBLE || outOfSight(piece) ? 0
        : int(clamp(instant ? ceil(morph) : morph, 0.0, 1.0) * float(FULL));
}

// If only the other edges are to be split, the base must stay whole for the neighbour's sake. The new vertex then
// lies just inside the triangle and in its plane, and a sliver fills the gap.
Corner middleOf(Corner left, Corner right, Corner apex, Point p, Ground ground, out float bulge) {
    float onBase = chordHeight(metric.eye.radius, left.point, left.drawn, right.point, right.drawn, 0.5);
    precise float rise = ground.height - 0.5 * (left.height + right.height);
    bulge = abs(rise);
    int ruggedness = int(clamp(ground.ruggedness, 0.0, 1.0) * float(FULL));
    if (left.weight == 0) {
        Point inset = lifted(nudged(p, difference(apex.point, p) * INSET));
        return Corner(inset, ground.height, chordHeight(metric.eye.radius, p, onBase, apex.point, apex.drawn, INSET),
            0, ruggedness);
    }
    precise float drawn = ground.height + (onBase - ground.height) * (float(FULL - left.weight) / float(FULL));
    return Corner(p, ground.height, drawn, 0, ruggedness);
}

void main() {
    // The terrain comes first, while the corners are still packed, since it needs most of the registers.
    Point p = midpoint(unpackCorner(triangle[0], triangle[1]).point, unpackCorner(triangle[2], triangle[3]).point);
    Ground ground = groundAt(p, 0.0);
    Corner corners[3] = Corner[3](unpackCorner(triangle[0], triangle[1]), unpackCorner(triangle[2], triangle[3]),
        unpackCorner(triangle[4], triangle[5]));
    cut.corners[0] = triangle[0], cut.corners[1] = triangle[1];
    cut.corners[2] = triangle[2], cut.corners[3] = triangle[3];
    cut.corners[4] = triangle[4], cut.corners[5] = triangle[5];
    float bulge;
    Corner middle = middleOf(corners[0], corners[1], corners[2], p, ground, bulge);
    packCorner(middle, 0, cut.corners[6], cut.corners[7]);

    Piece whole = Piece(inCamera(middle.point, middle.height), 0.0, middle.height,
        baseSpan * baseSpan / (6.0 * metric.eye.radius), 0.0, false, 0.0);
    ivec3 weights;
    for (int i = 0; i < 3; i++) {
        vec3 position = inCamera(corners[i].point, corners[i].height);
        weights[i] = weigh(corners[i], position, middle, whole.centre, bulge);
        whole.radius = max(whole.radius, distance(position, whole.centre));
        whole.top = max(whole.top, corners[i].height);
        whole.relief = max(whole.relief,
            reliefOf(baseSpan, corners[i].ruggedness, abs(corners[i].height - middle.height), bulge));
    }
    // No edge may morph ahead of the split that makes it, or it would appear all at once.
    int base = corners[0].weight;
    cut.weights.xyz = min(weights, ivec3(base, base, max(base, max(corners[1].weight, corners[2].weight))));
    cut.weights.w = int(!cull || !outOfSight(whole));
}
