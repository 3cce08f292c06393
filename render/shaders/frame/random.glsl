// Random numbers for the shading passes.
#include "frame/frameblock.glsl"

// Returns four random numbers from 0 to 1 for a cell of a grid.
vec4 hash4(uvec3 cell) {
    uvec4 h = uvec4(cell.x * 0x8da6b343u ^ cell.y * 0xd8163841u ^ cell.z * 0xcb1ab31fu)
        + uvec4(0u, 0x68e31da4u, 0xb5297a4du, 0x1b56c4e9u);
    h = (h ^ h >> 16) * 0x7feb352du;
    h = (h ^ h >> 15) * 0x846ca68bu;
    return vec4(h >> 8) / 16777216.0;
}

// Returns noise from 0 to 1 whose neighbouring pixels differ as much as they can (Jimenez 2014).
float dither(vec2 pixel) {
    return fract(52.9829189 * fract(dot(tileOrigin + pixel, vec2(0.06711056, 0.00583715))));
}

// Returns two more such, which have nothing in common with that one or each other (after Roberts 2018).
vec2 dithers(vec2 pixel) {
    return fract(mod(tileOrigin + pixel, 1024.0) * mat2(0.7548777, 0.5698403, 0.4142136, 0.7320508));
}
