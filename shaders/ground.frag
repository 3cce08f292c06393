// Shades the pixels that show land or sea. With DRY defined they are known to be land, and with UNDER_SEA the eye
// is below the surface.
#include "land.glsl"
#include "veil.glsl"
#include "water.glsl"

uniform sampler2DArray horizons;

layout(location = 0) out vec4 color;

// The irradiance at a point.
struct Light {
    vec3 direct; // facing the sun
    vec3 sky; // on level ground
    vec3 bounced; // from the land around, per unit of its albedo
};

Light lightAt(Pixel p, float sunShare) {
    vec4 horizon = readCached(horizons, p.cached);

    // The pixel's own height gives a distant shadow a crisp edge, but near an obstacle it would only differ
    // from the cache's coarser one, and shadow itself.
    float height = afloat(p.ground.height), texels = horizon.y / p.cached.texel;
    float clearance = (mix(horizon.w, height, smoothstep(4.0, 16.0, texels)) - horizon.x) / horizon.y;
    float penumbra = 2.0 * SUN_RADIUS + 0.1 / texels;
    float lit = smoothstep(-penumbra, penumbra, clearance + 0.5 * penumbra);
    float open = clamp(1.0 - 1.1 * horizon.z, 0.5, 1.1);

    float altitude = height - air.bottomHeight, sunCosine = dot(p.up, sun);
    vec3 direct = SUN * sunColor(altitude, sunCosine), level = direct * max(sunCosine, 0.0);
    const vec3 STARLIGHT = vec3(3e-4, 4e-4, 7e-4);
    vec3 sky = SUN * skyIrradiance(altitude, sunCosine) * mix(0.7, 1.0, sunShare) + 0.26 * level * (1.0 - sunShare) + STARLIGHT;
    return Light(direct * lit * sunShare, sky * open, level * (0.15 + 0.4 * sunShare) + 0.5 * sky);
}

vec3 shadeLand(Pixel p, Land land, Light light) {
    float facing = max(dot(land.normal, sun), 0.0), seen = max(-dot(land.normal, p.hit.ray), 0.1);
    // Loose, rough ground is brighter toward its limb than Lambert's law says (Lommel and Seeliger).
    float diffuse = mix(facing, 1.3 * facing / (facing + seen + 0.2), 0.4 * land.roughness);
    float skyward = 0.5 + 0.5 * dot(land.normal, p.up);
    // The lower the sun, the more of the sky's light comes from its side.
    float sunSide = exp(0.9 * dot(land.normal, sun - p.up * dot(sun, p.up)));
    vec3 irradiance = light.direct * (land.sunShare * diffuse) + light.sky * skyward * sunSide + light.bounced * (0.8 * land.albedo + vec3(0.05, 0.045, 0.035)) * (1.3 - skyward);
    float gloss = glint(land.normal, p.hit.ray, land.roughness * land.roughness) * (1.0 - land.roughness);
    return land.openness * (land.albedo / PI * irradiance + light.direct * gloss);
}

// Waves darken the shore, leave a film of water that mirrors the sky, and drop lines of wrack at their reach.
vec3 shadeShore(Pixel p, Land land, float grain, Light light) {
    float reach = p.ground.height * (1.0 + 0.3 * p.ground.blend) + 0.004 * grain; // metres up the shore
    float damp = 1.0 - smoothstep(0.3, 0.42, reach), film = 1.0 - smoothstep(0.02, 0.2, reach);
    vec2 tides = (reach - vec2(0.47, 0.8)) / vec2(0.03, 0.07);
    float wrack = smoothstep(1.0, 1.5, 0.45 * grain + dot(exp(-tides * tides), vec2(0.8, 1.0))) / (1.0 + p.footprint);
    land.albedo *= (1.0 - 0.36 * damp - 0.14 * film) * (1.0 - 0.75 * wrack);
    land.roughness *= 1.0 - 0.3 * damp - 0.4 * film;
    vec3 normal = normalize(mix(land.normal, p.up, 0.7)), mirrored = reflect(p.hit.ray, normal);
    return mix(shadeLand(p, land, light), skyToward(mirrored).rgb, (0.15 * damp + 0.75 * film) * fresnel(dot(mirrored, normal)));
}

vec3 waveNormal(Pixel p, vec4 waves) {
    float shelter = 0.3 + 0.7 * smoothstep(0.0, 2.5, -p.ground.height);
    return normalize(p.up - 0.075 * shelter * (waves.xyz - p.up * dot(waves.xyz, p.up)));
}

