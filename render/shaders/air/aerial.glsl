// Reads the aerial perspective that aerial.frag found, at full resolution.
#include "air/aerialgrid.glsl"

uniform sampler2D aerialLight;
uniform sampler2D aerialThrough;

struct Aerial {
    vec3 light, through;
    float sunShare;
    float range; // for which it was found
};

// Blends the four texels around a pixel, less those that lie across a silhouette from it.
Aerial aerialAt(vec2 pixel, float range) {
    vec2 size = vec2(textureSize(aerialLight, 0));
    vec2 at = (pixel - vec2(aerialOrigin()) - 0.5) / float(aerialScale);
    vec2 corner = floor(at), within = at - corner;
    vec4 misses = abs(textureGather(aerialThrough, (corner + 1.0) / size, 3) - log2(range));
    // In the order of textureGather: top left, top right, bottom right, bottom left.
    vec4 right = vec4(0.0, 1.0, 1.0, 0.0), top = vec4(1.0, 1.0, 0.0, 0.0);
    vec4 weights = (abs(1.0 - right - within.x) * abs(1.0 - top - within.y) + 0.01) / (0.02 + misses * misses);
    weights /= dot(weights, vec4(1.0));
#if LOW_QUALITY || defined(EVEN_HAZE)
    // One filtered read at the weights' centre is nearly the same, and much cheaper.
    vec2 centre = (corner + 0.5 + vec2(dot(weights, right), dot(weights, top))) / size;
    vec4 light = textureLod(aerialLight, centre, 0.0), through = textureLod(aerialThrough, centre, 0.0);
#else
    vec4 light = vec4(0.0), through = vec4(0.0);
    for (int i = 0; i < rolled(4); i++) {
        ivec2 texel = clamp(ivec2(corner + vec2(right[i], top[i])), ivec2(0), ivec2(size) - 1);
        light += weights[i] * texelFetch(aerialLight, texel, 0);
        through += weights[i] * texelFetch(aerialThrough, texel, 0);
    }
#endif
    return Aerial(light.rgb, through.rgb, light.a, exp2(through.a));
}

// The same for a surface that may be much nearer than the texels around it, through even haze.
Aerial aerialUpTo(vec2 pixel, float range) {
    Aerial far = aerialAt(pixel, range);
    float share = min(range / far.range, 1.0);
    return Aerial(far.light * share, mix(vec3(1.0), far.through, share), far.sunShare, range);
}

// The largest value of a half float is 65504.
vec4 withAerial(vec3 light, Aerial aerial) {
    return vec4(min(light * aerial.through + aerial.light, 6e4), 1.0);
}
