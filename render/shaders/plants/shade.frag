// Lights the pixels that show plants and loose rocks.
#include "plants/grid.glsl"
#include "plants/shadow.glsl"
#include "plants/surfaces.glsl"
#include "plants/catalogue.glsl"
#include "ground/daylight.glsl"
#define EVEN_HAZE 1 // there is little of it in front of plants
#include "air/aerial.glsl"

uniform sampler2D drawnDepths, tints, forms;

layout(location = 0) out vec4 color;

// Returns the share of the direct light that a leaf's albedo sends to the eye, times pi. A clump has leaves at all
// angles, so it is lit around its edge. What shines through them is yellower, and strongest toward the sun.
vec3 leafResponse(vec3 normal, vec3 ray) {
    const vec3 TRANSMITTED = vec3(0.42, 0.42, 0.22);
    float facing = dot(normal, sun), toward = max(dot(ray, sun), 0.0);
    return max(0.25 + 0.65 * facing, 0.0) + TRANSMITTED * (0.2 - 0.15 * facing + 0.7 * toward * toward);
}

void main() {
    const float TREE_SEEPAGE = 1.6, SHRUB_SEEPAGE = 0.4, SOLID_SEEPAGE = 0.12; // metres
    const vec3 AROUND = vec3(0.11, 0.11, 0.06); // the albedo of the ground and the leaves that light it from below
    ivec2 texel = ivec2(gl_FragCoord.xy);
    Surface s = unpackSurface(texelFetch(tints, texel, 0), texelFetch(forms, texel, 0));
    vec2 pixel = pixelOfGrid(gl_FragCoord.xy);
    vec3 ray = normalize(pixelRay(pixel));
    float drawn = rangeOfDepth(texelFetch(drawnDepths, texel, 0).r, pixel), range = drawn * (1.0 + s.behind), height;
    Point point = below(view, ray * range, height);
    vec3 up = unitVector(point);

    Aerial aerial = aerialUpTo(pixel, drawn);
    Light light = lightAt(findCached(point, range * pixelAngle()), up, height, aerial.sunShare);
    light.direct *= texelFetch(sunShares, ivec2(pixel), 0).r;
    bool herb = s.model >= GRASSES;
    float seepage = !s.leaf || herb ? SOLID_SEEPAGE : s.model < BUSHES ? TREE_SEEPAGE : SHRUB_SEEPAGE;
    light.direct *= plantShadow(ray * range + (s.leaf ? vec3(0.0) : s.normal * (4.0 * range * pixelAngle())),
        max(cascadesAt(gl_FragCoord.xy, range), 1), seepage);

    // Herbs are lit as the sward is that they fade into.
    vec3 direct = s.leaf && !herb ? leafResponse(s.normal, ray)
        : vec3(roughResponse(s.normal, ray, herb ? 1.0 : 0.7, float(s.leaf)));
    float skyward = 0.5 + 0.5 * dot(s.normal, up), side = sunSide(s.normal, up);
    vec3 irradiance = light.direct * direct + light.sky * s.openness * side * (s.leaf ? 0.4 + 0.6 * skyward : skyward)
        + light.bounced * (isRock(s.model) ? s.albedo : AROUND) * (1.3 - skyward) * s.openness
        + underLeaves(light, 1.0 - s.openness) * side * (0.5 + 0.5 * skyward);
    color = withAerial(s.albedo / PI * irradiance, aerial);
}
