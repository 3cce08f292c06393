// The light that dry land sends on to the eye.
#include "ground/daylight.glsl"
#include "ground/land.glsl"
#include "sea/water.glsl"

vec3 shadeLand(Pixel p, Land land, Light light) {
    const float LOOSENESS = 0.4; // the share of Lommel and Seeliger's law, on the roughest ground
    float facing = max(dot(land.normal, sun), 0.0), seen = max(-dot(land.normal, p.hit.ray), 0.1);
    // Loose, rough ground is brighter toward its limb than Lambert's law says (Lommel and Seeliger).
    float diffuse = mix(facing, 1.3 * facing / (facing + seen + 0.2), LOOSENESS * land.roughness);
    float skyward = 0.5 + 0.5 * dot(land.normal, p.up);
    // The lower the sun, the more of the sky's light comes from its side.
    float sunSide = exp(0.9 * dot(land.normal, sun - p.up * dot(sun, p.up)));
    vec3 around = 0.8 * land.albedo + vec3(0.05, 0.045, 0.035); // the albedo of what it faces
    vec3 irradiance = light.direct * (land.sunShare * diffuse) + underLeaves(light, land.shade)
        + (light.sky * skyward * sunSide + light.bounced * around * (1.3 - skyward)) * (1.0 - land.shade);
    float gloss = ggxSpecular(land.normal, p.hit.ray, land.roughness * land.roughness) * (1.0 - land.roughness);
    return land.openness * (land.albedo / PI * irradiance + light.direct * (land.sunShare * gloss))
        + land.leaves / PI * (light.direct * land.leavesLit.x + light.sky * land.leavesLit.y);
}
