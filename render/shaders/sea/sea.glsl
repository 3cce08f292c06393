// The surface of the sea, from above and from below, and its shore.
#include "ground/light.glsl"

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
    vec3 water = mix(body, sky, fresnel(max(-dot(normal, ray), 0.0) + 0.7 * unseen)) + light.direct * ggxSpecular(normal, ray, unseen);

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
