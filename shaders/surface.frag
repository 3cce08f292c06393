// The one fragment shader of all methods. It records little but depth: shading comes later, once a pixel, so it
// is the same whatever the triangles.
#include "view.glsl"

flat in float surfaceLevel;

layout(location = 0) out float level;

void main() {
    // Writing the depth here gives a reversed, floating-point range without clip control, which OpenGL 4.1 lacks.
    gl_FragDepth = NEAR * gl_FragCoord.w;
    level = (floor(surfaceLevel) + 1.0) / 255.0;
}
