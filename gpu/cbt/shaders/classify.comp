#version 430 core
// The first pass of a round, on each unit in use: its triangles claim the edges that they need cut, and its vertex
// forms its intent. No link changes here.
#include "pool.glsl"

layout(local_size_x = GROUP) in;

float rate(ivec3 corners, vec3 probes, out bool hidden) {
    vec3 heights = vec3(nodes[corners.x].height, nodes[corners.y].height, nodes[corners.z].height);
    float ruggedness = max(nodes[corners.x].ruggedness, max(nodes[corners.y].ruggedness, nodes[corners.z].ruggedness));
    Point left = vertexAt(corners.x).point, right = vertexAt(corners.y).point;
    return splitPriority(diamondOf(left, right, heights, probes, ruggedness),
        tiltOf(left, right, vertexAt(corners.z).point, heights), hidden);
}

float probeOf(int side) {
    return edges[side >> 1].probe;
}

// Returns the base that must be cut before this one can be, or -1 if this one is a diamond's.
int forcedBy(int base) {
    int next = triangles[owner(base ^ 1)].sides[0];
    return next == (base ^ 1) ? -1 : next;
}

// Room for a whole chain of forced splits is reserved before any of it is claimed, so a full pool leaves no crack.
// Whoever claimed an edge first has also reserved the rest of the chain.
void claim(int base) {
    int need = 0;
    for (int side = base; side >= 0 && edges[side >> 1].cut == UNCUT; side = forcedBy(side)) {
        need++;
    }
    int room = min(min(budget, 32 * words) - state.units, maxCuts());
    if (atomicAdd(state.reserved, need) + need > room) {
        atomicAdd(state.refused, need);
    } else {
        for (int side = base; need > 0
            && atomicCompSwap(edges[side >> 1].cut, UNCUT, CLAIMED) == UNCUT; side = forcedBy(side)) {
            int rank = atomicAdd(state.cutCount, 1);
            cuts[rank].edge = side >> 1;
            atomicMax(state.cutGroups[0], uint(rank / GROUP + 1));
            need--;
        }
    }
    atomicAdd(state.reserved, -need);
}

int intentOf(int v) {
    ivec2 seconds = ivec2(2 * v, 2 * v + 1), firsts = ivec2(siblingOf(seconds.x), siblingOf(seconds.y));
    bool hidden = true;
    for (int i = 0; i < 2; i++) {
        ivec3 first = cornersOf(firsts[i]), second = cornersOf(seconds[i]);
        if (first.z != v || second.z != v) {
            return STAY;
        }
        bool halfHidden;
        vec3 probes = vec3(nodes[v].height, probeOf(triangles[seconds[i]].sides[0]),
            probeOf(triangles[firsts[i]].sides[0]));
        if (rate(ivec3(first.y, second.x, second.y), probes, halfHidden) >= HYSTERESIS * state.cutoff) {
            return STAY;
        }
        hidden = hidden && halfHidden;
    }
    if (instant || hidden || nodes[v].phase == MORPH_FRAMES && nodes[v].intent == LEAVE) {
        return MERGE;
    }
    if (nodes[v].phase > 0) {
        return nodes[v].intent; // one that is still arriving does so first
    }
    int a = triangles[seconds.x].corners[LEFT], b = triangles[seconds.y].corners[LEFT];
    nodes[v].offset = chordHeight(metric.eye.radius, vertexAt(a).point, nodes[a].height, vertexAt(b).point,
        nodes[b].height, 0.5) - nodes[v].height;
    return LEAVE;
}

void main() {
    if (invocation() < 2 || invocation() >= state.units) {
        return;
    }
    int v = listedUnit(invocation());
    for (int t = 2 * v; t < 2 * v + 2; t++) {
        ivec3 sides = sidesOf(t);
        bool hidden;
        if (rate(cornersOf(t), vec3(probeOf(sides.x), probeOf(sides.y), probeOf(sides.z)), hidden) > state.cutoff) {
            claim(sides.x);
        }
        triangles[t].hidden = hidden;
    }
    if (v >= ROOT_UNITS) {
        nodes[v].intent = intentOf(v);
    }
}
