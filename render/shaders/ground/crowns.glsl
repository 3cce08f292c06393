// Trees and shrubs that are too far off to stand: the share of the ground that their crowns hide and shade, and how
// much of what is seen of them is in the sun. Crowns are taken as scattered at random, after Li and Strahler (1992).
// The numbers are fitted to pictures of those that do stand.
#include "ground/detail.glsl"

const float TREE_LEVEL = 4.5, SHRUB_LEVEL = 3.5; // those whose cells are 8 m and 2 m wide

struct Crowns {
    float cover; // of the pixel
    float sunShare; // what they leave to the ground that shows between them
    vec2 lit; // the shares of the direct light and of the skylight that their albedo sends to the eye, times pi
};

// Returns how many crowns a ray meets in the mean. The areas are those of crowns from above and from the side, over
// that of the ground.
float crownsMet(vec2 areas, float cosine) {
    cosine = max(cosine, 0.06);
    return length(areas * vec2(cosine, sqrt(max(1.0 - cosine * cosine, 0.0)))) / cosine + 1e-3;
}

// How a kind of crown takes the light.
struct Foliage {
    vec2 areas; // from above and from the side, over that of the ground, when every site is taken
    vec3 sunlit; // the response of what is in the sun: from the side, and by the cosine of the phase and its square
    float mutual; // the share of a crown's shadow that counts on another
    vec3 tops; // the same for what a high sun adds from a low angle, by lighting all that shows
    float glow; // what leaves pass on to each other of a high sun
    float skylit;
    vec3 tint; // for the bark that shows, and the light that has come through leaves
};

const Foliage BROADLEAVED = Foliage(vec2(1.89, 1.03), vec3(0.14, 0.07, 0.21), 0.65, vec3(0.33, 0.04, 0.43),
    0.20, 0.58, vec3(1.10, 1.02, 0.94));
const Foliage NEEDLED = Foliage(vec2(1.33, 0.83), vec3(0.46, 0.24, 0.25), 0.93, vec3(0.77, 0.80, 0.53),
    -0.10, 0.03, vec3(1.07, 1.02, 0.78));
const Foliage BUSHY = Foliage(vec2(0.47, 0.31), vec3(0.47, 0.22, 0.36), 0.80, vec3(0.20, -0.09, -0.55),
    0.07, 0.45, vec3(1.04, 0.99, 0.99));

Foliage mixed(Foliage a, Foliage b, float share) {
    return Foliage(mix(a.areas, b.areas, share), mix(a.sunlit, b.sunlit, share), mix(a.mutual, b.mutual, share),
        mix(a.tops, b.tops, share), mix(a.glow, b.glow, share), mix(a.skylit, b.skylit, share),
        mix(a.tint, b.tint, share));
}

// The density is the share of the sites that are taken, times the square of the models' scale.
Crowns meanCrowns(Foliage f, float density, vec3 normal, vec3 ray) {
    const float HOT_SPOT = 16.33; // how fast shadows come out from behind their crowns, away from the sun's side
    float eyeSine = clamp(-dot(ray, normal), 0.0, 1.0), sunSine = max(dot(sun, normal), 0.0), phase = -dot(ray, sun);
    float seen = crownsMet(f.areas * density, eyeSine), sunward = crownsMet(f.areas * density, sunSine);
    float shading = sunward - min(seen, sunward) * exp(-HOT_SPOT * distance(-ray, sun));
    float cover = 1.0 - exp(-seen), both = seen + f.mutual * shading;
    float inSun = seen / both * (1.0 - exp(-both)) / cover;
    float direct = inSun * dot(f.sunlit + f.tops * (sunSine * (1.0 - eyeSine)), vec3(1.0, phase, phase * phase));
    return Crowns(cover, exp(-shading), vec2(max(direct + f.glow * sunSine, 0.0), f.skylit));
}

// Returns the tint of foliage along a ray. Against the sun it is yellower.
vec3 tintOf(Foliage f, vec3 ray) {
    const vec3 BACKLIT = vec3(0.01, 0.0, -0.11);
    return f.tint * (1.0 + BACKLIT * dot(ray, sun));
}

// Returns the share of a pixel in which a value is among the highest, which take a given share of all.
float highest(float value, float share) {
    const float SHARPNESS = 3.0;
    float odds = share / max(1.0 - share, 1e-4);
    return 1.0 - 1.0 / (1.0 + pow(odds + 1e-9, 1.0 + 0.38 * SHARPNESS) * exp(SHARPNESS * 1.07 * value));
}

// Tells crowns apart, where they are about a pixel wide or more, and leaves their mean as it is.
Crowns resolved(Crowns mean, vec3 offset, vec3 normal, float footprint, float level) {
    const float RELIEF = 0.45, HOLLOWS = 0.33; // the share of the light that a crown's slope and height give or take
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

// Gathers crowns that are too small to tell apart into clumps of a few pixels, and leaves their mean as it is.
Crowns clumped(Crowns mean, vec4 speckle, float share) {
    float sunward = 0.85 * speckle.w + 0.55 * dot(speckle.xyz, sun);
    return Crowns(mix(mean.cover, highest(speckle.w, mean.cover), share),
        mix(mean.sunShare, 1.0 - highest(sunward, 1.0 - mean.sunShare), share), mean.lit);
}
