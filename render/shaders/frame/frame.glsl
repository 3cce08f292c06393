// What the shading passes of a frame share, and what each pixel's ray meets.
#include "frame/frameblock.glsl"

const float PI = 3.14159265;
const float SUN = 10.0; // its irradiance above the air, in the units of the HDR buffer
const float NOWHERE = 1e30;

uniform sampler2D depths;

struct Hit {
    vec3 ray; // of length 1
    float range; // metres, or NOWHERE
    bool seaLevel; // the ray meets the sphere of the sea before any triangle
};

// Returns the offset from the eye, one metre ahead, that a position in the framebuffer shows.
vec3 pixelRay(vec2 pixel) {
    return vec3((2.0 * (tileOrigin + pixel) / view.size - 1.0) * view.tangent, 1.0) * view.rotation;
}

// Returns the angle in radians of a pixel at the picture's centre.
float pixelAngle() {
    return 2.0 * view.tangent.y / view.size.y;
}

// Returns the pixel that the first texel of aerial.frag is for. All tiles of a picture share one grid of them.
ivec2 aerialOrigin() {
    return aerialScale / 2 - ivec2(mod(tileOrigin + 0.5, float(aerialScale)));
}

bool hasSea() {
    return seas > 0;
}

// Returns the height of the ground, or of the sea where that covers it.
float afloat(float height) {
    return hasSea() ? max(height, 0.0) : height;
}

bool underSea() {
    return hasSea() && view.height < 0.0;
}

// Returns the distances along a ray from the eye into and out of the sphere at a height, or -1 for a miss.
// They are found without cancellation, so they are good to a millimetre from just above that sphere.
vec2 crossSphere(vec3 ray, float height) {
    float toCentre = -(view.radius + view.height) * dot(view.up, ray);
    float power = (view.height - height) * (2.0 * view.radius + view.height + height);
    float square = toCentre * toCentre - power;
    float first = toCentre + (toCentre < 0.0 ? -1.0 : 1.0) * sqrt(max(square, 1e-12));
    return square < 0.0 ? vec2(-1.0) : vec2(min(first, power / first), max(first, power / first));
}

float depthAt(ivec2 pixel) {
    return texelFetch(depths, clamp(pixel, ivec2(0), ivec2(tileSize) - 1), 0).r;
}

Hit hitAt(ivec2 pixel) {
    vec3 ray = pixelRay(vec2(pixel) + 0.5);
    float depth = depthAt(pixel);
    float range = depth > 0.0 ? NEAR / depth * length(ray) : NOWHERE;
    ray = normalize(ray);
    vec2 crossings = crossSphere(ray, 0.0);
    float toSea = view.height < 0.0 ? crossings.y : crossings.x;
    bool seaLevel = hasSea() && toSea >= 0.0 && toSea < range;
    return Hit(ray, seaLevel ? max(toSea, NEAR) : range, seaLevel);
}

// Returns the size in metres of what a pixel covers. Ground seen at a slant is filtered more, but not fully.
float footprintAt(ivec2 pixel, Hit hit) {
    const int REACH = 3; // pixels: enough to span a few triangles
    float here = depthAt(pixel);
    float change = min(abs(depthAt(pixel + ivec2(0, REACH)) - here), abs(depthAt(pixel - ivec2(0, REACH)) - here));
    float stretch = change / (max(here, 1e-20) * float(REACH) * pixelAngle());
    stretch = hit.seaLevel ? 1.0 / max(abs(dot(hit.ray, view.up)), 0.01) : stretch;
    return hit.range * pixelAngle() * clamp(sqrt(0.5 * stretch), 1.0, 2.5);
}

// Returns four random numbers from 0 to 1 for a cell of a grid.
vec4 hash4(uvec3 cell) {
    uvec4 h = uvec4(cell.x * 0x8da6b343u ^ cell.y * 0xd8163841u ^ cell.z * 0xcb1ab31fu) + uvec4(0u, 0x68e31da4u, 0xb5297a4du, 0x1b56c4e9u);
    h = (h ^ h >> 16) * 0x7feb352du;
    h = (h ^ h >> 15) * 0x846ca68bu;
    return vec4(h >> 8) / 16777216.0;
}

// Returns noise from 0 to 1 whose neighbouring pixels differ as much as they can (Jimenez 2014).
float dither(vec2 pixel) {
    return fract(52.9829189 * fract(dot(tileOrigin + pixel, vec2(0.06711056, 0.00583715))));
}

// Returns a number of turns that a GPU's compiler cannot know. Given the number, it would write the loop out, start
// the reads of every turn at once, and run short of registers. llvmpipe has none to run short of.
int rolled(int turns) {
#if defined(RELAY)
    return turns;
#else
    return turns + (seas >> 1);
#endif
}
