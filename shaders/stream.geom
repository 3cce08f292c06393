// Cuts a triangle into its pieces and marks their edges. A piece with a marked edge goes to stream 0 for the next
// pass, a finished one to stream 1, and one out of sight nowhere.
//
// There are no links between neighbours. Whether an edge is split depends on nothing but its two ends and the
// camera, so the triangles on its two sides always agree, and the mesh has no cracks after any pass.
#include "metric.glsl"
#include "stream.glsl"

layout(points) in;
layout(points, max_vertices = 4) out;

in Split {
    flat ivec4 corners[6];
    flat ivec4 middles[6];
} split[];

layout(stream = 0) out ivec4 pending[6];
layout(stream = 1) out ivec4 finished[6];

uniform bool seeding;
uniform bool cull;
uniform float threshold; // the priority above which an edge is split

// The ground over an edge's middle cannot be asked: a test on it is so uneven that it leaves slivers and never
// ends. So relief is judged by the terrain's roughness, and by the edge's own climb, which gives cliffs away.
// The weights are the smallest that kept the promise on every preset, with a margin.
const float ROUGHNESS_WEIGHT = 2.3;
const float CLIMB_WEIGHT = 0.04;

struct Edge {
    float reach; // its length
    float relief;
    bool split;
};

Edge judge(Vertex a, vec3 aInCamera, Vertex b, vec3 bInCamera) {
    float top = max(a.height, b.height);
    precise float climb = abs(a.height - b.height);
    precise float span = sqrt(span2(a, b)) * metric.eye.radius;
    precise float reach = span * (1.0 + top / metric.eye.radius) + climb;
    precise float relief = ROUGHNESS_WEIGHT * deviation(span, max(ruggednessOf(a), ruggednessOf(b))) + CLIMB_WEIGHT * climb;
    precise vec3 centre = (aInCamera + bInCamera) * 0.5;
    precise float curve = span * span / (6.0 * metric.eye.radius);
    // The ball around a triangle's longest edge holds all of it, so a triangle in sight cannot stay coarse.
    precise float radius = 0.87 * reach;
    return Edge(reach, relief, span >= NEGLIGIBLE && priority(Piece(centre, radius, top, curve, relief)) > threshold);
}

vec3 inCamera(Vertex v) {
    return toCamera(metric.eye, fromEye(metric.eye, v.point, v.height));
}

void emit(Vertex a, Vertex b, Vertex c) {
    if (a.point == b.point || b.point == c.point || c.point == a.point) {
        return;
    }
    vec3 pa = inCamera(a), pb = inCamera(b), pc = inCamera(c);
    Edge ab = judge(a, pa, b, pb), bc = judge(b, pb, c, pc), ca = judge(c, pc, a, pa);
    float longest = max(ab.reach, max(bc.reach, ca.reach));
    Piece whole = Piece((pa + pb + pc) / 3.0, longest * 2.0 / 3.0, max(a.height, max(b.height, c.height)),
        longest * longest / (6.0 * metric.eye.radius), max(ab.relief, max(bc.relief, ca.relief)));
    if (cull && outOfSight(whole)) {
        return;
    }
    ivec4 words[6];
    packVertex(withMark(a, ab.split), words[0], words[1]);
    packVertex(withMark(b, bc.split), words[2], words[3]);
    packVertex(withMark(c, ca.split), words[4], words[5]);
    if (ab.split || bc.split || ca.split) {
        pending = words;
        EmitStreamVertex(0);
    } else {
        finished = words;
        EmitStreamVertex(1);
    }
}

void main() {
    Vertex a = unpackVertex(split[0].corners[0], split[0].corners[1]);
    Vertex b = unpackVertex(split[0].corners[2], split[0].corners[3]);
    Vertex c = unpackVertex(split[0].corners[4], split[0].corners[5]);
    Vertex ab = unpackVertex(split[0].middles[0], split[0].middles[1]);
    Vertex bc = unpackVertex(split[0].middles[2], split[0].middles[3]);
    Vertex ca = unpackVertex(split[0].middles[4], split[0].middles[5]);
    // The pieces are (ab, bc, ca), (a, ab, ca), (ab, b, bc) and (ca, bc, c).
    for (int piece = 0; piece < (seeding ? 1 : 4); piece++) {
        emit(choose(piece == 1, a, choose(piece == 3, ca, ab)),
             choose(piece == 1, ab, choose(piece == 2, b, bc)),
             choose(piece == 2, bc, choose(piece == 3, c, ca)));
    }
}
