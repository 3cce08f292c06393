// One layer of volumetric cloud. Its density is the planet's weather map plus billows at three sizes, whose ratios
// and axes have nothing in common, so the sum never repeats. The twin of render.cloudBlock.
#include "air.glsl"
#include "frame.glsl"

layout(std140) uniform Clouds {
    mat3 drift; // from the planet's axes to those that turn with the wind
    mat3 toBillows[3]; // from metres to texture coordinates, the largest size first
    vec4 eyeInBillows[3];
    vec2 seasons; // weights of the two patterns of the weather map
    float bias; // sets the cover
    float base; // height
    float thickness;
} clouds;

uniform samplerCube weather;
uniform sampler3D billows;

const float CLOUD_DEPTH = 26.0; // optical, straight through the layer at full density
const vec3 BILLOW_SIZES = vec3(14.0, 1.6, 0.21); // of their largest cells, in thicknesses

// Has a mean of 0 and a standard deviation of 1, until it fades for being too fine.
float billow(int size, vec3 offset, float footprint) {
    float resolved = clamp(1.5 - (size == 0 ? 7.0 : 3.0) * footprint / (BILLOW_SIZES[size] * clouds.thickness), 0.0, 1.0);
    return (textureLod(billows, clouds.eyeInBillows[size].xyz + clouds.toBillows[size] * offset, 0.0).r - 0.5) * 6.4 * resolved;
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

// Returns the part of the density that varies slowly. Where it is 0, clouds fill half of the sky.
float cloudiness(vec3 offset, float footprint) {
    float broad = dot(textureLod(weather, clouds.drift * upAt(offset), 0.0).xy - 0.5, clouds.seasons) * 8.0;
    return clouds.bias + 1.1 * broad + 0.7 * billow(0, offset, footprint);
}

// Returns the density from 0 to 1. Clouds have flat bases, and tower where the excess is great. Where their
// billows are too fine to see, a thin veil stands in for broken cover.
float cloudDensity(float excess, float layer, float footprint) {
    float unresolved = smoothstep(0.1, 1.0, footprint / clouds.thickness);
    excess -= 2.6 * layer * layer + 0.7 * layer + 2.0 * max(1.0 - 14.0 * layer, 0.0) + 30.0 * max(layer - 0.88, 0.0);
    float veil = clamp((excess + 1.0) / 6.0, 0.0, 1.0);
    return mix(clamp(2.0 * excess, 0.0, 1.0), veil * veil, unresolved) * step(0.0, layer);
}

// Returns the share of direct sunlight that gets through the layer to an offset from the eye.
float cloudShadow(vec3 offset, float footprint) {
    const float CROSSING = 0.2; // the place in the layer at which clouds are widest
    float layer = layerAt(offset), climb = max(dot(upAt(offset), sun), 0.08);
    offset += sun * (max(CROSSING - layer, 0.0) * clouds.thickness / climb);
    float excess = cloudiness(offset, footprint) + 0.8 * billow(1, offset, footprint) + 0.15 * billow(2, offset, footprint);
    float above = cloudDensity(excess, max(layer, CROSSING), footprint);
    return exp(-0.25 * CLOUD_DEPTH * above * (0.25 + 0.75 * above));
}

float henyeyGreenstein(float cosine, float g) {
    float spike = inversesqrt(1.0 + g * g - 2.0 * g * cosine);
    return (1.0 - g * g) * spike * spike * spike / FOUR_PI;
}

// Returns the stretch of a ray that lies in the layer. One that dips below and comes back has only its first.
vec2 cloudStretch(vec3 ray, float range) {
    vec2 lower = crossSphere(ray, clouds.base), upper = crossSphere(ray, clouds.base + clouds.thickness);
    bool beneath = view.height < clouds.base;
    float start = beneath ? lower.y : max(upper.x, 0.0);
    float end = !beneath && lower.x > 0.0 ? lower.x : upper.y;
    return vec2(start, max(min(end, range), start));
}

struct Cloud {
    vec3 light;
    float through;
    float range; // to where most of the light comes from
};

// Marches in CLOUD_LEGS legs of four steps, which grow with the distance. What varies slowly is looked up once a leg.
Cloud marchClouds(vec3 ray, float range, float angle, float jitter) {
    vec2 stretch = cloudStretch(ray, range);
    float near = stretch.x + clouds.thickness;
    int legs = int(clamp(ceil(float(CLOUD_LEGS) * (stretch.y - stretch.x) / (2.5 * clouds.thickness)), 1.0, float(CLOUD_LEGS)));
    float growth = log(1.0 + (stretch.y - stretch.x) / near) / float(4 * legs);
    float turn = dot(ray, sun), phase = 0.6 * henyeyGreenstein(turn, 0.65) + 0.4 * henyeyGreenstein(turn, -0.15);

    Cloud cloud = Cloud(vec3(0.0), 1.0, 0.0);
    float before = cloudiness(ray * stretch.x, stretch.x * angle);
    int leg = 0;
    do {
        float end = near * exp(growth * float(4 * leg + 4)) - clouds.thickness;
        float after = cloudiness(ray * end, end * angle);
        float altitude = clouds.base + 0.5 * clouds.thickness - air.bottomHeight, sunCosine = dot(upAt(ray * end), sun);
        vec3 direct = SUN * sunlight(altitude, sunCosine), ambient = SUN * skyIrradiance(altitude, sunCosine) / PI;
        int steps = max(before, after) > -2.2 ? 4 : 1, i = 0;
        do {
            float place = float(i) + jitter, t = near * exp(growth * (float(4 * leg) + place)) - clouds.thickness;
            float metres = (t + clouds.thickness) * growth, footprint = max(t * angle, 0.15 * metres);
            vec3 at = ray * t;
            float layer = layerAt(at), broad = mix(before, after, 0.25 * place), fine = 0.24 * billow(2, at, footprint);
            float density = cloudDensity(broad + 0.8 * billow(1, at, footprint) + fine, layer, footprint);

            // One look toward the sun, and the excess there, stand for all the cloud on the way.
            const float LOOK = 0.13;
            float sunward = broad + 0.8 * billow(1, at + sun * (LOOK * clouds.thickness), footprint) + 0.3 * fine;
            float sunLayer = layer + LOOK * sunCosine;
            float shade = CLOUD_DEPTH * (0.02 * density + LOOK * cloudDensity(sunward, sunLayer, footprint)
                + 0.3 * cloudDensity(sunward - 0.4, sunLayer + 0.3 * max(sunCosine, 0.1), footprint));
            float scattered = mix(0.07, 0.19, clamp(1.3 * sunCosine, 0.0, 1.0)) / (1.0 + 0.62 * shade);
            vec3 light = direct * (phase * exp(-shade) + scattered) + ambient * mix(0.8, 1.0, layer);

            float stopped = cloud.through * (1.0 - exp(-CLOUD_DEPTH * density * metres / clouds.thickness));
            cloud = Cloud(cloud.light + light * stopped, cloud.through - stopped, cloud.range + t * stopped);
        } while (++i < steps);
        before = after;
    } while (++leg < legs && cloud.through > 0.01);
    float stopped = 1.0 - cloud.through, opaque = min(stopped / 0.99, 1.0); // the rest would let the sun's disc through
    return Cloud(cloud.light, 1.0 - opaque, cloud.range / max(stopped, 1e-6));
}
