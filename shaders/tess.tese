// Puts a vertex of a tessellated patch on the ground, and records it as a lod.Vertex. Fractional spacing is the
// morph: a new vertex is born on an old one, and slides away over the ground.
#include "terrain.glsl"
#include "vertex.glsl"

layout(triangles, fractional_even_spacing, ccw) in;

in Corner {
    flat ivec4 first, second;
} corners[];

out ivec4 vertex[2];

void main() {
    Vertex a = unpackVertex(corners[0].first, corners[0].second);
    Vertex b = unpackVertex(corners[1].first, corners[1].second);
    Vertex c = unpackVertex(corners[2].first, corners[2].second);

    // Offsets are taken from the first corner that has any weight. On an edge only one term is then left, and the
    // patches on its two sides get the same bits.
    vec3 w = gl_TessCoord;
    Point origin = a.point;
    if (w.y > 0.0 && (w.x == 0.0 || precedes(b.point, origin))) {
        origin = b.point;
    }
    if (w.z > 0.0 && (w.x + w.y == 0.0 || precedes(c.point, origin))) {
        origin = c.point;
    }
    precise vec3 offset = w.x * difference(a.point, origin) + w.y * difference(b.point, origin) + w.z * difference(c.point, origin);
    Point p = lifted(nudged(origin, offset));
    float level = max(a.level, max(b.level, c.level)) + log2(gl_TessLevelInner[0]);
    packVertex(Vertex(p, groundAt(p, 0.0).height, level), vertex[0], vertex[1]);
}
