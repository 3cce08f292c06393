// Where plants and loose rocks are in the picture.
#include "frame/frame.glsl"

uniform sampler2D plantDepths; // theirs where they show, and elsewhere the terrain's

// Returns the metres along a pixel's ray to the plant that it shows, or NOWHERE.
float plantRange(ivec2 pixel) {
    float depth = texelFetch(plantDepths, clamp(pixel, ivec2(0), ivec2(tileSize) - 1), 0).r;
    return depth > depthAt(pixel) ? NEAR / depth * length(pixelRay(vec2(pixel) + 0.5)) : NOWHERE;
}
