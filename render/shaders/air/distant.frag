// Does the work of aerial.frag for an eye so far away that a float's steps along a ray are as deep as the haze. Heights
// then come from the terrain cache, never from ranges, and the air is entered from a point of the ray near the planet.
#include "air/aerialpass.glsl"

// Returns the metres along a sight to where it first comes down to a height, or passes closest to that.
float rangeTo(Sight sight, float height) {
    float r = air.bottomRadius + sight.altitude, closest = r * sight.upSine, reached = view.radius + height;
    return -r * sight.upCosine - sqrt(max((reached - closest) * (reached + closest), 0.0));
}

void main() {
    Hit hit = hitAt(ivec2(gl_FragCoord.xy) * aerialScale + aerialOrigin());
    bool sky = hit.range == NOWHERE;
    float range = min(hit.range, 1e12), angle = pixelAngle() * float(aerialScale), drawn;
    float ground = readCached(horizons, findCached(below(view, hit.ray * range, drawn), range * pixelAngle())).w;

    vec3 closest = (view.radius + view.height) * cross(hit.ray, cross(view.up, hit.ray));
    vec3 start = closest - hit.ray * (2.0 * view.radius); // from the planet's centre, and well above the air
    Sight sight = sightOf(length(start) - view.radius, normalize(start), hit.ray, sun);
    Haze haze = dehazed(marchAir(sight, sky ? 0.0 : rangeTo(sight, ground), sky ? 1 : AIR_STEPS), hit);
    light = vec4(haze.light, 1.0);
    through = vec4(haze.through, log2(hit.range));
#ifdef CLOUDS
    float height = clouds.base + WIDEST_LAYER * clouds.thickness;
    Cloud cloud = thinned(cloudSheet(hit.ray, NOWHERE, angle), sky ? 1.0 : sheetOver(height - ground));
#if !LOW_QUALITY
    cloud = inFrontOf(cirrus(hit.ray, NOWHERE, angle, clouds.base + CIRRUS_HEIGHT * clouds.thickness), cloud);
#endif
    Haze before = dehazed(marchAir(sight, rangeTo(sight, height), cloud.through < 1.0 ? AIR_STEPS / 2 : 1), hit);
    light.rgb = light.rgb * cloud.through + cloud.light * before.through + before.light * (1.0 - cloud.through);
    light.a = sky ? 1.0 : cloudShadow(hit.ray * range, (ground - clouds.base) / clouds.thickness, range * angle);
    through.rgb *= cloud.through;
    opacity = 1.0 - cloud.through;
#endif
}
