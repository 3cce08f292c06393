// Puts the nodes of a patch on the ground, each once, and sets the tessellator's levels.
#include "terrain.glsl"
#include "tess.glsl"

layout(vertices = CONTROL_POINTS) out;

in Instance {
    ivec4 words[7];
} instance[];

out Control {
    ivec4 a0, a1, b0, b1; // two lod.Vertex
} controls[];

patch out float toGo;

Vertex leftVertex() {
    return unpackVertex(instance[0].words[0], instance[0].words[1]);
}

Vertex rightVertex() {
    return unpackVertex(instance[0].words[2], instance[0].words[3]);
}

Vertex apexVertex() {
    return unpackVertex(instance[0].words[4], instance[0].words[5]);
}

struct Corner {
    Point point;
    ivec2 node;
};

struct Triangle {
    Corner left, right, apex;
};

Triangle halfWith(ivec2 node, Triangle t) {
    Corner middle = Corner(midpoint(t.left.point, t.right.point), (t.left.node + t.right.node) / 2);
    ivec2 along = (node - middle.node) * (t.left.node - middle.node);
    if (along.x + along.y >= 0) {
        return Triangle(t.apex, t.left, middle);
    }
    return Triangle(t.right, t.apex, middle);
}

// Bisects the patch down to a node. One on an edge then depends on that edge's ends alone, so both sides agree.
Point pointOf(ivec2 node) {
    node *= MAX_SIDE / side;
    Triangle t = Triangle(Corner(leftVertex().point, ivec2(MAX_SIDE, 0)),
        Corner(rightVertex().point, ivec2(0, MAX_SIDE)), Corner(apexVertex().point, ivec2(0)));
    t = halfWith(node, halfWith(node, halfWith(node, halfWith(node, halfWith(node, halfWith(node, t))))));
    if (node == t.left.node) {
        return t.left.point;
    }
    if (node == t.right.node) {
        return t.right.point;
    }
    return t.apex.point;
}

void main() {
    // A loop, so that the terrain's code appears once.
    ivec4 a0 = ivec4(0), a1 = ivec4(0), b0, b1;
    int first = side == MAX_SIDE ? CONTROL_POINTS : 0;
    do {
        b0 = a0, b1 = a1;
        Point p = pointOf(nodeOf(first + gl_InvocationID));
        packVertex(Vertex(p, groundAt(p, 0.0).height, apexVertex().level + float(findMSB(side))), a0, a1);
        first -= CONTROL_POINTS;
    } while (first >= 0);
    controls[gl_InvocationID].a0 = a0;
    controls[gl_InvocationID].a1 = a1;
    controls[gl_InvocationID].b0 = b0;
    controls[gl_InvocationID].b1 = b1;

    if (gl_InvocationID == 0) {
        toGo = intBitsToFloat(instance[0].words[6].x);
        gl_TessLevelInner[0] = gl_TessLevelOuter[1] = gl_TessLevelOuter[3] = float(2 * side);
        gl_TessLevelInner[1] = gl_TessLevelOuter[0] = gl_TessLevelOuter[2] = float(side);
    }
}
