// Evaluates the terrain: for the pixels of checker.glsl, for each texel of a level of the terrain cache, or for the
// sites of plants. One shader does all, because it takes software drivers seconds to compile.
#include "fields/checker.glsl"
#include "fields/cache.glsl"
#include "plants/sites.glsl"
#define precise // shading needs no exact bits, so the compiler may fuse and reorder the terrain's arithmetic
#include "terrain.glsl"

const int FRAME = -1; // generated from render.frameLevel
const int SITES = -2; // generated from render.sitesLevel

uniform int level; // of the terrain cache, or one of those

layout(location = 0) out vec4 shape;
layout(location = 1) out vec4 climate;
layout(location = 2) out vec4 marks;
#ifdef RIVERS
layout(location = 3) out vec4 waters;
#endif

// Returns the ground, or the surface of a river or a lake on it. The sea's surface is known, so there it is the bed.
Ground surfaceAt(Point p, float footprint, out Inland inland) {
    Ground ground = groundAt(p, footprint, inland);
    float ashore = float(ground.height + inland.depth > 0.0);
    ground.height += ashore * inland.depth, ground.slope += ashore * inland.deepening;
    inland.cover *= ashore, inland.depth *= ashore;
    return ground;
}

#ifdef FINITE_DIFFERENCE
// Returns two directions along the surface, at right angles. The pole is an axis well away from the point.
mat2x3 compass(Point p, vec3 pole) {
    vec3 up = unitVector(p), east = normalize(cross(pole, up));
    return mat2x3(east, cross(up, east));
}

// Takes the slope from the heights at two more points, a footprint away. It walks to each and back, since holding the
// start and its compass meanwhile would take too many registers.
Ground measure(Point p, float footprint, out Inland inland) {
    bool polar = abs(unitVector(p).z) >= 0.9;
    vec3 pole = vec3(polar, 0.0, !polar);
    float stride = max(footprint, 0.02); // any shorter, and the rounding of heights would pass for slopes
    Ground ground;
    vec3 heights = vec3(0.0);
    int probe = level; // -1, but the compiler cannot know, so it keeps the loop and one copy of the terrain
    do {
        vec2 way = probe == -1 ? vec2(1.0, 0.0) : probe == 0 ? vec2(-1.0, 1.0) : vec2(0.0, -1.0);
        p = lifted(nudged(p, compass(p, pole) * way * (stride / view.radius)));
        // The footprint must seem to vary, or each loop's multiple of it would be held in a register throughout.
        ground = surfaceAt(p, max(footprint, float(probe - 2)), inland);
        heights = vec3(heights.yz, ground.height);
    } while (++probe < 2);
    ground.slope = compass(p, pole) * (heights.xy - heights.z) / stride;
    return ground;
}
#else
Ground measure(Point p, float footprint, out Inland inland) {
    return onSurface(surfaceAt(p, footprint, inland), unitVector(p), view.radius);
}
#endif

void main() {
    Point p;
    float footprint, range = 1.0;
    if (level == SITES) {
        p = siteOf(cellOfTexel(ivec2(gl_FragCoord.xy))).point;
        footprint = 0.15 * sites.cell;
    } else if (level == FRAME) {
        ivec2 pixel = checkerPixel(ivec2(gl_FragCoord.xy));
        Hit hit = hitAt(pixel);
        float height;
        p = below(view, hit.ray * hit.range, height);
        footprint = footprintAt(pixel, hit), range = hit.range;
    } else {
        p = pointOnChart(texelFromEye(float(level)) * texelSize(float(level)));
        footprint = 0.6 * texelSize(float(level)) * view.radius; // texels stay put, so a little aliasing cannot sparkle
    }
    Inland inland;
    packGround(measure(p, footprint, inland), range, shape, climate, marks);
#ifdef RIVERS
    waters = packInland(inland);
#endif
}