vec3 shadeSea(Pixel p, Land bed, vec4 waves, Light light) {
    float depth = max(-p.ground.height, 0.0);
    vec3 normal = waveNormal(p, waves), ray = p.hit.ray;
    vec3 irradiance = light.direct * max(dot(p.up, sun), 0.0) + light.sky;
    // Cool seas are murkier than warm ones, and weed darkens the bed in patches below the surf.
    float murk = 0.09 * (1.0 - smoothstep(12.0, 26.0, p.ground.temperature));
    vec3 clear = exp(-(WATER_EXTINCTION + murk) * 2.3 * (depth + 0.001 * p.footprint)); // down, and back up at a slant
    vec3 shallows = mix(WATER_ALBEDO, vec3(0.005, 0.032, 0.046), exp(-depth / 45.0));
    float weed = smoothstep(0.8, 2.5, depth) * smoothstep(-0.25, 0.35, p.ground.blend);
    vec3 body = mix(shallows, bed.albedo * (0.85 - 0.6 * weed), clear) * irradiance / PI;

    // Waves too small to see widen the sun's reflection instead, and tilt the sky's toward the zenith.
    float unseen = mix(0.035, 0.2, smoothstep(-5.0, 5.0, log2(p.footprint))) * (1.0 + 0.2 * p.ground.blend);
    vec3 mirrored = reflect(ray, normal);
    mirrored = normalize(mirrored + p.up * (2.0 * max(-dot(mirrored, p.up), 0.0) + 0.7 * unseen));
    float aloft = smoothstep(0.2, 1.5, view.height / air.gasHeight); // up there, the eye's sky is not the sea's
    vec3 sky = mix(skyToward(mirrored).rgb, light.sky * (1.3 / PI), aloft);
    vec3 water = mix(body, sky, fresnel(max(-dot(normal, ray), 0.0) + 0.7 * unseen)) + light.direct * glint(normal, ray, unseen);

    // Surf rolls in over the shallows. The waterline itself does not move.
    float surf = sin(11.0 * depth + 1.1 * seconds + 5.0 * p.ground.blend) * (1.0 - smoothstep(1.0, 5.0, p.footprint));
    float toShore = depth / max(length(p.ground.slope), 0.02);
    float foam = smoothstep(0.7, 1.3, exp(-toShore / 30.0) * (0.55 + 0.45 * surf + 0.22 * waves.w) + 0.5 * exp(-toShore / 0.8));
    foam *= 1.0 / (1.0 + p.footprint / 6.0);
    float ice = (1.0 - smoothstep(-0.4, 0.4, p.ground.temperature + 2.5 * p.ground.blend - materials[SNOW].high.z + 4.0)) * materials[SNOW].cover;
    return mix(water, materials[SNOW].color * (0.85 + 0.1 * p.ground.blend) * irradiance / PI, max(0.85 * foam, ice));
}

// From below, the sky shows through a round window, outside of which the surface is a mirror.
vec3 shadeSeaFromBelow(Pixel p, vec4 waves) {
    vec3 normal = -waveNormal(p, waves), leaving = refract(p.hit.ray, normal, WATER_INDEX);
    float window = 1.0 - fresnel(-dot(leaving, normal));
    vec3 sunburst = lightOnSea(dot(p.up, sun)) * exp(40.0 * (dot(leaving, sun) - 1.0));
    return mix(waterGlow(reflect(p.hit.ray, normal)), 1.8 * skyToward(window > 0.0 ? leaving : p.up).rgb + sunburst, window);
}

void main() {
    Pixel p = thisPixel();
    Veil veil = veilAt(p.hit.range);
    Light light = lightAt(p, veil.sunShare);
#if defined(DRY)
    vec3 radiance = shadeLand(p, landAt(p, detailAt(p.offset, p.height, p.footprint, false)), light);
#elif defined(UNDER_SEA)
    Detail detail = detailAt(p.offset, p.height, p.footprint, p.hit.seaLevel);
    vec3 dimming = exp(WATER_EXTINCTION * (0.8 * min(p.ground.height, 0.0)));
    light = Light(0.6 * light.direct * dimming, (light.sky + 0.3 * light.direct * max(dot(p.up, sun), 0.0)) * dimming, vec3(0.0));
    vec3 radiance = p.hit.seaLevel ? shadeSeaFromBelow(p, detail.grain) : shadeLand(p, landAt(p, detail), light);
#else
    // The shore is where the terrain's own height is 0, not the mesh's, so it is the same at any level of detail.
    float edge = 0.5 * p.footprint * length(p.ground.slope) + 1e-3;
    float flooded = 1.0 - smoothstep(-edge, edge, p.ground.height);
    Detail detail = detailAt(p.offset, p.height, p.footprint, flooded > 0.5);
    Pixel ashore = p; // the dry part of a pixel that the shore runs through
    ashore.ground.height += flooded < 1.0 ? 2.0 * edge + 0.01 * p.footprint : 0.0;
    Land land = landAt(ashore, detail);
    vec3 radiance = mix(shadeShore(p, land, detail.grain.w, light), shadeSea(p, land, detail.grain, light), flooded);
#endif
    color = veiled(radiance, veil);
}
