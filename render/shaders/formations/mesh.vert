// Draws a mesh of march.geom from the eye or, with SHADOW, from the sun.
#include "formations/formation.glsl"

layout(location = 0) in ivec4 packedPlace;
layout(location = 1) in ivec4 packedFacing;

out float own;
#ifndef SHADOW
out vec4 facing;
#endif

void main() {
    vec4 place = intBitsToFloat(packedPlace);
    own = place.w;
#ifdef SHADOW
    gl_Position = vec4(inShadowMap(place.xyz), 1.0);
#else
    facing = intBitsToFloat(packedFacing);
    facing.xyz = formation.axes * facing.xyz;
    gl_Position = toClip(formation.origin + formation.axes * place.xyz);
#endif
}
