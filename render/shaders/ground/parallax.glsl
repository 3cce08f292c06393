// Pebbles, cracked rock and ripples of sand, given depth by parallax occlusion mapping. They are carved below the drawn
// ground, so the depth buffer and all outlines stay as the mesh has them.
#include "ground/detail.glsl"

// The kind of relief. Each is made from the texture of cells at one level.
struct Carving {
    float level;
    float depth; // metres
    float threshold; // of the texture's value, at which a pebble rises from the floor
    bool ripples; // the texture only bends them
};

struct Carved {
    vec3 slope;
    float height; // from 0 to 1
    float sunShare;
    float tone; // differs from pebble to pebble, about 0
};

// Returns the gradient of the relief per cell of the texture, and its height from 0 to 1.
vec4 reliefAt(Carving c, vec3 offset) {
    const vec3 RIPPLES = vec3(70.0, 31.0, 0.0); // whole waves across a tile
    const float RISE = 1.2; // deviations of the value over which a pebble reaches its top
    vec3 place = inTiles(offset, c.level);
    vec4 texel = (textureLod(cellVolume, place, 0.0) - 0.5) * TEXEL_SPREAD;
    float up = clamp((texel.w - c.threshold) / RISE, 0.0, 1.0);
    vec4 pebble = vec4(texel.xyz * (up > 0.0 ? 4.5 * (1.0 - up) : 0.0), up * (2.0 - up));
    // A ripple is steeper in its lee.
    float phase = 2.0 * PI * dot(place, RIPPLES) + 1.5 * texel.w, lean = phase + 0.5 * sin(phase);
    vec4 ripple = vec4(-(PI / 8.0) * RIPPLES * sin(lean) * (1.0 + 0.5 * cos(phase)), 0.5 + 0.5 * cos(lean));
    return c.ripples ? ripple : pebble;
}

// Follows a ray from the drawn ground down to the relief.
Carved carve(Carving c, vec3 offset, vec3 ray, vec3 normal) {
    const float FLATTEST = 0.2; // the sine below which a ray is taken to be no flatter, or steps would be too long
    const float SHADOW_RISE = 0.45; // the share of the depth over which it looks toward the sun
    vec3 descent = ray * (c.depth / max(-dot(ray, normal), FLATTEST));
    float gone = 0.0, lastGap = 0.0, gap = 1.0, stride = 1.0 / float(PARALLAX_STEPS);
    for (float next = 0.0; gap > 0.0; next += stride) {
        gone = next, lastGap = gap;
        gap = c.depth > 0.0 ? 1.0 - gone - reliefAt(c, offset + descent * gone).w - 1e-3 : 0.0;
    }
    offset += descent * max(gone + stride * gap / (lastGap - gap), 0.0);
    vec4 here = reliefAt(c, offset);
    float toSun = reliefAt(c, offset + sun * (SHADOW_RISE * c.depth / max(dot(sun, normal), FLATTEST))).w;
    return Carved(here.xyz * toDetail * (c.depth / cellSize(c.level)), here.w,
        1.0 - smoothstep(-0.1, 0.1, toSun - here.w - SHADOW_RISE),
        readDetail(grainVolume, offset, c.level + 0.5, vec3(0.0)).w);
}
