// Keeps the depths of plants, less those that the sea hides, and sets the rest to 0.
#include "plants/grid.glsl"

uniform sampler2D drawnDepths, forms;

void main() {
    vec2 pixel = pixelOfGrid(gl_FragCoord.xy);
    float depth = texelFetch(drawnDepths, ivec2(gl_FragCoord.xy), 0).r;
    float toSea = hasSea() ? crossSphere(normalize(pixelRay(pixel)), 0.0).x : -1.0;
    bool drawn = texelFetch(forms, ivec2(gl_FragCoord.xy), 0).a < 1.0;
    gl_FragDepth = drawn && (toSea < 0.0 || toSea > rangeOfDepth(depth, pixel)) ? depth : 0.0;
}
