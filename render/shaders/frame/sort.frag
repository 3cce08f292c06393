// Sorts pixels by what they may show, as depths, so that the depth test spares each pass the pixels of the others.
// With CHECKER defined it sorts the texels of checker.glsl. The counterpart of render.pixelKind.
// With FIELDS it runs after those are known, and finds rivers and lakes too. With PLANTS it also copies their light.
// With FORMATIONS it finds those too.
#include "fields/checker.glsl"
#include "formations/surface.glsl"
#ifdef FIELDS
#include "fields/pixel.glsl"
#endif
#ifdef PLANTS

uniform sampler2D plantLight; // times its alpha, which is 1 on plants and 0 elsewhere

layout(location = 0) out vec4 color;
#endif

const float SKY = 0.0; // generated from render.skyDepth
const float PLANT = 0.25; // generated from render.plantDepth
const float OUTCROP = 0.375; // generated from render.formationDepth
const float WET = 0.5; // generated from render.wetDepth
const float DRY = 1.0; // generated from render.dryDepth

void main() {
    // The height above which ground is surely dry allows for the mesh's error, and for the smoothing of the shore.
    const float MARGIN_METRES = 1.0, MARGIN_PIXELS = 40.0;
#ifdef CHECKER
    Hit hit = hitAt(checkerPixel(ivec2(gl_FragCoord.xy)));
#else
    Hit hit = hitAt(ivec2(gl_FragCoord.xy));
#endif
    float height;
    below(view, hit.ray * min(hit.range, 1e12), height);
    bool dry = !hasSea() || view.height > 0.0 && height > MARGIN_METRES + MARGIN_PIXELS * hit.range * pixelAngle();
#ifdef FIELDS
    Inland inland = thisPixel().inland;
    dry = dry && inland.cover + inland.damp < 2e-3;
#endif
    gl_FragDepth = hit.range == NOWHERE ? SKY : dry ? DRY : WET;
#ifdef FORMATIONS
    const float LEAST_OWN = 0.004; // the rest are shaded as the terrain
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    if (showsOutcrop(pixel, hit) && outcropAt(pixel).own >= LEAST_OWN) gl_FragDepth = OUTCROP;
#endif
#ifdef PLANTS
    vec4 plant = LOW_QUALITY == 1 ? textureLod(plantLight, gl_FragCoord.xy / tileSize, 0.0)
        : texelFetch(plantLight, ivec2(gl_FragCoord.xy), 0);
    color = plant / max(plant.a, 0.1);
    if (plant.a > 0.4) gl_FragDepth = PLANT;
#endif
}
