// Records the layers of the pixels that show plants and loose rocks, as plants/shade.frag shades them.
#include "plants/grid.glsl"
#include "plants/surfaces.glsl"
#include "plants/catalogue.glsl"
#define EVEN_HAZE 1
#include "layers/layers.glsl"

const int FOREST = 3; // generated from texturing.Forest

uniform sampler2D plantDepths, forms; // the first as plants/mask.frag writes them

// Returns the texel of grid.glsl that is nearest to this pixel, of those that have a plant.
ivec2 nearestTexel() {
    ivec2 size = textureSize(plantDepths, 0), nearest = ivec2(gl_FragCoord.xy) / PLANT_SCALE;
#if LOW_QUALITY
    vec2 place = gl_FragCoord.xy / tileSize * vec2(size) - 0.5;
    float least = 4.0;
    for (int i = 0; i < 4; i++) {
        ivec2 texel = clamp(ivec2(floor(place)) + ivec2(i & 1, i >> 1), ivec2(0), size - 1);
        float away = distance(vec2(texel), place);
        if (away < least && texelFetch(plantDepths, texel, 0).r > 0.0) least = away, nearest = texel;
    }
#endif
    return nearest;
}

// Fallen leaves and twigs are the forest's floor.
int labelOf(int model) {
    return model < BUSHES ? TREE_LABEL : model < BOULDERS ? SHRUB_LABEL : isRock(model) ? BOULDER_LABEL
        : model < LITTER ? BLADE_LABEL : SOIL_LABEL + FOREST;
}

void main() {
    ivec2 texel = nearestTexel();
    Surface s = unpackSurface(vec4(0.0), texelFetch(forms, texel, 0));
    float drawn = rangeOfDepth(texelFetch(plantDepths, texel, 0).r, gl_FragCoord.xy);
    // An impostor is drawn in front of its plant, so a part that the ground would hide may show. It lies on the ground.
    float range = min(drawn * (1.0 + s.behind), hitAt(ivec2(gl_FragCoord.xy)).range);
    float above;
    below(view, normalize(pixelRay(gl_FragCoord.xy)) * range, above);
    record(labelOf(s.model), range, above, s.normal, aerialUpTo(gl_FragCoord.xy, drawn));
}
