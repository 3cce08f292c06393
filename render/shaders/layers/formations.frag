// Records the layers of the pixels that are more formation than terrain.
#include "formations/surface.glsl"
#include "layers/layers.glsl"

const int FORMATION_LABEL = 13; // generated from render.FormationLabel

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    Outcrop outcrop = outcropAt(pixel);
    if (outcrop.own < 0.5) discard;
    Hit hit = hitAt(pixel);
    float above;
    below(view, hit.ray * hit.range, above);
    record(FORMATION_LABEL, hit.range, above, outcrop.normal, aerialAt(gl_FragCoord.xy, hit.range));
}
