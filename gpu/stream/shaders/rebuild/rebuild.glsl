// A triangle of the method stream-rebuild that waits to be cut: two ivec4 for each of (left, right, apex).
#include "vertex.glsl"

// An edge's weight says how far its middle has morphed, from 0 to FULL. An edge of weight 0 is not split.
const int FULL = 255; // generated from gpu/stream.fullByte

struct Corner {
    Point point;
    float height, drawn; // of the ground, and of the vertex
    int weight; // of the edge to the next corner
    int ruggedness; // from 0 to FULL
};

// The last two go in the top bytes of a point's low halves.
Corner unpackCorner(ivec4 first, ivec4 second) {
    return Corner(Point(first.xyz, second.xyz & 0xffffff), intBitsToFloat(first.w), intBitsToFloat(second.w),
        second.x >> 24 & FULL, second.y >> 24 & FULL);
}

void packCorner(Corner c, int weight, out ivec4 first, out ivec4 second) {
    first = ivec4(c.point.hi, floatBitsToInt(c.height));
    second = ivec4(c.point.lo | ivec3(weight, c.ruggedness, 0) << 24, floatBitsToInt(c.drawn));
}
