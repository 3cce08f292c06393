// The surface of rivers and lakes. The mesh is their bed, so a ray that shows it has come through them.
#include "sea/sea.glsl"

// Returns the velocity of the water in m/s, down the slope of its surface.
vec3 currentOf(Pixel p) {
    const float FASTEST = 3.0;
    float slope = length(p.ground.slope);
    float speed = 0.3 * pow(p.inland.discharge, 0.15) + 9.0 * sqrt(slope) * min(p.inland.discharge * 50.0, 1.0);
    return -p.ground.slope * (min(speed, FASTEST) / max(slope, 1e-7));
}

// Returns the slopes and heights of ripples that drift with a current. Two copies take turns to fade and start again,
// so that a bend cannot stretch them far (Vlachos 2010).
vec4 ripplesAt(vec3 offset, vec3 current, float footprint) {
    const float PERIOD = 1.6; // seconds
    const float LONGEST = 6.0; // metres: the cells at which ripples have half their strength
    const vec3 BREEZE = vec3(0.16, -0.2, 0.1); // m/s, which keeps a lake alive
    float level = max(detailLevel(footprint), 1.0);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < rolled(6); i++) {
        float here = floor(level) + float(i >> 1), phase = fract(seconds / PERIOD + 0.5 * float(i & 1) + 0.3 * here);
        vec4 texel = readDetail(grainVolume, offset - (current + BREEZE) * (PERIOD * (phase - 0.5)), here,
            vec3(0.37 * float(i & 1)));
        sum += texel * (sin(PI * phase) * levelWeight(level, i >> 1, 3) / (1.0 + cellSize(here) / LONGEST));
    }
    return 0.7 * sum;
}

Shine shadeInland(Pixel p, Land bed, Light light) {
    const vec3 CLEAR_ALBEDO = vec3(0.004, 0.016, 0.02), SILTY_ALBEDO = vec3(0.055, 0.052, 0.026);
    const vec2 MURK = vec2(0.25, 2.0); // extinction per metre that clear and silty water add
    const vec2 RAPIDS = vec2(0.012, 0.25); // the slopes over which a stream turns white
    const float BANKS = 0.12; // without mirror.frag, the sine up to which a stream mirrors its banks, not the sky
    const float LAKE_DEPTH = 20.0; // metres, where a lake is too far off to have its own
    float discharge = p.inland.discharge, river = smoothstep(0.0, 0.003, discharge);
    // A pixel that is not all water has the slope of the banks, and the depth of a point.
    float whole = smoothstep(0.85, 1.0, p.inland.cover), slope = length(p.ground.slope) * whole * river;
    float depth = mix(p.inland.depth, mix(LAKE_DEPTH, 0.6 * pow(discharge, 0.3), river),
        smoothstep(0.5, 4.0, p.footprint / mix(500.0, 3.0 * sqrt(discharge), river)));

    // The ray meets the surface before the bed.
    vec3 ray = p.hit.ray;
    float steepness = max(-dot(ray, p.up - p.ground.slope * whole), 0.01);
    float range = max(p.hit.range - max(p.ground.height - p.height, 0.0) * whole / steepness, 0.05 * p.hit.range);
    float footprint = range * pixelAngle() * min(inversesqrt(2.0 * steepness + 0.1) + 0.3, 3.0);
    vec4 ripples = ripplesAt(ray * range, currentOf(p) * whole, footprint);
    float rough = smoothstep(0.0, 1.0, sqrt(max(slope - RAPIDS.x, 0.0) / RAPIDS.y));
    vec3 normal = normalize(p.up - p.ground.slope * whole
        - mix(0.022, 0.2, rough) * (ripples.xyz - p.up * dot(ripples.xyz, p.up)));

    // Great rivers and warm ones carry silt. It settles in lakes, and toward the sea.
    float silt = river * smoothstep(0.0, 1.0, p.ground.height)
        * smoothstep(2.0, 13.0, log2(1.0 + discharge) + 0.15 * p.ground.temperature);
    vec3 irradiance = light.direct * max(dot(p.up, sun), 0.0) + light.sky;
    vec3 clear = exp(-(WATER_EXTINCTION + mix(MURK.x, MURK.y, silt) * vec3(0.8, 0.9, 1.3)) * (2.3 * depth));
    vec3 body = mix(mix(CLEAR_ALBEDO, SILTY_ALBEDO, silt), 0.55 * bed.albedo, clear) * irradiance / PI;

    float unseen = mix(0.015, 0.07, smoothstep(-4.0, 5.0, log2(footprint))) + 0.15 * rough;
    vec3 mirrored = skyward(reflect(ray, normal), p.up, unseen);
    float banks = BANKS * mix(0.2, 1.0, river) / (1.0 + 0.03 * sqrt(discharge));
    vec3 around = mix(0.05 * irradiance / PI * vec3(0.8, 1.0, 0.7), skyOver(mirrored, light),
        LOW_QUALITY == 1 ? smoothstep(0.3 * banks, 2.0 * banks, dot(mirrored, p.up)) : 1.0);
    float reflectance = fresnel(max(-dot(normal, ray), 0.0) + 0.7 * unseen);
    vec3 water = mix(body, around, reflectance) + light.direct * ggxSpecular(normal, ray, unseen);

    float foam = smoothstep(0.6, 1.3, 1.1 * rough + 0.3 * ripples.w * min(4.0 * rough, 1.0));
    // Running water stays open in a harder frost.
    float white = max(0.7 * foam, frozen(p, 3.0 * river + 6.0 * rough - 2.0));
    return Shine(mix(water, iceColor(p) * irradiance / PI, white), mirrored * range, reflectance * (1.0 - white));
}
