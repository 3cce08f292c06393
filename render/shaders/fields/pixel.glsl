// The point of the surface that a pixel shows, for the passes that shade it.
#include "fields/checker.glsl"
#include "fields/cache.glsl"
#include "terrainsample.glsl"
#ifdef FORMATION
#include "formations/surface.glsl"
#endif

#ifdef CACHED
uniform sampler2DArray shapes, climates, marks, waters;
#else
uniform sampler2D shapes, climates, marks, waters;
uniform sampler2DArray cachedShapes;

// A pixel off the checker blends its four neighbours. It favours the two that agree most, which lie along a crest or
// a crease rather than across it, and leaves out those beyond a silhouette.
Ground groundOfPixel(ivec2 pixel, float range, inout Inland inland) {
    const ivec2 WAYS[4] = ivec2[](ivec2(-1, 0), ivec2(1, 0), ivec2(0, -1), ivec2(0, 1));
    mat4 shape, climate, mark, water;
    for (int i = 0; i < 4; i++) {
        ivec2 texel = checkerTexel(onChecker(pixel) ? pixel : pixel + WAYS[i]);
        shape[i] = texelFetch(shapes, texel, 0), climate[i] = texelFetch(climates, texel, 0),
            mark[i] = texelFetch(marks, texel, 0);
#ifdef RIVERS
        water[i] = texelFetch(waters, texel, 0);
#endif
    }
    vec3 across = shape[0].xyz - shape[1].xyz, upward = shape[2].xyz - shape[3].xyz;
    vec2 discord = vec2(dot(across, across), dot(upward, upward)) + 1e-4;
    vec4 misses = transpose(climate)[3] - log2(range / NEAREST);
    vec4 weights = (discord * discord).yyxx / dot(discord, discord) + 1e-3;
    weights /= 1e-5 + misses * misses * misses * misses;
    weights /= dot(weights, vec4(1.0));
#ifdef RIVERS
    inland = unpackInland(water * weights);
#endif
    return unpackGround(shape * weights, climate * weights, mark * weights);
}
#endif

struct Pixel {
    Hit hit;
    vec3 offset; // from the eye
    vec3 up;
    float height; // of the drawn point, which is within the pixel error of the ground
    float footprint;
    Cached cached;
    Ground ground; // or the surface of a river or a lake
    Inland inland;
    vec3 broadSlope; // as the cache has it, over several pixels
    float prominence; // of the pixel's ground over the cache's, in texels
#ifdef FORMATION
    Outcrop outcrop;
#endif
};

// Returns the normal for a slope at a pixel. A formation has its own, which may face down.
vec3 normalOf(Pixel p, vec3 slope) {
#ifdef FORMATION
    return normalize(mix(normalize(p.up - slope), p.outcrop.normal, p.outcrop.own));
#else
    return normalize(p.up - slope);
#endif
}

Pixel thisPixel() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    Pixel p;
    p.hit = hitAt(at);
    p.offset = p.hit.ray * p.hit.range;
    Point point = below(view, p.offset, p.height);
    p.up = unitVector(point);
    p.footprint = LOW_QUALITY == 1 ? 1.3 * p.hit.range * pixelAngle() : footprintAt(at, p.hit);
    p.cached = findCached(point, p.hit.range * pixelAngle());
    p.inland = NO_INLAND;
#ifdef CACHED
#ifdef RIVERS
    p.inland = unpackInland(readCached(waters, p.cached));
#endif
    p.ground = unpackGround(readCached(shapes, p.cached), readCached(climates, p.cached), readCached(marks, p.cached));
    p.broadSlope = p.ground.slope, p.prominence = 0.0;
#else
    p.ground = groundOfPixel(at, p.hit.range, p.inland);
    vec4 broad = readCached(cachedShapes, p.cached);
    p.broadSlope = broad.xyz, p.prominence = clamp((p.ground.height - broad.w) / p.cached.texel, -0.25, 0.25);
#endif
    return p;
}
