// Finds the share of the sunlight that one formation leaves to each pixel, whatever that shows.
#include "formations/formation.glsl"
#include "formations/surface.glsl"
#include "plants/grid.glsl"

uniform sampler2D shadowMap;
uniform sampler2D plantDepths; // with the terrain's behind them
uniform bool hasPlants;

layout(location = 0) out vec4 share;

float litAt(vec3 at, float side) {
    const float SOFTNESS = 0.25; // metres behind the caster, over which its shadow sets in
    vec2 place = at.xy * side, corner = floor(place + 0.5), within = place + 0.5 - corner;
    vec4 casters = textureGather(shadowMap, corner / side), behind = (casters - at.z) * (2.0 * formation.shadowDepth);
    vec4 lit = 1.0 - sign(casters) * clamp(behind / SOFTNESS, 0.0, 1.0)
        * (1.0 - smoothstep(0.7, 1.0, behind / formation.shadowLength));
    return mix(mix(lit.w, lit.z, within.x), mix(lit.x, lit.y, within.x), within.y);
}

void main() {
    const float BIAS = 0.6; // cells along the normal, which clears the other level of detail
    const vec2 TAP = vec2(0.7, 0.25); // texels
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    Hit hit = hitAt(pixel);
    float toPlant = hasPlants ? rangeOfDepth(texelFetch(plantDepths, pixel / PLANT_SCALE, 0).r, gl_FragCoord.xy) : 0.0;
    bool plant = toPlant > 0.0 && toPlant < 0.99 * hit.range;
    vec3 offset = hit.ray * min(plant ? toPlant : hit.range, 1e6);
    if (!plant && showsOutcrop(pixel, hit)) offset += outcropAt(pixel).normal * (BIAS * formation.cell);

    vec3 at = 0.5 + 0.5 * inShadowMap(inFormation(offset));
    float side = float(textureSize(shadowMap, 0).x);
    if (any(greaterThan(abs(at.xy - 0.5), vec2(0.5)))) discard;
#if LOW_QUALITY
    share = vec4(litAt(at, side));
#else
    vec3 a = vec3(TAP / side, 0.0), b = vec3(-a.y, a.x, 0.0);
    share = vec4(0.25 * (litAt(at + a, side) + litAt(at - a, side) + litAt(at + b, side) + litAt(at - b, side)));
#endif
}
