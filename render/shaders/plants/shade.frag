// Lights the pixels that show plants and loose rocks.
#include "plants/depths.glsl"
#include "plants/shadow.glsl"
#include "plants/surfaces.glsl"
#include "plants/catalogue.glsl"
#include "ground/daylight.glsl"
#include "air/aerial.glsl"

uniform sampler2D tints, forms;

layout(location = 0) out vec4 color;

// Returns the share of the direct light that a leaf's albedo sends to the eye, times pi. A clump has leaves at all
// angles, so it is lit around its edge. What shines through them is yellower, and strongest toward the sun.
vec3 leafResponse(vec3 normal, vec3 ray) {
    const vec3 TRANSMITTED = vec3(0.5, 0.55, 0.2);
    float facing = dot(normal, sun), toward = max(dot(ray, sun), 0.0);
    return max(0.3 + 0.55 * facing, 0.0) + TRANSMITTED * (0.25 - 0.2 * facing + 1.3 * toward * toward);
}

void main() {
    const float TREE_SEEPAGE = 1.6, SHRUB_SEEPAGE = 0.5, SOLID_SEEPAGE = 0.12; // metres
    const vec3 AROUND = vec3(0.09, 0.11, 0.05); // the albedo of the ground and the leaves that light it from below
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    Surface s = unpackSurface(texelFetch(tints, pixel, 0), texelFetch(forms, pixel, 0));
    vec3 ray = normalize(pixelRay(gl_FragCoord.xy));
    float drawn = plantRange(pixel), range = drawn * (1.0 + s.behind), height;
    Point point = below(view, ray * range, height);
    vec3 up = unitVector(point);

    Aerial aerial = aerialUpTo(drawn);
    Light light = lightAt(findCached(point, range * pixelAngle()), up, height, aerial.sunShare);
    float seepage = !s.leaf ? SOLID_SEEPAGE : s.model < BUSHES ? TREE_SEEPAGE : SHRUB_SEEPAGE;
    float lit = plantShadow(ray * range + (s.leaf ? vec3(0.0) : s.normal * (4.0 * range * pixelAngle())),
        max(cascadesAt(range), 1), seepage);
    // Herbs cast no shadows, so their openness stands for those.
    lit *= s.model >= GRASSES ? min(0.25 + s.openness * 1.2, 1.0) : 1.0;

    float skyward = 0.5 + 0.5 * dot(s.normal, up);
    vec3 direct = s.leaf ? leafResponse(s.normal, ray) : vec3(max(dot(s.normal, sun), 0.0));
    vec3 irradiance = light.direct * direct * lit + light.sky * s.openness * (s.leaf ? 0.5 + 0.5 * skyward : skyward)
        + light.bounced * (isRock(s.model) ? s.albedo : AROUND) * (1.3 - skyward) * sqrt(s.openness)
        + underLeaves(light, 1.0 - s.openness) * float(!isRock(s.model));
    color = withAerial(s.albedo / PI * irradiance, aerial);
}
