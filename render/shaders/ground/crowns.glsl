// Trees and shrubs that are too far off to stand: the share of the ground that their crowns hide and shade, and how much
// of what is seen of them is in the sun. Crowns are taken as scattered at random, after Li and Strahler (1992). The
// numbers are fitted to pictures of those that do stand.
#include "ground/detail.glsl"

const float TREE_LEVEL = 4.5, SHRUB_LEVEL = 3.5; // those whose cells are 8 m and 2 m wide

struct Crowns {
    float cover; // of the pixel
    float sunShare; // what they leave to the ground that shows between them
    vec2 lit; // the shares of the direct light and of the skylight that their albedo sends to the eye, times pi
};

// Returns how many crowns a ray meets in the mean. The areas are those of crowns from above and from the side, over that
// of the ground.
float crownsMet(vec2 areas, float cosine) {
    cosine = max(cosine, 0.06);
    return length(areas * vec2(cosine, sqrt(max(1.0 - cosine * cosine, 0.0)))) / cosine + 1e-5;
}

Crowns meanCrowns(vec2 areas, vec3 normal, vec3 ray) {
    const float HOT_SPOT = 2.2; // how fast shadows come out from behind their crowns, as the eye leaves the sun's side
    const vec3 LIT = vec3(0.42, 0.2, 0.25); // sunlit foliage from the side, and what the sun behind or ahead adds
    const float MUTUAL = 0.6; // the share of a crown's shadow that counts on another
    float seen = crownsMet(areas, -dot(ray, normal)), sunward = crownsMet(areas, dot(sun, normal));
    float shading = sunward - min(seen, sunward) * exp(-HOT_SPOT * distance(-ray, sun)), turn = -dot(ray, sun);
    float cover = 1.0 - exp(-seen), both = seen + MUTUAL * shading;
    float inSun = seen / both * (1.0 - exp(-both)) / cover;
    return Crowns(cover, exp(-shading), vec2(inSun * dot(LIT, vec3(1.0, turn, turn * turn)), 0.9));
}

// Returns the share of a pixel in which a value is among the highest, which take a given share of all.
float highest(float value, float share) {
    const float SHARPNESS = 3.0;
    float odds = share / max(1.0 - share, 1e-4);
    return 1.0 - 1.0 / (1.0 + pow(odds + 1e-9, 1.0 + 0.38 * SHARPNESS) * exp(SHARPNESS * 1.07 * value));
}

// Tells crowns apart, where they are about a pixel wide or more, and leaves their mean as it is.
Crowns resolved(Crowns mean, vec3 offset, vec3 normal, float footprint, float level) {
    const float RELIEF = 0.33, HOLLOWS = 0.2; // the share of the light that a crown's slope and height give or take
    float size = cellSize(level), sine = dot(sun, normal);
    float overhead = max(-dot(offset, normal), 0.2 * length(offset));
    // Near and at a slant, flat crowns would not pass for plants.
    float shown = (1.0 - smoothstep(0.3, 0.9, footprint / size)) * smoothstep(3.0, 12.0, overhead / size);
    vec4 shape = readDetail(cellVolume, offset, level, vec3(0.0));
    vec3 toSun = (sun - normal * sine) * (0.3 * size / max(sine, 0.4));
    float sunward = LOW_QUALITY == 1 ? shape.w : readDetail(cellVolume, offset + toSun, level, vec3(0.0)).w;
    vec2 relief = vec2(-RELIEF * dot(shape.xyz, sun - normal * sine), 0.0) + HOLLOWS * shape.w * mean.cover;
    return Crowns(mix(mean.cover, highest(shape.w, mean.cover), shown),
        mix(mean.sunShare, 1.0 - highest(sunward, 1.0 - mean.sunShare), shown * float(LOW_QUALITY == 0)),
        mean.lit * max(1.0 + shown * relief, 0.0));
}
