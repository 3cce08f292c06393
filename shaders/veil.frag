// Finds what lies between the eye and each surface: air, clouds or water. It varies slowly across the picture and
// costs much, so there is one texel for every veilScale pixels each way. veil.glsl reads it.
#include "cloudlight.glsl"
#include "water.glsl"

layout(location = 0) out vec4 light; // added on the way; then the share of sunlight that clouds leave the surface
layout(location = 1) out vec4 through; // the share of the surface's light that arrives; then log2 of its range

// Pictures from aircraft and from orbit have their haze toned down, and look washed out if it is left. So does this
// one, but not toward the horizon, where the ground must meet the sky.
float clarity(Hit hit) {
    float steepness = -dot(upAt(hit.ray * min(hit.range, 1e12)), hit.ray);
    return 1.0 - 0.66 * smoothstep(0.0, 0.45, steepness) * smoothstep(0.3, 2.5, view.height / air.gasHeight);
}

void main() {
    Hit hit = hitAt(ivec2(gl_FragCoord.xy) * veilScale + veilOrigin());
    bool sky = hit.range == NOWHERE;
    Sight sight = sightOf(view.height, view.up, hit.ray, sun);
    Haze haze = marchAir(sight, sky ? 0.0 : hit.range, sky ? 1 : AIR_STEPS); // the sky has its air in it already
    light = vec4(SUN * haze.light * clarity(hit), 1.0);
    through = vec4(haze.through, log2(hit.range));
#ifdef CLOUDS
    float angle = pixelAngle() * float(veilScale);
    Cloud cloud = cloudsAlong(hit.ray, hit.range, angle);
    Haze before = marchAir(sight, cloud.range, cloud.through < 1.0 ? AIR_STEPS / 2 : 1);
    light.rgb = light.rgb * cloud.through + cloud.light * before.through + SUN * before.light * clarity(hit) * (1.0 - cloud.through);
    light.a = sky ? 1.0 : cloudShadow(hit.ray * hit.range, hit.range * angle);
    through.rgb *= cloud.through;
#endif
    if (underSea()) {
        through.rgb = exp(-WATER_EXTINCTION * min(hit.range, 1e4));
        light.rgb = waterGlow(hit.ray) * (1.0 - through.rgb);
    }
}
