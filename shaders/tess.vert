// Finds the tessellation factor of the edge from one corner of a patch to the next. It depends on nothing but the
// edge's ends and the camera, so the patches on its two sides agree.
#include "metric.glsl"
#include "terrain.glsl"
#include "vertex.glsl"

layout(location = 0) in ivec4 corners[6];

out Edge {
    flat ivec4 start[2];
    flat float factor;
    flat int hidden;
} edge;

// The relief of a piece of the edge is judged by the terrain's roughness, and by probes along the edge.
const float ROUGHNESS_WEIGHT = 1.35;
const float PROBE_WEIGHT = 0.7;

uniform int steps; // between those probes; a compiler that knew would write the terrain out for each

const float MIN_FACTOR = 2.0, MAX_FACTOR = 64.0;
// A factor just above an even number makes two very short segments. Steps keep their ends apart.
const float FACTOR_STEPS = 32.0;

Vertex corner(int i) {
    return unpackVertex(i == 0 ? corners[0] : i == 1 ? corners[2] : corners[4], i == 0 ? corners[1] : i == 1 ? corners[3] : corners[5]);
}

// What the probes along an edge have found.
struct Survey {
    float top, bottom, ruggedness;
    float bulge; // the most that a probe lies above or below the line between its neighbours
};

Survey survey(Point from, Point to) {
    Survey found = Survey(-1e30, 1e30, 0.0, 0.0);
    vec2 last = vec2(0.0);
    int i = 0;
    do {
        precise vec3 offset = difference(to, from) * (float(i) / float(steps));
        Ground ground = groundAt(lifted(nudged(from, offset)), 0.0);
        precise float bulge = i < 2 ? 0.0 : abs(last.y - 0.5 * (last.x + ground.height));
        found = Survey(max(found.top, ground.height), min(found.bottom, ground.height), max(found.ruggedness, ground.ruggedness), max(found.bulge, bulge));
        last = vec2(last.y, ground.height);
    } while (++i <= steps);
    return found;
}

// Gives a piece the curve and relief of one of the segments of an edge.
Piece segmentOf(Piece whole, float span, Survey found, float factor) {
    precise float part = span / factor;
    precise float curve = part * part / (6.0 * metric.eye.radius);
    precise float share = 0.5 * float(steps) / factor; // of the length over which the bulge was measured
    precise float relief = ROUGHNESS_WEIGHT * deviation(part, found.ruggedness) + PROBE_WEIGHT * found.bulge * sqrt(share * sqrt(share));
    return Piece(whole.centre, whole.radius, whole.top, curve, relief);
}

void main() {
    Vertex a = corner(gl_VertexID), b = corner((gl_VertexID + 1) % 3);
    Point from = a.point, to = b.point;
    if (precedes(to, from)) {
        from = b.point, to = a.point;
    }
    Survey found = survey(from, to);
    precise float span = sqrt(chord2(from, to)) * metric.eye.radius;
    precise float height = 0.5 * (found.top + found.bottom);
    // The ball around a patch's longest edge holds all of it, so a patch in sight cannot stay coarse.
    precise float radius = 0.87 * span * (1.0 + height / metric.eye.radius) + (found.top - height);
    Piece whole = Piece(inCamera(midpoint(from, to), height), radius, found.top, 0.0, 0.0);
    bool hidden = outOfSight(segmentOf(whole, span, found, 1.0));

    // Seeks the factor at which a segment's priority is 1. That falls as about the first to second power of the factor.
    whole.radius *= 0.6;
    precise float factor = 8.0;
    for (int i = 0; i < 5; i++) {
        float excess = priorityInSight(segmentOf(whole, span, found, factor));
        factor = clamp(factor * sqrt(excess * sqrt(excess)), MIN_FACTOR, clamp(span / NEGLIGIBLE, MIN_FACTOR, MAX_FACTOR));
    }
    packVertex(a, edge.start[0], edge.start[1]);
    edge.factor = hidden ? MIN_FACTOR : ceil(factor * FACTOR_STEPS) / FACTOR_STEPS;
    edge.hidden = int(hidden);
}
