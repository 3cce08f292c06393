// The one fragment shader of all methods. It records little but depth: shading comes later, once a pixel, so it
// is the same whatever the triangles.
#include "view.glsl"

flat in float surfaceLevel;

layout(location = 0) out float level;

void main() {
#ifndef CLIP_CONTROL
    // The depth is NEAR / distance. Without clip control OpenGL would add 1 to that, and round away what is far.
    // Writing it here avoids that, at the price of testing depth only after this shader has run.
    gl_FragDepth = NEAR * gl_FragCoord.w;
#endif
    level = (floor(surfaceLevel) + 1.0) / 255.0;
}
