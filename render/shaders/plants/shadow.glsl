// Reads the shadows of plants and loose rocks.
#include "plants/reach.glsl"

uniform sampler2DArray plantShadows;

// Returns how many cascades hold a texel of grid.glsl, which is also how many of the strata stand in it.
int cascadesAt(vec2 texel, float range) {
    const vec4 REACHES = vec4(1.0, 1.0 / 4.0, 1.0 / 16.0, 1.0 / 64.0);
    vec4 shares = 1.0 - smoothstep(0.55, 1.0, max(range, plants.nearest) / (plants.treeReach * REACHES));
    return int(dot(vec4(greaterThan(shares, vec4(dither(floor(texel) + 0.5)))), vec4(1.0)));
}

// Returns the share of the sunlight that reaches an offset from the eye. It dies away by a factor e in some metres
// behind the first thing that it meets, since foliage lets some through.
float plantShadow(vec3 offset, int cascades, float seepage) {
    const float BLUR = 0.5; // texels by which the place is jittered
    const float BIAS = 1.0; // texels of depth
    int cascade = max(cascades - 1, 0);
    float side = float(textureSize(plantShadows, 0).x), texel = 2.0 * plants.cascades[cascade].w / side;
    vec3 at = inCascade(offset, cascade);
    vec2 place = at.xy * side + BLUR * (dithers(gl_FragCoord.xy) - 0.5);
    vec2 corner = floor(place + 0.5), within = place + 0.5 - corner;
    vec4 behind = (textureGather(plantShadows, vec3(corner / side, cascade)) - at.z) * SHADOW_DEPTH;
    vec4 lit = exp(-max(behind - BIAS * min(texel, 0.3), 0.0) / seepage);
    return cascades == 0 ? 1.0 : mix(mix(lit.w, lit.z, within.x), mix(lit.x, lit.y, within.x), within.y);
}
