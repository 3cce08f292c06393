// Evaluates the terrain: for the pixels of checker.glsl, or for each texel of a level of the clipmap. One shader does
// both, because it takes software drivers seconds to compile.
#include "checker.glsl"
#include "clipmap.glsl"
#define precise // shading needs no exact bits, so the compiler may fuse and reorder the terrain's arithmetic
#include "terrain.glsl"

uniform int level; // or -1 for the frame

layout(location = 0) out vec4 shape;
layout(location = 1) out vec4 climate;
layout(location = 2) out vec4 marks;

#ifdef FINITE_DIFFERENCE
// Takes the slope from the heights at two more points, a footprint away.
Ground measure(Point p, vec3 up, float footprint) {
    vec3 east = normalize(cross(abs(up.z) < 0.9 ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0), up));
    vec3 north = cross(up, east);
    float stride = max(footprint, 0.02); // any shorter, and the rounding of heights would pass for slopes
    Ground ground;
    vec3 heights = vec3(0.0);
    int probe = level; // -1, but the compiler cannot know, so it keeps the loop and one copy of the terrain
    do {
        ground = groundAt(nudged(p, (probe == -1 ? east : probe == 0 ? north : vec3(0.0)) * (stride / view.radius)), footprint);
        heights = vec3(heights.yz, ground.height);
    } while (++probe < 2);
    ground.slope = (east * (heights.x - heights.z) + north * (heights.y - heights.z)) / stride;
    return ground;
}
#else
Ground measure(Point p, vec3 up, float footprint) {
    return onSurface(groundAt(p, footprint), up, view.radius);
}
#endif

void main() {
    Point p;
    float footprint, range = 1.0;
    if (level < 0) {
        ivec2 pixel = checkerPixel(ivec2(gl_FragCoord.xy));
        Hit hit = hitAt(pixel);
        float height;
        p = below(view, hit.ray * hit.range, height);
        footprint = footprintAt(pixel, hit), range = hit.range;
    } else {
        p = pointOnChart(texelFromEye(float(level)) * texelSize(float(level)));
        footprint = 0.6 * texelSize(float(level)) * view.radius; // texels stay put, so a little aliasing cannot sparkle
    }
    packGround(measure(p, unitVector(p), footprint), range, shape, climate, marks);
}
