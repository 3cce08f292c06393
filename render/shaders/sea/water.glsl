// The sea's water, from above and from within.
#include "air/sky.glsl"

const vec3 WATER_EXTINCTION = vec3(0.38, 0.075, 0.055); // per metre
const vec3 WATER_ALBEDO = vec3(0.002, 0.011, 0.03); // of water too deep to see through
const float WATER_INDEX = 1.333;

// Returns the irradiance on the sea from sun and sky together.
vec3 lightOnSea(float sunCosine) {
    return SUN * (sunlight(0.0, sunCosine) * max(sunCosine, 0.0) + skyIrradiance(0.0, sunCosine));
}

// Returns the light of endless water along a ray from an eye under the sea. It is brightest looking up.
vec3 waterGlow(vec3 ray) {
    const vec3 GLOW = vec3(0.004, 0.034, 0.06); // radiance of level rays, for each unit of irradiance
    vec3 light = lightOnSea(dot(view.up, sun)) * exp(WATER_EXTINCTION * (0.6 * min(view.height - waterLevel, 0.0)));
    return light * GLOW * exp(1.3 * dot(ray, view.up));
}

float fresnel(float cosine) {
    const float HEAD_ON = 0.02; // water's reflectance, in Schlick's approximation
    float rest = 1.0 - clamp(cosine, 0.0, 1.0);
    return HEAD_ON + (1.0 - HEAD_ON) * rest * rest * rest * rest * rest;
}

// Returns the share of the sun's irradiance that a rough surface sends to the eye, per steradian: the GGX
// distribution with Kelemen's visibility. The width is about the surface's typical slope.
float ggxSpecular(vec3 normal, vec3 ray, float width) {
    vec3 halfway = sun - ray;
    float halfway2 = max(dot(halfway, halfway), 0.02), facing = dot(normal, halfway);
    float spread = mix(1.0, width * width, min(facing * facing / halfway2, 1.0));
    return width * width / (PI * spread * spread) * fresnel(0.5 * sqrt(halfway2)) / halfway2
        * max(dot(normal, sun), 0.0);
}
