// The grid on which plants are drawn and shaded. At low quality it has half as many texels each way as there are
// pixels.
#include "frame/frame.glsl"

const int PLANT_SCALE = 1 + LOW_QUALITY; // the counterpart of effort.plantScale

// Returns the place in the framebuffer of pixels that a place in the grid shows.
vec2 pixelOfGrid(vec2 place) {
    return place * tileSize / ceil(tileSize / float(PLANT_SCALE));
}

// Returns the metres along a pixel's ray for a depth, or 0 if that is 0.
float rangeOfDepth(float depth, vec2 pixel) {
    return depth > 0.0 ? NEAR / depth * length(pixelRay(pixel)) : 0.0;
}
