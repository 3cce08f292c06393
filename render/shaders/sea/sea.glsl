// The surface of the sea, from above and from below, and its shore.
#include "ground/light.glsl"

// What a surface of water sends to the eye.
struct Shine {
    vec3 light;
    vec3 mirrored; // the direction that it mirrors, times its metres from the eye
    float reflectance; // of the sky in that direction
};

// Rivers and lakes darken their banks. Waves darken the shore, leave a film of water that mirrors the sky,
// and drop lines of wrack at their reach.
vec3 shadeShore(Pixel p, Land land, float grain, Light light) {
    const vec2 DAMP_UP_TO = vec2(0.3, 0.42), FILM_UP_TO = vec2(0.02, 0.2); // the heights in metres over which each ends
    const vec2 WRACK_HEIGHTS = vec2(0.47, 0.8), WRACK_WIDTHS = vec2(0.03, 0.07); // metres, of its two lines
    const float DAMP_DARKENING = 0.36, FILM_DARKENING = 0.14, WRACK_DARKENING = 0.75;
    float reach = p.ground.height * (1.0 + 0.3 * p.ground.blend) + 0.004 * grain; // metres up the shore
    float banks = p.inland.damp + 0.08 * grain * min(p.inland.damp, 0.3);
    float damp = max(1.0 - smoothstep(DAMP_UP_TO.x, DAMP_UP_TO.y, reach), smoothstep(0.15, 0.7, banks));
    float film = 1.0 - smoothstep(FILM_UP_TO.x, FILM_UP_TO.y, reach);
    vec2 tides = (reach - WRACK_HEIGHTS) / WRACK_WIDTHS;
    float wrack = smoothstep(1.0, 1.5, 0.45 * grain + dot(exp(-tides * tides), vec2(0.8, 1.0))) / (1.0 + p.footprint);
    land.albedo *= (1.0 - DAMP_DARKENING * damp - FILM_DARKENING * film) * (1.0 - WRACK_DARKENING * wrack);
    land.roughness *= 1.0 - 0.3 * damp - 0.4 * film;
    vec3 normal = normalize(mix(land.normal, p.up, 0.7)), mirrored = reflect(p.hit.ray, normal);
    return mix(shadeLand(p, land, light), skyToward(mirrored).rgb,
        (0.15 * damp + 0.75 * film) * fresnel(dot(mirrored, normal)));
}

vec3 waveNormal(Pixel p, vec4 waves) {
    const float STEEPNESS = 0.075; // the typical slope of waves in open water
    const float OPEN_DEPTH = 2.5; // metres; shallower water is calmer
    float shelter = 0.3 + 0.7 * smoothstep(0.0, OPEN_DEPTH, waterLevel - p.ground.height);
    return normalize(p.up - STEEPNESS * shelter * (waves.xyz - p.up * dot(waves.xyz, p.up)));
}

// Turns a mirrored ray out of the water, and farther up by the slopes of waves that are too small to see.
vec3 skyward(vec3 mirrored, vec3 up, float unseen) {
    return normalize(mirrored + up * (2.0 * max(-dot(mirrored, up), 0.0) + 0.7 * unseen));
}

// Returns how far the eye is too high for its own sky to be the one that water mirrors, from 0 to 1.
float aloof() {
    return smoothstep(0.2, 1.5, view.height / air.gasHeight);
}

vec3 skyOver(vec3 mirrored, Light light) {
    return mix(skyToward(mirrored).rgb, light.sky * (1.3 / PI), aloof());
}

// Returns the share of ice on water that freezes some °C below the warm end of snow's band.
float frozen(Pixel p, float below) {
    return (1.0 - smoothstep(-0.4, 0.4, p.ground.temperature + 2.5 * p.ground.blend - materials[SNOW].high.z + below))
        * materials[SNOW].cover;
}

// Returns the share of pack ice that is floes, not the leads between them. Those widen toward the open sea.
float floes(Pixel p, float closed) {
    const float FINEST_LEVEL = 6.0; // its cells are 64 m wide
    float share = 1.0, width = max(0.03 + 0.09 * p.ground.blend, 0.0) + 2.0 * (1.0 - closed) * (1.0 - closed);
    for (int i = 0; i < rolled(LOW_QUALITY == 1 ? 0 : 3); i++) {
        float level = FINEST_LEVEL + 2.0 * float(i), blur = 1.5 * p.footprint / cellSize(level) + 0.01;
        // A lead runs along a contour of the noise. It keeps its area when it is narrower than a pixel.
        vec4 noise = readDetail(grainVolume, p.offset, level, vec3(0.0));
        float across = abs(noise.w + 0.25 * noise.x), wide = width * max(1.0 + 0.8 * noise.y, 0.0);
        share *= 1.0 - wide / (wide + blur) * (1.0 - smoothstep(0.7, 1.3, across / (wide + blur)));
    }
    return share;
}

