// Where there is cloud. The weather, which drifts, and the climate, which stays, give the air a humidity and say what
// form its clouds take. Their excess of water follows from that, plus billows at three sizes, whose ratios and axes
// have nothing in common, so the sum never repeats. The counterpart of render.cloudBlock.
#include "air/air.glsl"
#include "clouds/climate.glsl"
#include "clouds/instability.glsl"
#include "frame/frame.glsl"

const int LARGE = 0, MEDIUM = 1, SMALL = 2, WISPS = 3, FIBRES = 4; // the last two are of cirrus

layout(std140) uniform Clouds {
    mat3 drift; // from the planet's axes to those that turn with the wind
    mat3 toBillows[5]; // from metres to texture coordinates
    vec4 eyeInBillows[5]; // and the size of the largest cells in metres
    vec3 sunInBillows[5]; // a thickness toward the sun; found by a shader, it would take up registers
    vec2 seasons; // weights of the two patterns of the weather map
    float bias, shelteredBias; // added to the humidity, to set the cover; the second around the named places
    float base; // height
    float thickness;
    float synoptic; // 1, or down to 0 on a planet so small that a front would be narrower than a cloud
    float plainBias; // the mean excess there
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

// Returns the humidity and the instability of the air that has drifted to a direction.
vec2 airMassAt(vec3 drifted) {
    vec4 patterns = textureLod(weather, drifted, 0.0);
    return vec2(dot(patterns.xy, clouds.seasons), dot(patterns.zw, clouds.seasons));
}

// Returns a line from 0 at one value to 1 at another, which may be less, and level beyond them.
float ramp(float from, float to, float x) {
    return clamp((x - from) * (1.0 / (to - from)), 0.0, 1.0);
}

// Returns the excess that a humidity brings. Over a range of humidities there is scattered cumulus. Below that the sky
// soon clears, and above it closes.
float excessOf(float humidity) {
    const vec2 SCATTERED = vec2(-0.05, 0.28);
    const float MOST = 6.5; // that closing adds: more would press all the tops flat against the ceiling
    float closing = 4.5 * max(humidity - SCATTERED.y, 0.0);
    return -0.9 + 1.1 * min(humidity, SCATTERED.y) + 4.2 * min(humidity - SCATTERED.x, 0.0)
        + MOST * closing / (MOST + closing);
}

// The form that the clouds of a region take. It changes little within a few kilometres.
struct Regime {
    float excess; // but for the patterns, of which the next three are the weights
    float heaps, foam, streets;
    float lumpiness; // the weight of the medium billows: 1 in cumulus, and less in sheets
    float humidity; // of the air mass alone
    float meander; // metres by which the wind has moved the streets south
    vec3 shift; // of the large billows, in tiles
};

Regime regimeAt(vec3 offset) {
    vec3 up = upAt(offset), drifted = clouds.drift * up;
    vec2 mass = airMassAt(drifted);
    Climate ground = climateAt(up);
    // A hurricane that drifts off warm sea dies.
    float humidity = mass.x + ground.humidity + mix(clouds.bias, clouds.shelteredBias, ground.sheltered)
        - 2.0 * ramp(FRONTAL - 0.1, HURRICANE, mass.y) * ramp(0.6, 0.1, ground.sea * ground.tropical);

    // The share of each form. Cells need the even warmth of the sea beneath them.
    float frontal = ramp(FAIR - 0.1, FRONTAL, mass.y) * clouds.synoptic;
    float marine = ramp(0.4, 0.9, ground.sea) * clouds.synoptic, humid = ramp(-0.55, -0.15, humidity);
    float open = marine * ramp(ROLLING + 0.15, SHOWERY - 0.2, mass.y) * ramp(0.9, 0.5, humidity);
    float closed = marine * (1.0 - open) * ramp(FAIR - 0.2, FAIR + 0.2, mass.y) * ramp(0.6, 0.1, ground.tropical)
        * ramp(0.3, 0.65, humidity) * ramp(2.0, 1.1, humidity);
    float streets = ramp(0.0, ROLLING - 0.1, mass.y) * (1.0 - open) * ramp(0.6, 0.3, humidity) * clouds.synoptic;
    // Cumulus gathers into larger heaps as the air grows humid, most of all in the tropics, until they merge.
    float towering = 1.0 + (0.3 + 0.6 * ground.tropical) * ramp(0.05, 0.4, humidity)
        - 0.6 * ramp(0.6, 1.3, humidity);

    Regime regime;
    float excess = mix(clouds.plainBias + 0.7 * mass.x + 0.5 * ground.humidity, excessOf(humidity), clouds.synoptic);
    regime.excess = mix(excess, 0.75 + 0.25 * excess, closed) + humid * (0.3 * open - 0.15 * streets);
    regime.heaps = towering * (1.0 - max(0.7 * frontal, 0.5 * max(closed, max(open, streets))));
    // Closed cells are cloud within the walls of the foam, and open cells are cloud along them.
    regime.foam = closed * (0.65 + 0.3 * min(mass.y, 0.3)) - 0.95 * humid * open;
    regime.streets = 0.5 * humid * streets;
    regime.lumpiness = 1.0 - max(max(0.62 * frontal, 0.45 * closed), 0.2 * streets);
    regime.humidity = mass.x;
    vec3 meanders = undulations(drifted * vec3(2.3, 3.1, 0.0));
    regime.meander = view.radius * (0.03 * (meanders.x + meanders.y) + 0.003 * mass.y);
    // The air mass shifts the large billows, which hides their tiles and draws them out along fronts.
    vec3 waves = undulations(0.1545 * view.radius / clouds.eyeInBillows[LARGE].w * drifted.yzx);
    regime.shift = clouds.synoptic * ramp(0.6, 0.0, ground.sheltered)
        * (vec3(0.06, 0.04, 0.3) * mass.xxy + 0.07 * waves);
    return regime;
}

// Returns the part of the excess that varies slowly, at an offset from the eye within a regime.
float cloudiness(Regime regime, vec3 offset, float footprint) {
    const float STREET_SPACING = 3.0; // thicknesses, at the equator
    float cell = clouds.eyeInBillows[LARGE].w, rows = 1.0 / (STREET_SPACING * clouds.thickness);
    vec4 large = TEXEL_SPREAD * (textureLod(billows, inBillows(LARGE, offset) + regime.shift, 0.0) - 0.5);
    float north = view.up.z * (view.radius + view.height) + offset.z + regime.meander;
    float rolls = undulations(vec3(north * rows + 0.45 * large.x)).x;
    return regime.excess + regime.heaps * dot(large.xyz, resolvedOctaves(LARGE, cell, footprint))
        + regime.foam * large.w * (0.85 + 0.3 * large.x) * clamp(1.4 - 4.0 * (footprint / cell), 0.0, 1.0)
        + regime.streets * rolls * max(0.45 + 0.55 * large.y, 0.0) * clamp(1.6 - 3.5 * footprint * rows, 0.0, 1.0);
}

float cloudiness(vec3 offset, float footprint) {
    return cloudiness(regimeAt(offset), offset, footprint);
}

// The same with the medium billows.
float lumpyCloudiness(Regime regime, vec3 offset, float footprint) {
    return cloudiness(regime, offset, footprint) + regime.lumpiness * billow(MEDIUM, offset, footprint);
}

// Returns the excess of the cirrus, but for its billows. It lies over fronts and storms, and ahead of them.
float cirrusAt(vec3 offset) {
    vec3 up = upAt(offset);
    vec2 mass = airMassAt(clouds.drift * up);
    return 0.85 * min(mass.x + climateAt(up).humidity + clouds.bias, 1.2)
        - 2.4 * mix(FAIR, max(mass.y, FRONTAL), clouds.synoptic) - 1.2;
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
    // Their variance. From far enough away, that of the weather map within a pixel adds to it.
    float missing = 0.03 + clouds.synoptic * ramp(0.002, 0.007, footprint / view.radius);
    for (int size = LARGE; size <= SMALL; size++) {
        vec3 resolved = resolvedOctaves(size, clouds.eyeInBillows[size].w, footprint);
        missing += dot(OCTAVES[size], OCTAVES[size]) - dot(resolved, resolved);
    }
    return smoothstep(-2.0, 2.6, (excess - WIDEST_EXCESS) * inversesqrt(missing));
}

// The same for clouds of some lumpiness.
float coverage(float excess, float lumpiness, float footprint) {
    return coverage(WIDEST_EXCESS + (excess - WIDEST_EXCESS) / (0.3 + 0.7 * lumpiness), footprint);
}

// Returns the share of direct sunlight that gets through the layer to an offset from the eye, given its place there.
float cloudShadow(vec3 offset, float layer, float footprint) {
    const float THIN_SHADE = 0.8; // the share of the sunlight that the thinnest cloud stops
    float climb = max(dot(upAt(offset), sun), 0.08);
    offset += sun * (max(WIDEST_LAYER - layer, 0.0) * clouds.thickness / climb);
    Regime above = regimeAt(offset);
    // The sun's width blurs the finest billows.
    float excess = lumpyCloudiness(above, offset, footprint)
        + 0.6 * billow(SMALL, offset, 3.0 * footprint + 0.03 * clouds.thickness);
    excess += 0.4 * (condensed(0.0, max(layer, WIDEST_LAYER)) - condensed(0.0, WIDEST_LAYER));
    return 1.0 - coverage(excess, above.lumpiness, footprint) * mix(THIN_SHADE, 1.0, smoothstep(0.3, 1.0, excess));
}
