// Where to refine: the counterparts of metric.Metric and terrain.Roughness. Everything is precise, because two
// triangles that ask about the edge between them must get the same answer.
#include "chord.glsl"
#include "eye.glsl"

const int ROUGHNESS_LEVELS = 36; // generated from terrain.RoughnessLevels
const int ROUGHNESS_CLASSES = 8; // generated from terrain.RoughnessClasses
const float NEGLIGIBLE = 0.01; // generated from lod.Negligible
const float EDGE_PER_ERROR = 4.0; // generated from lod.EdgePerError
const float RELIEF_BOUND = 5.0; // generated from lod/metric.ReliefBound
const float AVERTED_SHARE = 0.35; // generated from lod/metric.avertedShare
const float AVERTED_ANGLE = 0.12; // generated from lod/metric.avertedAngle
const float CORNER_SHARE = 0.7; // generated from lod/metric.cornerShare
const float SUBMERGED_DISCOUNT = 0.95; // generated from lod/metric.submergedDiscount

layout(std140) uniform Metric {
    Eye eye;
    float perRadian; // pixels in a radian, over the target error
    float coreDepth; // metres below the radius of the sphere that hides what is behind it
    float horizon; // distance to that sphere's rim
    bool aboveSea;
    bool byEdge; // the criterion is plain edge length
} metric;

layout(std140) uniform Roughness {
    vec4 ratios[ROUGHNESS_LEVELS * ROUGHNESS_CLASSES / 4];
} roughness;

float roughnessRatio(int level, int ruggedClass, float toNextClass) {
    int i = level * ROUGHNESS_CLASSES + ruggedClass;
    float here = roughness.ratios[i >> 2][i & 3];
    precise float ratio = here + (roughness.ratios[(i + 1) >> 2][(i + 1) & 3] - here) * toNextClass;
    return ratio;
}

// Returns the typical distance in metres between the ground and the middle of an edge.
float deviation(float edgeLength, float ruggedness) {
    precise float halvings = float(floatBitsToInt(2.0 * metric.eye.radius / edgeLength) - (127 << 23)) / float(1 << 23);
    precise float level = clamp(halvings, 0.0, float(ROUGHNESS_LEVELS) - 1.001);
    precise float ruggedClass = sqrt(clamp(ruggedness, 0.0, 0.9997)) * float(ROUGHNESS_CLASSES - 1);
    float coarse = roughnessRatio(int(level), int(ruggedClass), fract(ruggedClass));
    float fine = roughnessRatio(int(level) + 1, int(ruggedClass), fract(ruggedClass));
    precise float metres = edgeLength * (coarse + (fine - coarse) * fract(level));
    return metres;
}

// The counterpart of metric.Piece, but with its centre in camera space.
struct Piece {
    vec3 centre;
    float radius, top, curve, relief;
    bool throughout;
    float averted;
};

vec3 inCamera(Point p, float height) {
    return toCamera(metric.eye, fromEye(metric.eye, p, height));
}

float rangeOf(Piece p) {
    return max(sqrt(exactDot(p.centre, p.centre)), NEGLIGIBLE);
}

float reachOf(Piece p) {
    precise float reach = p.radius + p.curve + RELIEF_BOUND * p.relief;
    return reach;
}

// Returns the metres between a piece and the sides of the view, or 0 if it reaches inside them.
float besideView(Piece p) {
    vec2 tangent = metric.eye.tangent;
    precise vec2 beside = (abs(p.centre.xy) - p.centre.z * tangent) * inversesqrt(1.0 + tangent * tangent) - reachOf(p);
    return max(max(beside.x, beside.y), 0.0);
}

bool behindHorizon(Piece p) {
    precise float aboveCore = max(p.top + RELIEF_BOUND * p.relief + metric.coreDepth, 0.0);
    precise float toRim = sqrt(aboveCore * (aboveCore + 2.0 * (metric.eye.radius - metric.coreDepth)));
    precise float behind = rangeOf(p) - metric.horizon - toRim;
    return behind > reachOf(p);
}

bool outOfSight(Piece p) {
    return besideView(p) > 0.0 || behindHorizon(p);
}

// Returns the piece's error over the target's, as if it were in sight: above 1 it needs refining.
float priorityInSight(Piece p) {
    precise float submerged = clamp(-p.top / (RELIEF_BOUND * p.relief + NEGLIGIBLE) - 1.0, 0.0, 1.0);
    precise float relief = p.relief * (metric.aboveSea ? 1.0 - SUBMERGED_DISCOUNT * submerged : 1.0);

    precise float range = rangeOf(p);
    precise vec3 outward = p.centre + toCamera(metric.eye, metric.eye.up) * (metric.eye.radius + metric.eye.height);
    precise vec3 up = outward * inversesqrt(max(exactDot(outward, outward), 1.0));
    precise vec2 onScreen = clamp(p.centre.xy / max(p.centre.z, 1e-3 * range), -metric.eye.tangent, metric.eye.tangent);
    precise vec2 move = up.xy - onScreen * up.z;
    precise float across = sqrt(move.x * move.x + move.y * move.y) + min(p.radius / range, 1.0);
    precise float secant = sqrt(1.0 + onScreen.x * onScreen.x + onScreen.y * onScreen.y);
    precise float toCorners = range - (p.throughout ? 1.0 : CORNER_SHARE) * p.radius;
    precise float perMetre = metric.perRadian * secant * across / max(toCorners - relief, NEGLIGIBLE);
    precise float share = 1.0 - (1.0 - AVERTED_SHARE) * clamp(p.averted / AVERTED_ANGLE, 0.0, 1.0);
    precise float result = share * (p.curve + relief)
        * min(min(perMetre, sqrt(perMetre / NEGLIGIBLE)), 4.0 / NEGLIGIBLE);
    precise float edge = sqrt(6.0 * metric.eye.radius * p.curve) * metric.perRadian
        / (EDGE_PER_ERROR * max(toCorners, NEGLIGIBLE));
    return metric.byEdge ? edge : result;
}

// The counterpart of metric.Metric.Rate.
float priority(Piece p) {
    return outOfSight(p) ? 0.0 : priorityInSight(p);
}
