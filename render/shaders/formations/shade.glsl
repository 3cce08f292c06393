// How ground.frag shades a formation: as terrain of its slope, so that the two share their materials and have no seam.
#include "fields/pixel.glsl"

uniform float lamp; // 1 if one is carried

// Turns the terrain under or over a pixel into the formation's own surface.
Pixel onOutcrop(Pixel p) {
    const float STEEPEST = 6.0; // the gradient that stands for walls and ceilings
    const float TURF = 0.65; // the share of level rock that the climate's own materials cover
    const vec2 CAVE_CLIMATE = vec2(8.0, 0.1); // a temperature and a moisture at which nothing grows, and no snow lies
    Outcrop o = outcropAt(ivec2(gl_FragCoord.xy));
    float upward = dot(o.normal, p.up), sheltered = o.own * (1.0 - smoothstep(0.25, 0.6, o.openness));
    vec3 aside = o.normal - p.up * upward + 1e-4 * view.rotation[0];
    vec3 slope = -normalize(aside) * min(length(aside) / max(upward, 1e-3), STEEPEST);
    p.ground.slope = mix(p.ground.slope, slope, o.own), p.broadSlope = mix(p.broadSlope, slope, o.own);
    p.ground.stone = mix(p.ground.stone, 1.0 - TURF * smoothstep(0.8, 0.95, upward), o.own);
    p.ground.temperature = mix(p.ground.temperature, CAVE_CLIMATE.x, sheltered);
    p.ground.moisture = mix(p.ground.moisture, CAVE_CLIMATE.y, sheltered);
    // These vary along the ground alone, and would streak a wall.
    p.ground.sand *= 1.0 - o.own, p.prominence *= 1.0 - o.own, p.inland.salt *= 1.0 - o.own;
    p.ground.blend *= 1.0 - 0.7 * o.own, p.ground.ridges *= 1.0 - o.own;
    p.ground.height = mix(p.ground.height, p.height, o.own);
    p.outcrop = o;
    return p;
}

// Returns the share of its albedo that rock keeps where waves wet it.
float tideMark(Pixel p, float grain) {
    const vec2 WET_UP_TO = vec2(0.8, 2.2); // metres
    return hasSea() ? 1.0 - 0.55 * p.outcrop.own * (1.0 - smoothstep(WET_UP_TO.x, WET_UP_TO.y, p.height + 0.25 * grain))
        : 1.0;
}

// Returns the irradiance from a lamp at the eye. It is dimmed by daylight, so it ends before the terrain begins.
vec3 lamplight(Pixel p, vec3 normal) {
    const vec3 COLOR = vec3(1.0, 0.85, 0.65);
    const float NEARBY = 0.6 * SUN, HALVED = 11.0; // its irradiance, and the metres at which that is half as much
    float dark = p.outcrop.own * (1.0 - smoothstep(0.0, 0.35, p.outcrop.openness));
    return lamp * dark * NEARBY * COLOR * (0.1 + max(-dot(normal, p.hit.ray), 0.0))
        / (1.0 + p.hit.range * p.hit.range / (HALVED * HALVED));
}
