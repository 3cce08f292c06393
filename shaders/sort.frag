// Sorts pixels into ground and sky by their depth, so that the depth test spares each pass the pixels of the other.
#include "frame.glsl"

void main() {
    gl_FragDepth = hitAt(ivec2(gl_FragCoord.xy)).range < NOWHERE ? 1.0 : 0.0;
}
