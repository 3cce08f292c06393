// The counterpart of lod.Vertex, and its layout in a buffer: two ivec4.
#include "point.glsl"

struct Vertex {
    Point point;
    float height; // metres above the radius
    float level;
};

Vertex unpackVertex(ivec4 first, ivec4 second) {
    Point point = pointFromWords(ivec3(first.xz, second.x), ivec3(first.yw, second.y));
    return Vertex(point, intBitsToFloat(second.z), intBitsToFloat(second.w));
}

void packVertex(Vertex v, out ivec4 first, out ivec4 second) {
    ivec3 low = v.point.hi << 24 | v.point.lo;
    ivec3 high = v.point.hi >> 8;
    first = ivec4(low.x, high.x, low.y, high.y);
    second = ivec4(low.z, high.z, floatBitsToInt(v.height), floatBitsToInt(v.level));
}
