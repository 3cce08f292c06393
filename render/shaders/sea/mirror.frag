// Adds the land and the clouds to what water mirrors, in place of the sky that they hide. Rays are followed through the
// terrain cache, so what lies outside the picture is mirrored too.
#include "ground/daylight.glsl"
#include "air/sky.glsl"
#include "clouds/cloudlight.glsl"

uniform sampler2D mirrors; // as ground.frag writes them
uniform sampler2DArray cachedShapes, appearances;

layout(location = 0) out vec4 added;

const float BLUR = 0.03; // radians, over which clouds and their shadows are smoothed

struct Mirrored {
    vec3 light;
    float share; // of the sky that it hides
};

// Land is solid, and a wood thins the ray out over some metres.
Mirrored landAlong(vec3 start, vec3 ray, float footprint) {
    const float FARTHEST = 2e4, TREE_HEIGHT = 24.0, WOOD_DEPTH = 5.0; // metres; the last two for the densest forest
    float metres = max(2.0 * footprint, 1.0), lastMetres = 0.0, lastGap = 0.0, through = 1.0, mean = 0.0;
    float growth = pow(max(FARTHEST / metres, 2.0), 1.0 / float(MIRROR_STEPS));
    metres *= pow(growth, dither(gl_FragCoord.xy));
    int i = 0;
    do {
        float height;
        Cached at = findCached(below(view, start + ray * metres, height), footprint);
        float ground = textureLod(horizons, at.fine, 0.0).w, wood = textureLod(appearances, at.fine, 0.0).w;
        float gap = height - ground + 0.3 * at.texel * float(i == 0), crowns = TREE_HEIGHT * sqrt(wood);
        float among = wood * (1.0 - smoothstep(0.6, 1.0, 0.5 * (gap + lastGap) / max(crowns, 1e-3)));
        float stopped = through * (gap < 0.0 ? 1.0 : 1.0 - exp(-among * (metres - lastMetres) / WOOD_DEPTH));
        mean += stopped * (gap < 0.0 ? mix(metres, lastMetres, gap / min(gap - lastGap, -1e-6)) : metres);
        through -= stopped, lastMetres = metres, lastGap = gap, metres *= growth;
    } while (++i < rolled(MIRROR_STEPS) && through > 0.02);

    float height;
    mean /= max(1.0 - through, 1e-4);
    vec3 offset = start + ray * mean;
#ifdef CLOUDS
    float sunShare = cloudShadow(offset, layerAt(offset), footprint + BLUR * mean);
#else
    const float sunShare = 1.0;
#endif
    Point point = below(view, offset, height);
    Cached at = findCached(point, footprint);
    vec3 up = unitVector(point), normal = normalize(up - readCached(cachedShapes, at).xyz);
    Light light = lightAt(at, up, height, sunShare);
    vec3 irradiance = light.direct * roughResponse(normal, ray, 1.0, 0.0) + light.sky;
    vec3 land = readCached(appearances, at).rgb / PI * irradiance;
    vec3 clear = exp(-extinction(densities(max(height - air.bottomHeight, 0.0))) * mean);
    vec3 haze = skyToward(normalize(ray - up * dot(ray, up))).rgb;
    return Mirrored(mix(haze, land, clear), min((1.0 - through) / 0.98, 1.0));
}

// The layer is taken as a sheet. Thick cloud is dark from below.
Mirrored cloudAlong(vec3 start, vec3 ray) {
    const vec2 ALBEDOS = vec2(0.5, 0.13); // of the edges and of the bases
    const float HAZE = 5e4; // metres over which clouds fade by a factor e
    float climb = dot(upAt(start), ray), rise = (WIDEST_LAYER - layerAt(start)) * clouds.thickness;
    float metres = 2.0 * rise / (climb + sqrt(max(climb * climb + 2.0 * rise / view.radius, 1e-12)));
    vec3 at = start + ray * max(metres, 0.0);
    float footprint = BLUR * metres, excess = lumpyCloudiness(regimeAt(at), at, footprint);
    Daylight day = daylightAt(at, clouds.base);
    return Mirrored(day.direct * mix(ALBEDOS.x, ALBEDOS.y, smoothstep(0.3, 1.6, excess)) / PI + day.ambient,
        rise > 0.0 ? coverage(excess + 0.3 * (1.0 - climb), footprint) * exp(-metres / HAZE) : 0.0);
}

void main() {
    vec4 mirror = texelFetch(mirrors, ivec2(gl_FragCoord.xy), 0);
    float range = max(length(mirror.xyz), NEAR);
    vec3 start = normalize(pixelRay(gl_FragCoord.xy)) * range, ray = mirror.w > 0.0 ? mirror.xyz / range : view.up;
    vec3 sky = skyToward(ray).rgb, seen = sky;
#ifdef CLOUDS
    Mirrored cloud = cloudAlong(start, ray);
    seen = mix(seen, cloud.light, cloud.share);
#endif
    Mirrored land = landAlong(start, ray, range * pixelAngle());
    added = vec4(mirror.w * (mix(seen, land.light, land.share) - sky), 0.0);
}
