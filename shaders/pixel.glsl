// The point of the surface that a pixel shows, for the passes that shade it.
#include "clipmap.glsl"
#include "ground.glsl"

#ifdef CACHED
uniform sampler2DArray shapes, climates, marks;
#else
uniform sampler2D shapes, climates, marks;
#endif

struct Pixel {
    Hit hit;
    vec3 offset; // from the eye
    vec3 up;
    float height; // of the drawn point, which is within the pixel error of the ground
    float footprint;
    Cached cached;
    Ground ground;
};

Pixel thisPixel() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    Pixel p;
    p.hit = hitAt(at);
    p.offset = p.hit.ray * p.hit.range;
    Point point = below(view, p.offset, p.height);
    p.up = unitVector(point);
    p.footprint = THRIFTY == 1 ? 1.3 * p.hit.range * pixelAngle() : footprintAt(at, p.hit);
    p.cached = findCached(point, p.hit.range * pixelAngle());
#ifdef CACHED
    p.ground = unpackGround(readCached(shapes, p.cached), readCached(climates, p.cached), readCached(marks, p.cached));
#else
    p.ground = unpackGround(texelFetch(shapes, at, 0), texelFetch(climates, at, 0), texelFetch(marks, at, 0));
#endif
    return p;
}
