// The light of the sun and the sky that reaches a point on or near the ground.
#include "air/air.glsl"
#include "fields/cache.glsl"

uniform sampler2DArray horizons;
uniform sampler2D sunShares; // that formations leave to each pixel

// The irradiance at a point.
struct Light {
    vec3 direct; // facing the sun
    vec3 sky; // on level ground
    vec3 bounced; // from the land around, per unit of its albedo
};

// The share is that of the sunlight which clouds leave.
Light lightAt(Cached cached, vec3 up, float height, float sunShare) {
    const float OCCLUSION = 1.1; // sky lost for each unit of hollowness
    const float CLOUD_GLOW = 0.26; // the share of the sunlight that a cloud stops which comes down as skylight
    vec4 horizon = readCached(horizons, cached);

    // The point's own height gives a distant shadow a crisp edge, but near an obstacle it would only differ
    // from the cache's coarser one, and shadow itself.
    float texels = horizon.y / cached.texel;
    float ownHeight = smoothstep(4.0, 16.0, texels);
#ifdef FORMATION
    // A formation's own shadow map darkens a cave, which has the sun if the ground over it does.
    height = max(height, 2.0 * horizon.w - height);
    ownHeight = max(ownHeight, smoothstep(0.0, 2.0, height - horizon.w));
    horizon.z *= 1.0 - smoothstep(0.0, 2.0, height - horizon.w);
#endif
    float clearance = (mix(horizon.w, height, ownHeight) - horizon.x) / horizon.y;
    float penumbra = 2.0 * SUN_RADIUS + 0.1 / texels;
    float lit = smoothstep(-penumbra, penumbra, clearance + 0.5 * penumbra);
    float open = clamp(1.0 - OCCLUSION * horizon.z, 0.5, 1.1);

    float altitude = height - air.bottomHeight, sunCosine = dot(up, sun);
    vec3 direct = SUN * sunColor(altitude, sunCosine), level = direct * max(sunCosine, 0.0);
    const vec3 STARLIGHT = vec3(3e-4, 4e-4, 7e-4);
    vec3 sky = SUN * skyIrradiance(altitude, sunCosine) * mix(0.7, 1.0, sunShare)
        + CLOUD_GLOW * level * (1.0 - sunShare) + STARLIGHT;
    return Light(direct * lit * sunShare, sky * open, level * (0.15 + 0.4 * sunShare) + 0.5 * sky);
}

// Returns the light that leaves pass on to a point from which they hide a share of the sky. It is more than in nature,
// since an eye in a wood adapts to the shade and the exposure may not.
vec3 underLeaves(Light light, float hidden) {
    const vec3 PASSED = vec3(0.56, 0.6, 0.38);
    return (0.8 * light.bounced + 0.9 * light.sky.ggr) * PASSED * hidden;
}

// Returns how much more of the sky's light a surface gets by facing the sun. The lower that is, the more comes from its
// side.
float sunSide(vec3 normal, vec3 up) {
    return exp(0.9 * dot(normal, sun - up * dot(sun, up)));
}

// Returns the share of the direct light that a surface's albedo sends to the eye, times pi. Loose, rough ground is
// brighter toward its limb than Lambert's law says (Lommel and Seeliger). Blades also glow against the sun.
float roughResponse(vec3 normal, vec3 ray, float roughness, float blades) {
    const float LOOSENESS = 0.4; // the share of Lommel and Seeliger's law, on the roughest ground
    float facing = max(dot(normal, sun), 0.0), seen = max(-dot(normal, ray), 0.1), toward = max(dot(ray, sun), 0.0);
    return mix(facing, 1.3 * facing / (facing + seen + 0.2), LOOSENESS * roughness)
        + 0.15 * blades * toward * toward * min(5.0 * facing, 1.0);
}
