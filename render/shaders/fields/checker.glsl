// The terrain is evaluated on the pixels of one colour of a chessboard, and stored in textures of half the width.
// That loses little, since octaves have faded before their cells are as small as its diagonal.
#include "frame/frame.glsl"

bool onChecker(ivec2 pixel) {
    return ((pixel.x + pixel.y + int(tileOrigin.x + tileOrigin.y)) & 1) == 0;
}

ivec2 checkerPixel(ivec2 texel) {
    ivec2 pixel = ivec2(2 * texel.x, texel.y);
    return pixel + ivec2(!onChecker(pixel), 0);
}

ivec2 checkerTexel(ivec2 pixel) {
    pixel = clamp(pixel, ivec2(0), ivec2(tileSize) - 1);
    return ivec2(pixel.x >> 1, pixel.y);
}
