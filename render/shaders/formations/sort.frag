// Picks the pixels that are shaded as formations, for the depth that they are drawn at.
#include "formations/surface.glsl"

void main() {
    const float LEAST = 0.004; // the rest are shaded as the terrain
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    if (!showsOutcrop(pixel, hitAt(pixel)) || outcropAt(pixel).own < LEAST) discard;
}
