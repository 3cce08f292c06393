// Sorts pixels by what they may show, as depths, so that the depth test spares each pass the pixels of the others.
// With CHECKER defined it sorts the texels of checker.glsl. The counterpart of render.pixelKind.
#include "fields/checker.glsl"

const float SKY = 0.0; // generated from render.skyDepth
const float WET = 0.5; // generated from render.wetDepth
const float DRY = 1.0; // generated from render.dryDepth

void main() {
#ifdef CHECKER
    Hit hit = hitAt(checkerPixel(ivec2(gl_FragCoord.xy)));
#else
    Hit hit = hitAt(ivec2(gl_FragCoord.xy));
#endif
    float height;
    below(view, hit.ray * min(hit.range, 1e12), height);
    // The margin is for the error of the mesh, and for the footprint over which shading smooths the shore.
    bool dry = !hasSea() || view.height > 0.0 && height > 1.0 + 40.0 * hit.range * pixelAngle();
    gl_FragDepth = hit.range == NOWHERE ? SKY : dry ? DRY : WET;
}
