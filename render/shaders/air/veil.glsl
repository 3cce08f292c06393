// Reads what veil.frag found, at full resolution.
#include "frame/frame.glsl"

uniform sampler2D veilLight;
uniform sampler2D veilThrough;

struct Veil {
    vec3 light, through;
    float sunShare;
};

// Blends the four texels around a pixel, less those that lie across a silhouette from it.
Veil veilAt(float range) {
    vec2 size = vec2(textureSize(veilLight, 0));
    vec2 at = (gl_FragCoord.xy - vec2(veilOrigin()) - 0.5) / float(veilScale), corner = floor(at), within = at - corner;
    vec4 misses = abs(textureGather(veilThrough, (corner + 1.0) / size, 3) - log2(range));
    // In the order of textureGather: top left, top right, bottom right, bottom left.
    vec4 right = vec4(0.0, 1.0, 1.0, 0.0), top = vec4(1.0, 1.0, 0.0, 0.0);
    vec4 weights = (abs(1.0 - right - within.x) * abs(1.0 - top - within.y) + 0.01) / (0.02 + misses * misses);
    weights /= dot(weights, vec4(1.0));
#if THRIFTY
    // One filtered read at the weights' centre is nearly the same, and much cheaper.
    vec2 centre = (corner + 0.5 + vec2(dot(weights, right), dot(weights, top))) / size;
    vec4 light = textureLod(veilLight, centre, 0.0), through = textureLod(veilThrough, centre, 0.0);
#else
    vec4 light = vec4(0.0), through = vec4(0.0);
    for (int i = 0; i < rolled(4); i++) {
        ivec2 texel = clamp(ivec2(corner + vec2(right[i], top[i])), ivec2(0), ivec2(size) - 1);
        light += weights[i] * texelFetch(veilLight, texel, 0);
        through += weights[i] * texelFetch(veilThrough, texel, 0);
    }
#endif
    return Veil(light.rgb, through.rgb, light.a);
}

// The largest value of a half float is 65504.
vec4 veiled(vec3 light, Veil veil) {
    return vec4(min(light * veil.through + veil.light, 6e4), 1.0);
}
