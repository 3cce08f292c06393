#version 430 core
// The sixth pass, one work group: sums the tree anew, steers the cutoff, and sizes what comes next.
#define TREE_ACCESS coherent
#include "pool.glsl"

layout(local_size_x = 256) in;

const float LEAST_RAISE = 1.05; // generated from gpu/internal/bisection.leastRaise
const float MERGING_RAISE = 1.04; // generated from gpu/internal/bisection.mergingRaise
const float LOWERING = 0.95; // generated from gpu/internal/bisection.lowering
const float ROOMY_SHARE = 0.85; // generated from gpu/internal/bisection.roomyShare

// The counterpart of bisection.Cutoff.Steer. Returns whether the cutoff changed.
bool steer() {
    float before = state.cutoff;
    if (moved) {
        state.tooFine = 0.0;
    }
    bool refused = state.refused > 0 && budget <= min(32 * words, state.units + maxCuts());
    bool stuck = refused && state.merged + state.leaving == 0;
    if (refused) {
        state.tooFine = state.cutoff;
        state.cutoff *= stuck ? state.raise : MERGING_RAISE;
    } else if (float(state.units) < ROOMY_SHARE * float(budget) && LOWERING * state.cutoff > state.tooFine) {
        state.cutoff = max(LOWERING * state.cutoff, 1.0);
    }
    state.raise = stuck ? min(state.raise * sqrt(state.raise), 2.0) : LEAST_RAISE;
    return state.cutoff != before;
}

void main() {
    for (int first = words / 2; first >= 1; first /= 2) {
        for (int node = first + invocation(); node < 2 * first; node += int(gl_WorkGroupSize.x)) {
            tree[words + node] = uint(used(2 * node) + used(2 * node + 1));
        }
        memoryBarrierBuffer();
        barrier();
    }
    if (invocation() == 0) {
        bool steered = steer();
        state.quiet = !steered && state.cutCount + state.refused + state.merged + state.leaving
            + (instant ? 0 : state.arriving) == 0;
        state.splits += state.cutCount;
        state.merges += state.merged;
        state.reserved = state.cutCount = state.refused = state.merged = state.leaving = state.arriving = 0;
        state.units = used(1);
        state.unitGroups[0] = uint((state.units + GROUP - 1) / GROUP);
        state.cutGroups[0] = 0u;
        state.draw[0] = uint(6 * (state.units - 2));
    }
}
