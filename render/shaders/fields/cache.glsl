// A cache of the terrain around the eye: square levels, each half as wide as the last and as many texels.
// They lie on a chart, which is the sphere seen from far above a point near the eye. A level wraps around in its
// texture, so that moving only fills in its edges. The counterpart of render.terrainCache.
#include "frame/frame.glsl"

const int CACHE_LEVELS = 30; // generated from render.cacheLevels
const float CACHE_SPAN = 4.0; // generated from render.cacheSpan
const float CACHE_MARGIN = 18.0; // texels at a level's edge that may not be around the eye

layout(std140) uniform TerrainCache {
    mat3 chartAxes; // columns: across the chart twice, and out of it
    vec3 eyeOnChart;
    float cacheSide; // texels
    float finestLevel;
    vec4 levelPlaces[CACHE_LEVELS]; // in texels: the eye in the texture, and the level's first texel from the eye
};

// Returns the side of a level's texels in radii.
float texelSize(float level) {
    return CACHE_SPAN * exp2(-level) / cacheSide;
}

// Returns texture coordinates for an offset from the eye on the chart, in radii.
vec3 cacheCoordinates(vec2 offset, float level) {
    return vec3((levelPlaces[int(level)].xy + offset / texelSize(level)) / cacheSide, level);
}

// Returns the offset from the eye of the texel being drawn, in texels.
vec2 texelFromEye(float level) {
    vec4 place = levelPlaces[int(level)];
    return place.zw + mod(gl_FragCoord.xy - (place.xy + place.zw), cacheSide);
}

// Returns the point at an offset from the eye on the chart. Beyond the sphere's rim it is on the rim.
Point pointOnChart(vec2 offset) {
    vec2 at = eyeOnChart.xy + offset;
    offset = dot(at, at) > 0.9999 ? normalize(at) * 0.99995 - eyeOnChart.xy : offset;
    float growth = dot(offset, 2.0 * eyeOnChart.xy + offset);
    float drop = growth / (eyeOnChart.z + sqrt(max(eyeOnChart.z * eyeOnChart.z - growth, 0.0)));
    return nudged(Point(view.hi, view.lo), chartAxes * vec3(offset, -drop));
}

// Where a point is in the cache: in one level, and by a weight in the next coarser too.
struct Cached {
    vec3 fine, coarse;
    float weight;
    float texel; // metres
};

Cached findCached(Point p, float footprint) {
    vec2 offset = (difference(p, Point(view.hi, view.lo)) * chartAxes).xy;
    float smallest = max(length(offset) / (0.5 * cacheSide - CACHE_MARGIN), footprint / view.radius);
    float level = clamp(log2(texelSize(0.0) / smallest), 0.0, finestLevel + 0.99);
    float whole = floor(level), coarser = max(whole - 1.0, 0.0), texel = texelSize(level - 0.5) * view.radius;
#if LOW_QUALITY
    // Each pixel reads one level, and dither mixes them.
    vec3 only = cacheCoordinates(offset, level - whole < 0.35 * dither(gl_FragCoord.xy) ? coarser : whole);
    return Cached(only, only, 0.0, texel);
#else
    return Cached(cacheCoordinates(offset, whole), cacheCoordinates(offset, coarser),
        1.0 - smoothstep(0.0, 0.7, level - whole), texel);
#endif
}

vec4 readCached(sampler2DArray layers, Cached at) {
    return LOW_QUALITY == 1 ? textureLod(layers, at.fine, 0.0)
        : mix(textureLod(layers, at.fine, 0.0), textureLod(layers, at.coarse, 0.0), at.weight);
}
