// What is kept of a formation at a pixel, until ground.frag shades it.
#include "frame/frame.glsl"

struct Outcrop {
    vec3 normal;
    float own; // from 0 where it meets the terrain, and must look like that, to 1
    float openness; // the share of daylight that reaches it
};

uniform sampler2D outcrops, outcropDepths;

vec4 packOutcrop(Outcrop o) {
    return vec4(o.normal * (1.0 + o.own), o.openness);
}

Outcrop outcropAt(ivec2 pixel) {
    vec4 texel = texelFetch(outcrops, pixel, 0);
    float size = max(length(texel.xyz), 1.0);
    return Outcrop(texel.xyz / size, min(size - 1.0, 1.0), texel.w);
}

// Returns whether the pixel shows a formation, and not terrain or sea in front of it.
bool showsOutcrop(ivec2 pixel, Hit hit) {
    float depth = texelFetch(outcropDepths, pixel, 0).r;
    return depth > 0.0 && depth == depthAt(pixel) && !hit.seaLevel;
}
