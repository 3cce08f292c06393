// A plant or a loose rock, as it stands in this frame.
#include "plants/sites.glsl"
#include "plants/reach.glsl"
#include "plants/model.glsl"

uniform sampler2D footings, looks; // as place.frag wrote them

layout(location = 0) in ivec4 selected; // by select.vert

struct Plant {
    vec3 offset; // of its foot from the eye
    float scale;
    vec3 up, across; // the model's z and x
    int model;
    vec3 color;
    float shade; // the share of the sky that trees hide from its foot
    vec3 sway; // of its top, in the model's heights
    float phase; // radians, by which it differs from its neighbours in the wind
};

// Gusts run across the land as waves.
vec3 swayAt(ivec2 cell, vec3 up, int model, float phase) {
    const float TREE_SWAY = 0.003, HERB_SWAY = 0.035; // heights, for each m/s
    const float GUSTS = 0.9, ROCKING = 1.7; // radians a second
    const int GUST_CELLS = 32;
    cell += sites.firstCell;
    vec2 waves = vec2(ivec2(cell.x * 3 + cell.y, cell.x * 5 - cell.y * 3) & (4 * GUST_CELLS - 1)) / float(GUST_CELLS);
    float gust = 0.5 + 0.3 * sin(0.5 * PI * waves.x - GUSTS * seconds) + 0.2 * sin(0.5 * PI * waves.y - 1.6 * seconds);
    vec3 downwind = sites.axes[0] - up * dot(up, sites.axes[0]);
    float give = isRock(model) || model >= LITTER ? 0.0
        : model < BUSHES ? TREE_SWAY : model < GRASSES ? 0.008 : HERB_SWAY;
    return give * plants.wind * gust * (downwind * (0.7 + 0.4 * sin(ROCKING * seconds + phase))
        + cross(up, downwind) * (0.25 * sin(0.77 * ROCKING * seconds + 2.0 * phase)));
}

Plant thisPlant() {
    const float LEAN = 0.09; // radians at most, by which plants differ from upright
    ivec2 cell = selected.xy, texel = texelOfCell(cell);
    vec4 footing = texelFetch(footings, texel, 0), look = texelFetch(looks, texel, 0), random = cellRandom(cell, 2u);
    Point point = siteOf(cell).point;
    Plant p;
    p.offset = fromEye(view, point, footing.z);
    p.scale = look.w;
    p.model = int(footing.w), p.shade = fract(footing.w), p.color = look.rgb, p.phase = 2.0 * PI * random.w;

    // Trees grow upright. Rocks and litter lie on the slope, and the rest follow it in part.
    vec3 up = unitVector(point), onFace = up * sites.axes;
    vec3 slope = sites.axes * vec3(footing.xy, -dot(footing.xy, onFace.xy) / onFace.z);
    float lies = p.model < BUSHES ? 0.0 : isRock(p.model) || p.model >= LITTER ? 1.0 : p.model < GRASSES ? 0.5 : 0.85;
    vec2 lean = (random.xy - 0.5) * (isRock(p.model) ? 0.6 : LEAN);
    p.up = normalize(up - lies * slope + sites.axes * vec3(lean, 0.0));
    float turn = 2.0 * PI * random.z;
    p.across = normalize(cross(p.up, sites.axes * vec3(cos(turn), sin(turn), 0.0)));
    p.sway = swayAt(cell, up, p.model, p.phase);
    return p;
}

vec3 middleOf(Plant p) {
    return p.offset + p.up * (0.5 * p.scale * heightOf(p.model));
}

bool inSight(Plant p) {
    return inView(middleOf(p), 1.1 * p.scale * length(vec2(radiusOf(p.model), 0.5 * heightOf(p.model))));
}

// Returns the dither below which a pixel shows the plant's mesh, and that below which it shows the plant at all.
vec2 sharesOf(Plant p) {
    float range = length(middleOf(p)), standing = standingShare(range, sites.reach);
    float size = min(p.scale * max(heightOf(p.model), 2.0 * radiusOf(p.model)), sites.largest);
    float mesh = p.model >= GRASSES ? 1.0 : 1.0 - smoothstep(0.75, 1.0, range / (plants.meshRange * size));
    return vec2(min(mesh, standing), standing);
}
