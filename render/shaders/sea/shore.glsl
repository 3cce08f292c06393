// Where land meets the sea. That is where the terrain's own height is 0, not the mesh's, so it is the same at any level
// of detail.
#include "fields/pixel.glsl"

// Returns the share of a pixel that the sea covers, and the height of the rest.
float floodedShare(Pixel p, out float dryHeight) {
    float edge = 0.5 * p.footprint * length(p.ground.slope) + 1e-3;
    float flooded = 1.0 - smoothstep(-edge, edge, p.ground.height);
    dryHeight = p.ground.height + (flooded < 1.0 ? 2.0 * edge + 0.01 * p.footprint : 0.0);
    return flooded;
}
