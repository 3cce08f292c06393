// The light that reaches the ground, and what dry land sends on to the eye.
#include "ground/land.glsl"
#include "sea/water.glsl"

uniform sampler2DArray horizons;

// The irradiance at a point.
struct Light {
    vec3 direct; // facing the sun
    vec3 sky; // on level ground
    vec3 bounced; // from the land around, per unit of its albedo
};

Light lightAt(Pixel p, float sunShare) {
    const float OCCLUSION = 1.1; // sky lost for each unit of hollowness
    const float CLOUD_GLOW = 0.26; // the share of the sunlight that a cloud stops which comes down as skylight
    vec4 horizon = readCached(horizons, p.cached);

    // The pixel's own height gives a distant shadow a crisp edge, but near an obstacle it would only differ
    // from the cache's coarser one, and shadow itself.
    float height = afloat(p.ground.height), texels = horizon.y / p.cached.texel;
    float clearance = (mix(horizon.w, height, smoothstep(4.0, 16.0, texels)) - horizon.x) / horizon.y;
    float penumbra = 2.0 * SUN_RADIUS + 0.1 / texels;
    float lit = smoothstep(-penumbra, penumbra, clearance + 0.5 * penumbra);
    float open = clamp(1.0 - OCCLUSION * horizon.z, 0.5, 1.1);

    float altitude = height - air.bottomHeight, sunCosine = dot(p.up, sun);
    vec3 direct = SUN * sunColor(altitude, sunCosine), level = direct * max(sunCosine, 0.0);
    const vec3 STARLIGHT = vec3(3e-4, 4e-4, 7e-4);
    vec3 sky = SUN * skyIrradiance(altitude, sunCosine) * mix(0.7, 1.0, sunShare)
        + CLOUD_GLOW * level * (1.0 - sunShare) + STARLIGHT;
    return Light(direct * lit * sunShare, sky * open, level * (0.15 + 0.4 * sunShare) + 0.5 * sky);
}

vec3 shadeLand(Pixel p, Land land, Light light) {
    const float LOOSENESS = 0.4; // the share of Lommel and Seeliger's law, on the roughest ground
    float facing = max(dot(land.normal, sun), 0.0), seen = max(-dot(land.normal, p.hit.ray), 0.1);
    // Loose, rough ground is brighter toward its limb than Lambert's law says (Lommel and Seeliger).
    float diffuse = mix(facing, 1.3 * facing / (facing + seen + 0.2), LOOSENESS * land.roughness);
    float skyward = 0.5 + 0.5 * dot(land.normal, p.up);
    // The lower the sun, the more of the sky's light comes from its side.
    float sunSide = exp(0.9 * dot(land.normal, sun - p.up * dot(sun, p.up)));
    vec3 around = 0.8 * land.albedo + vec3(0.05, 0.045, 0.035); // the albedo of what it faces
    vec3 irradiance = light.direct * (land.sunShare * diffuse) + light.sky * skyward * sunSide
        + light.bounced * around * (1.3 - skyward);
    float gloss = ggxSpecular(land.normal, p.hit.ray, land.roughness * land.roughness) * (1.0 - land.roughness);
    return land.openness * (land.albedo / PI * irradiance + light.direct * gloss);
}
