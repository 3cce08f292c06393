// The grid of pixels for which aerial.frag runs.
#include "frame/frame.glsl"

// Returns the pixel that the first texel of aerial.frag is for. All tiles of a picture share one grid of them.
ivec2 aerialOrigin() {
    return aerialScale / 2 - ivec2(mod(tileOrigin + 0.5, float(aerialScale)));
}
