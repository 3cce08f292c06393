// Shades the pixels that show land or water. With DRY defined they are known to be land, and with UNDER_WATER the eye
// is below the surface. With FORMATION as well as DRY, they are the rock of an arch, a cave or the like.
#include "sea/inland.glsl"
#include "sea/shore.glsl"
#include "air/aerial.glsl"
#ifdef FORMATION
#include "formations/shade.glsl"
#endif
#ifdef PLANTS
#include "plants/grid.glsl"
#include "plants/shadow.glsl"
#endif

layout(location = 0) out vec4 color;
#if !defined(DRY) && !defined(UNDER_WATER)
layout(location = 1) out vec4 mirror; // the last two parts of a Shine, as they reach the eye
#endif

// Finding the land takes nearly every register, so what lights it is looked up afterward.
Light lightOn(Pixel p, Aerial aerial, int standing) {
    Light light = lightAt(p.cached, p.up, afloat(p.ground.height), aerial.sunShare);
    light.direct *= texelFetch(sunShares, ivec2(gl_FragCoord.xy), 0).r;
#ifdef FORMATION
    float openness = mix(1.0, p.outcrop.openness, p.outcrop.own);
    vec3 dimming = exp(WATER_EXTINCTION * (underWater() ? 0.8 * min(p.height - waterLevel, 0.0) : 0.0));
    light = Light(light.direct * dimming, light.sky * openness * dimming, light.bounced * openness * dimming);
#endif
#ifdef PLANTS
    const float SEEPAGE = 0.03; // metres
    light.direct *= plantShadow(p.offset, standing, SEEPAGE);
#endif
    return light;
}

void main() {
    Pixel p;
#ifdef FORMATION
    if (stage(9)) p = onOutcrop(thisPixel());
#else
    if (stage(9)) p = thisPixel();
#endif
#ifdef PLANTS
    int standing = cascadesAt(gl_FragCoord.xy / float(PLANT_SCALE), p.hit.range);
#else
    const int standing = 0;
#endif
    Pixel ashore = p; // the dry part of a pixel that the shore runs through
#if defined(DRY)
    Detail detail = detailAt(p.offset, p.height, p.footprint, false);
#elif defined(UNDER_WATER)
    Detail detail = detailAt(p.offset, p.height, p.footprint, p.hit.seaLevel);
    ashore.ground.height -= p.inland.depth;
#else
    float flooded = floodedShare(p, ashore.ground.height);
    Detail detail = detailAt(p.offset, p.height, p.footprint, flooded > 0.5);
#endif
    Land land;
    if (stage(6)) land = landAt(ashore, detail, standing);
#ifndef DRY
    // What only water needs is read again, rather than held in registers.
    Pixel again;
    if (stage(10)) again = thisPixel();
    p = again;
#endif
    Aerial aerial;
    Light light;
    if (stage(7)) aerial = aerialAt(gl_FragCoord.xy, p.hit.range);
    if (stage(8)) light = lightOn(p, aerial, standing);
#if defined(FORMATION)
    land.albedo *= tideMark(p, detail.grain.w);
    vec3 radiance = shadeLand(p, land, light) + land.openness * land.albedo / PI * lamplight(p, land.normal);
    // The air in a cave is as dark as its walls.
    const vec2 CAVE_LENGTHS = vec2(60.0, 400.0); // metres, over which the way comes to lie outside
    float outside = underWater() ? 1.0 : smoothstep(CAVE_LENGTHS.x, CAVE_LENGTHS.y, p.hit.range);
    aerial.light *= max(min(3.0 * p.outcrop.openness, 1.0), outside);
#elif defined(DRY)
    vec3 radiance = shadeLand(p, land, light);
#elif defined(UNDER_WATER)
    vec3 dimming = exp(WATER_EXTINCTION * (0.8 * min(ashore.ground.height - waterLevel, 0.0)));
    light = Light(0.6 * light.direct * dimming,
        (light.sky + 0.3 * light.direct * max(dot(p.up, sun), 0.0)) * dimming, vec3(0.0));
    vec3 radiance = p.hit.seaLevel ? shadeSeaFromBelow(ashore, detail.grain) : shadeLand(ashore, land, light);
#else
    vec3 radiance = vec3(0.0);
    mirror = vec4(0.0);
    if (flooded < 1.0) {
        radiance += (1.0 - flooded) * shadeShore(p, land, detail.grain.w, light);
    }
#ifdef RIVERS
    if (p.inland.cover > 0.0) {
        Shine inland = shadeInland(p, land, light);
        radiance = mix(radiance, (1.0 - flooded) * inland.light, p.inland.cover);
        mirror = vec4(inland.mirrored, (1.0 - flooded) * p.inland.cover * inland.reflectance);
    }
#endif
    if (flooded > 0.0) {
        Shine sea = shadeSea(p, land, detail.grain, light);
        radiance += flooded * sea.light;
        mirror = vec4(sea.mirrored, mirror.w + flooded * sea.reflectance);
    }
    mirror.w *= (1.0 - aloof()) * min(aerial.through.g, aerial.through.b);
#endif
    color = withAerial(radiance, aerial);
}
