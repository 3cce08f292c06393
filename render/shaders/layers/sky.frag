// Records the layers of the pixels that show no surface.
#include "layers/layers.glsl"

void main() {
    geometry = vec4(0.0), height = 0.0;
    label = float(SKY_LABEL) / 255.0;
    cloud = aerialAt(gl_FragCoord.xy, NOWHERE).light.r;
}
