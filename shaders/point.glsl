// Places on the sphere in fixed point: the counterpart of icosphere.Point. float32 has steps of half a metre at Earth's
// radius, and OpenGL 4.1 on macOS has no fast doubles.

// A vector of length 2^48, as hi * 2^24 + lo. Each half fits a float exactly, and lo is never negative.
struct Point {
    ivec3 hi;
    ivec3 lo;
};

const float LIMB = 16777216.0;

Point carried(ivec3 hi, ivec3 lo) {
    return Point(hi + (lo >> 24), lo & 0xffffff);
}

// Reads three int64 from their low and high words.
Point pointFromWords(ivec3 low, ivec3 high) {
    return Point(high << 8 | ivec3(uvec3(low) >> 24), low & 0xffffff);
}

vec3 unitVector(Point p) {
    precise vec3 v = (vec3(p.hi) + vec3(p.lo) * (1.0 / LIMB)) * (1.0 / LIMB);
    return v;
}

// Returns a - b in radii, as exact as a float can be however close they are.
vec3 difference(Point a, Point b) {
    return unitVector(Point(a.hi - b.hi, a.lo - b.lo));
}

// Moves p by an offset in radii.
Point nudged(Point p, vec3 offset) {
    precise vec3 steps = offset * LIMB;
    precise vec3 whole = trunc(steps);
    precise vec3 rest = (steps - whole) * LIMB;
    return carried(p.hi + ivec3(whole), p.lo + ivec3(rest));
}

// A scalar product whose order of operations is fixed, unlike that of dot().
float exactDot(vec3 a, vec3 b) {
    precise float sum = a.x * b.x + a.y * b.y + a.z * b.z;
    return sum;
}

// Returns the excess of |p|^2 over 1, for a point that is within 2^-19 radii of the sphere. It is then small enough to
// be found exactly in integers that wrap: the 1 itself, 2^48, drops out.
float excessOf(Point p) {
    int wrapped = p.hi.x * p.hi.x + p.hi.y * p.hi.y + p.hi.z * p.hi.z;
    precise float excess = (float(wrapped) + exactDot(vec3(p.hi), vec3(p.lo)) * (2.0 / LIMB)) * (1.0 / LIMB / LIMB);
    return excess;
}

// Takes such a point onto the sphere, by a Newton step.
Point ontoSphere(Point p) {
    precise vec3 offset = unitVector(p) * (-0.5 * excessOf(p));
    return nudged(p, offset);
}

// Takes a point inside the sphere out to it.
Point lifted(Point inside) {
    vec3 v = unitVector(inside);
    precise vec3 lift = v * (inversesqrt(exactDot(v, v)) - 1.0);
    return ontoSphere(nudged(inside, lift));
}

// Returns the point halfway between a and b. Their order does not matter, so both sides of an edge agree.
Point midpoint(Point a, Point b) {
    ivec3 hi = a.hi + b.hi;
    return lifted(carried(hi >> 1, (a.lo + b.lo + ((hi & 1) << 24)) >> 1));
}

// Returns the squared distance between two points, in radii.
float chord2(Point a, Point b) {
    vec3 d = difference(a, b);
    return exactDot(d, d);
}

// Orders points, so that the two sides of an edge can work along it from the same end.
bool precedes(Point a, Point b) {
    vec3 d = difference(a, b);
    return (d.x != 0.0 ? d.x : d.y != 0.0 ? d.y : d.z) < 0.0;
}
