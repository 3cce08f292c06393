// The atlas of impostors: a row of views for each model that has them.
#include "plants/model.glsl"

const float TILE_SIDE = 128.0; // generated from render.impostorSide

// Returns texture coordinates for a place in a view, which is from 0 to 1 each way.
vec2 inAtlas(int model, int view, vec2 inTile) {
    const float MARGIN = 0.04; // of a tile, against bleeding
    return (vec2(view, model) + mix(vec2(MARGIN), vec2(1.0 - MARGIN), inTile)) / vec2(VIEWS, GRASSES);
}