vec3 iceColor(Pixel p) {
    return snowDimming() * materials[SNOW].color * (0.85 + 0.1 * p.ground.blend);
}

Shine shadeSea(Pixel p, Land bed, vec4 waves, Light light) {
    const float MURK = 0.09; // extinction per metre, added in cool seas
    const vec2 CLEARING = vec2(12.0, 26.0); // °C over which that ends
    const vec3 SHALLOW_ALBEDO = vec3(0.005, 0.032, 0.046);
    const float SHALLOW_DEPTH = 45.0; // metres over which it fades by a factor e
    const vec2 UNSEEN_SLOPES = vec2(0.035, 0.2); // of the waves within a pixel, near and far
    const float SURF_PER_METRE = 11.0, SURF_PER_SECOND = 1.1; // radians of its phase, by depth and by time
    const float SURF_WIDTH = 30.0, SWASH_WIDTH = 0.8; // metres from the shore
    const float FREEZING = 4.0; // °C below the warm end of snow's band
    float depth = max(-p.ground.height, 0.0);
    vec3 normal = waveNormal(p, waves), ray = p.hit.ray;
    vec3 irradiance = light.direct * max(dot(p.up, sun), 0.0) + light.sky;
    // Cool seas are murkier than warm ones, and weed darkens the bed in patches below the surf.
    float murk = MURK * (1.0 - smoothstep(CLEARING.x, CLEARING.y, p.ground.temperature));
    vec3 clear = exp(-(WATER_EXTINCTION + murk) * 2.3 * (depth + 0.001 * p.footprint)); // down, and back up at a slant
    vec3 shallows = mix(WATER_ALBEDO, SHALLOW_ALBEDO, exp(-depth / SHALLOW_DEPTH));
    float weed = smoothstep(0.8, 2.5, depth) * smoothstep(-0.25, 0.35, p.ground.blend);
    vec3 body = mix(shallows, bed.albedo * (0.85 - 0.6 * weed), clear) * irradiance / PI;

    // Waves too small to see widen the sun's reflection instead, and tilt the sky's toward the zenith.
    float unseen = mix(UNSEEN_SLOPES.x, UNSEEN_SLOPES.y, smoothstep(-5.0, 5.0, log2(p.footprint)))
        * (1.0 + 0.2 * p.ground.blend);
    vec3 mirrored = skyward(reflect(ray, normal), p.up, unseen);
    float reflectance = fresnel(max(-dot(normal, ray), 0.0) + 0.7 * unseen);
    vec3 water = mix(body, skyOver(mirrored, light), reflectance) + light.direct * ggxSpecular(normal, ray, unseen);

    // Surf rolls in over the shallows. The waterline itself does not move.
    float surf = sin(SURF_PER_METRE * depth + SURF_PER_SECOND * seconds + 5.0 * p.ground.blend)
        * (1.0 - smoothstep(1.0, 5.0, p.footprint));
    float toShore = depth / max(length(p.ground.slope), 0.02);
    float foam = smoothstep(0.7, 1.3,
        exp(-toShore / SURF_WIDTH) * (0.55 + 0.45 * surf + 0.22 * waves.w) + 0.5 * exp(-toShore / SWASH_WIDTH));
    foam *= 1.0 / (1.0 + p.footprint / 6.0);
    float white = max(0.85 * foam, frozen(p, FREEZING) * floes(p, 0.5 + 0.5 * frozen(p, FREEZING + 3.0)));
    return Shine(mix(water, iceColor(p) * irradiance / PI, white), mirrored * p.hit.range, reflectance * (1.0 - white));
}

// From below, the sky shows through a round window, outside of which the surface is a mirror.
vec3 shadeSeaFromBelow(Pixel p, vec4 waves) {
    vec3 normal = -waveNormal(p, waves), leaving = refract(p.hit.ray, normal, WATER_INDEX);
    float window = 1.0 - fresnel(-dot(leaving, normal));
    vec3 sunburst = lightOnSea(dot(p.up, sun)) * exp(40.0 * (dot(leaving, sun) - 1.0));
    return mix(waterGlow(reflect(p.hit.ray, normal)),
        1.8 * skyToward(window > 0.0 ? leaving : p.up).rgb + sunburst, window);
}
