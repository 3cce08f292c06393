// Records a formation's surface. Where two levels of detail overlap, each takes its share of the pixels.
#include "formations/surface.glsl"

uniform vec2 share; // the range of dither that this level takes

in float own;
in vec4 facing;

layout(location = 0) out vec4 surface;

void main() {
    float mine = dither(gl_FragCoord.xy);
    if (mine < share.x || mine >= share.y) discard;
    surface = packOutcrop(Outcrop(normalize(facing.xyz), own, facing.w));
#ifndef CLIP_CONTROL
    gl_FragDepth = NEAR * gl_FragCoord.w;
#endif
}
