// Puts a vertex of the tessellator's triangle on the ground.
#include "surface.glsl"
#include "terrain.glsl"

layout(triangles, fractional_odd_spacing, ccw) in;

in Corners {
    ivec4 left0, left1, right0, right1, apex0, apex1;
} corners[];

// Returns the point that lies some shares of the way from a corner toward the other two.
Point between(Point corner, Point a, Point b, vec2 shares) {
    precise vec3 offset = difference(a, corner) * shares.x + difference(b, corner) * shares.y;
    if (shares == vec2(0.0)) {
        return corner;
    }
    return lifted(nudged(corner, offset));
}

void main() {
    Vertex apex = unpackVertex(corners[0].apex0, corners[0].apex1);
    Point left = unpackVertex(corners[0].left0, corners[0].left1).point;
    Point right = unpackVertex(corners[0].right0, corners[0].right1).point;

    // OpenGL cuts an edge symmetrically, and odd spacing puts no vertex in its middle. So the patches on both sides
    // start from the same end with the same share, and get the same bits.
    vec3 weights = gl_TessCoord;
    Point p;
    if (weights.x > max(weights.y, weights.z)) {
        p = between(left, right, apex.point, weights.yz);
    } else if (weights.y > weights.z) {
        p = between(right, apex.point, left, weights.zx);
    } else {
        p = between(apex.point, left, right, weights.xy);
    }
    emitSurface(Vertex(p, groundAt(p, 0.0).height, apex.level + log2(gl_TessLevelInner[0])));
}
