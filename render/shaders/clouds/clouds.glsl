// Where there is cloud. Its excess of water is the planet's weather map plus billows at three sizes, whose ratios
// and axes have nothing in common, so the sum never repeats. The counterpart of render.cloudBlock.
#include "air/air.glsl"
#include "frame/frame.glsl"

const int LARGE = 0, MEDIUM = 1, SMALL = 2, WISPS = 3, FIBRES = 4; // the last two are of cirrus

layout(std140) uniform Clouds {
    mat3 drift; // from the planet's axes to those that turn with the wind
    mat3 toBillows[5]; // from metres to texture coordinates
    vec4 eyeInBillows[5]; // and the size of the largest cells in metres
    vec2 seasons; // weights of the two patterns of the weather map
    float bias; // sets the cover
    float base; // height
    float thickness;
} clouds;

uniform samplerCube weather;
uniform sampler3D billows;

const float CLOUD_DEPTH = 30.0; // optical, straight through the layer at full density
const float WIDEST_LAYER = 0.15; // the place in the layer at which clouds are widest
const float WIDEST_EXCESS = 0.3; // that it takes to make cloud there

// The standard deviation of each octave of each size.
const vec3 OCTAVES[5] = vec3[](
    vec3(0.45, 0.36, 0.33), vec3(0.68, 0.38, 0.27), vec3(0.2, 0.125, 0.08), vec3(0.5, 0.3, 0.25), vec3(0.3, 0.2, 0.15));

// Returns the weights of the octaves of a size, less those too fine for a footprint.
vec3 resolvedOctaves(int size, float cell, float footprint) {
    return OCTAVES[size] * clamp(1.6 - footprint / cell * vec3(2.5, 5.0, 10.0), 0.0, 1.0);
}

float readBillows(vec3 coordinates, vec3 weights) {
    return TEXEL_SPREAD * dot(textureLod(billows, coordinates, 0.0).xyz - 0.5, weights);
}

vec3 inBillows(int size, vec3 offset) {
    return clouds.eyeInBillows[size].xyz + clouds.toBillows[size] * offset;
}

// Returns smooth waves from -1 to 1, with a period of 1.
vec3 undulations(vec3 x) {
    vec3 saw = 2.0 * fract(x) - 1.0;
    return 4.0 * saw * (1.0 - abs(saw));
}

// Returns a shift of the medium billows for a place in the large ones. From orbit, their tiles would show as rows.
vec3 bend(vec3 large) {
    return 0.22 * undulations(3.0 * large.yzx) + 0.1 * undulations(7.0 * large.zxy);
}

float billow(int size, vec3 offset, float footprint) {
    vec3 coordinates = inBillows(size, offset) + (size == MEDIUM ? bend(inBillows(LARGE, offset)) : vec3(0.0));
    return readBillows(coordinates, resolvedOctaves(size, clouds.eyeInBillows[size].w, footprint));
}

vec3 upAt(vec3 offset) {
    return normalize(view.up + offset / (view.radius + view.height));
}

// Returns the place in the layer of an offset from the eye: 0 at the base and 1 at the top.
float layerAt(vec3 offset) {
    float height;
    below(view, offset, height);
    return (height - clouds.base) / clouds.thickness;
}

// Returns the weather's share of the excess of the layer, and of the cirrus.
vec2 weatherAt(vec3 offset) {
    vec4 patterns = textureLod(weather, clouds.drift * upAt(offset), 0.0);
    return clouds.bias + vec2(1.35, 1.0) * vec2(dot(patterns.xy, clouds.seasons), dot(patterns.zw, clouds.seasons));
}

// Returns the part of the excess that varies slowly.
float cloudiness(vec3 offset, float footprint) {
    return weatherAt(offset).x + billow(LARGE, offset, footprint);
}

// Returns what is left of an excess at a place in the layer: the density, once clamped between 0 and 1. Clouds have
// flat bases, and tower where the excess is great.
float condensed(float excess, float layer) {
    const float SHARPNESS = 2.5; // density for each unit of excess
    const float BASE = 14.0, CEILING = 0.88; // cloud ends within 1/BASE of the base, and soon above the ceiling
    return SHARPNESS * (excess - 3.2 * layer * layer - 0.7 * layer - 2.0 * max(1.0 - BASE * layer, 0.0)
        - 30.0 * max(layer - CEILING, 0.0));
}

// Returns the share of the ground that is under cloud, given an excess that lacks the billows finer than a footprint.
float coverage(float excess, float footprint) {
    float missing = 0.03; // their variance
    for (int size = LARGE; size <= SMALL; size++) {
        vec3 resolved = resolvedOctaves(size, clouds.eyeInBillows[size].w, footprint);
        missing += dot(OCTAVES[size], OCTAVES[size]) - dot(resolved, resolved);
    }
    return smoothstep(-2.0, 2.6, (excess - WIDEST_EXCESS) * inversesqrt(missing));
}

// Returns the share of direct sunlight that gets through the layer to an offset from the eye, given its place there.
float cloudShadow(vec3 offset, float layer, float footprint) {
    const float THIN_SHADE = 0.8; // the share of the sunlight that the thinnest cloud stops
    float climb = max(dot(upAt(offset), sun), 0.08);
    offset += sun * (max(WIDEST_LAYER - layer, 0.0) * clouds.thickness / climb);
    float excess = cloudiness(offset, footprint) + billow(MEDIUM, offset, footprint);
    // The sun's width blurs the finest billows.
    excess += 0.6 * billow(SMALL, offset, 3.0 * footprint + 0.03 * clouds.thickness);
    excess += 0.4 * (condensed(0.0, max(layer, WIDEST_LAYER)) - condensed(0.0, WIDEST_LAYER));
    return 1.0 - coverage(excess, footprint) * mix(THIN_SHADE, 1.0, smoothstep(0.3, 1.0, excess));
}
