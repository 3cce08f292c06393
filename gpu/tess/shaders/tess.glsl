// The lattice of a patch of the method tess. Its counterpart is gpu/tess/lattice.go.
//
// The apex is the node (0, 0), the left corner (side, 0) and the right one (0, side). The cells' diagonals join the
// nodes whose coordinates have an even sum, as longest-edge bisection leaves them. The other nodes are fresh: the
// parent patch lacks them.
#include "vertex.glsl"

const int MAX_SIDE = 8; // generated from gpu/tess.maxSide
#define CONTROL_POINTS 24 // each holds two nodes: there are 45, and OpenGL guarantees 32 control points

uniform int side; // cells along each edge of every patch

// Nodes are numbered in rows of side + 1, each of which joins a long row of the lattice to a short one.
int numberOf(ivec2 node) {
    return 2 * node.y <= side ? node.y * (side + 1) + node.x : (side + 1 - node.y) * (side + 1) + side - node.x;
}

ivec2 nodeOf(int number) {
    int row = min(number / (side + 1), side / 2), column = number % (side + 1);
    return row + column <= side ? ivec2(column, row) : ivec2(side - column, side + 1 - row);
}
