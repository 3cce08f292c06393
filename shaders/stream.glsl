// A triangle in the buffers of the method stream is three lod.Vertex, so that finished ones can be drawn as they lie.
// The level of a corner carries two things more: its ruggedness as the fraction, and as the sign whether the edge
// from it to the next corner is to be split.
#include "vertex.glsl"

const float RUGGEDNESS_SCALE = 0.999;

float ruggednessOf(Vertex v) {
    return fract(abs(v.level)) / RUGGEDNESS_SCALE;
}

bool marked(Vertex v) {
    return floatBitsToInt(v.level) < 0;
}

Vertex withMark(Vertex v, bool mark) {
    v.level = intBitsToFloat(floatBitsToInt(v.level) & 0x7fffffff | (mark ? 1 << 31 : 0));
    return v;
}

Vertex choose(bool first, Vertex a, Vertex b) {
    Point p = Point(first ? a.point.hi : b.point.hi, first ? a.point.lo : b.point.lo);
    return Vertex(p, first ? a.height : b.height, first ? a.level : b.level);
}

// Returns the squared length of an edge on the unit sphere.
float span2(Vertex a, Vertex b) {
    vec3 d = difference(a.point, b.point);
    return exactDot(d, d);
}
