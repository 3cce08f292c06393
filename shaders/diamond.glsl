// How the methods stream and cbt rate a triangle. Its corners are (left, right, apex), and edge i runs from corner
// i to the next. Only edge 0, the base, is ever cut, together with the triangle across it: the two are a diamond.
#include "metric.glsl"

const int LEFT = 0, RIGHT = 1, APEX = 2;

// The updates over which a vertex moves between the edge that it cuts and the ground.
const int MORPH_FRAMES = 16; // generated from gpu/internal/bisection.MorphFrames
// A diamond is merged below this share of the priority at which it is split.
const float HYSTERESIS = 0.7;

// Relief is estimated from probes of the ground over the middles of the edges, and from the terrain's roughness,
// which stands for what lies between them. The weights keep the promise in flight, when morphs lag behind.
const float PROBE_WEIGHT = 0.9;
const float ROUGHNESS_WEIGHT = 0.6;

const float WIDEST_FRINGE = 0.08; // generated from gpu/internal/bisection.widestFringe
const float FRINGE_PER_TANGENT = 0.16; // generated from gpu/internal/bisection.fringePerTangent

// Beside the view, priority halves with each such angle in radians, so a turn finds the ground nearly refined. It
// narrows with the lens, or it would hold many times the triangles of the view. The counterpart of bisection.fringe.
float fringe() {
    return min(WIDEST_FRINGE, FRINGE_PER_TANGENT * min(metric.eye.tangent.x, metric.eye.tangent.y));
}

// A diamond, or one of its triangles, as far as that does not depend on the camera.
struct Diamond {
    Point middle; // of the base
    float height; // of the ground there
    float span; // the base's length in metres
    float climb; // the most that a corner lies above or below the middle
    float relief;
};

// Takes a triangle's heights at its corners, and its probes edge by edge.
Diamond diamondOf(Point left, Point right, vec3 heights, vec3 probes, float ruggedness) {
    precise float span = sqrt(chord2(left, right)) * metric.eye.radius;
    precise vec3 bulges = abs(probes - 0.5 * (heights + heights.yzx));
    precise vec3 climbs = abs(heights - probes.x);
    precise float relief = PROBE_WEIGHT * max(bulges.x, max(bulges.y, bulges.z))
        + ROUGHNESS_WEIGHT * deviation(span, ruggedness);
    return Diamond(midpoint(left, right), probes.x, span, max(climbs.x, max(climbs.y, climbs.z)), relief);
}

Piece pieceOf(Diamond d) {
    const float REACH = 0.87; // bases from the middle of one to the apex, at most: that of an equilateral triangle
    precise float radius = REACH * d.span * (1.0 + d.height / metric.eye.radius) + d.climb;
    precise float top = d.height + d.climb;
    precise float curve = d.span * d.span / (6.0 * metric.eye.radius);
    vec3 centre = inCamera(d.middle, d.height);
    // From just above a wide triangle, even the slight error near a corner shows.
    return Piece(centre, radius, top, curve, d.relief, exactDot(centre, centre) < radius * radius, 0.0);
}

// Returns the sine of the angle by which a triangle is turned away from the eye.
float tiltOf(Point left, Point right, Point apex, vec3 heights) {
    vec3 a = inCamera(left, heights.x), b = inCamera(right, heights.y), c = inCamera(apex, heights.z);
    // Camera space is left-handed. Normalising keeps squares within a float, from centimetres to planets.
    vec3 normal = cross(normalize(c - a), b - a), ray = a + b + c;
    return dot(normal, ray) / (length(normal) * length(ray) + 1e-30);
}

// Returns the priority of splitting a diamond, and whether that would go unseen. A tilt of 0 is for both its triangles.
float splitPriority(Diamond d, float tilt, out bool hidden) {
    Piece p = pieceOf(d);
    p.averted = tilt - (p.relief + p.curve) / d.span;
    float beside = besideView(p);
    bool behind = behindHorizon(p);
    hidden = behind || beside > 0.0;
    return behind || d.span < 2.0 * NEGLIGIBLE ? 0.0 : priorityInSight(p) * exp2(-beside / (fringe() * rangeOf(p)));
}
