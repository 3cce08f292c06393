// The light that dry land sends on to the eye.
#include "ground/daylight.glsl"
#include "ground/land.glsl"
#include "sea/water.glsl"

vec3 shadeLand(Pixel p, Land land, Light light) {
    float diffuse = roughResponse(land.normal, p.hit.ray, land.roughness, land.blades);
    float skyward = 0.5 + 0.5 * dot(land.normal, p.up);
    vec3 around = 0.8 * land.albedo + vec3(0.05, 0.045, 0.035); // the albedo of what it faces
    vec3 ambient = light.sky * skyward * sunSide(land.normal, p.up) + light.bounced * around * (1.3 - skyward);
    vec3 irradiance = light.direct * (land.sunShare * diffuse) + underLeaves(light, land.shade)
        + ambient * (1.0 - land.shade);
    vec3 onLeaves = light.direct * land.leavesLit.x + (light.sky + underLeaves(light, 1.0)) * land.leavesLit.y;
    float gloss = ggxSpecular(land.normal, p.hit.ray, land.roughness * land.roughness)
        * 0.7 * (1.0 - smoothstep(0.3, 0.85, land.roughness));
    vec3 sheen = 0.5 * land.wet * fresnel(-dot(p.up, p.hit.ray)) * light.sky / PI;
    return land.openness * (land.albedo / PI * irradiance + sheen + light.direct * (land.sunShare * gloss))
        + land.leaves / PI * onLeaves;
}
