// The sites of one stratum on one face of the cube, in a window around the eye. The window wraps around in its
// textures, so that moving only fills in its edges. The counterpart of package sites, and of render.sitesBlock.
#include "frame/frame.glsl"

const int TREES = 0; // generated from internal/sites.Trees
const int SHRUBS = 1; // generated from internal/sites.Shrubs
const int STONES = 2; // generated from internal/sites.Stones
const int HERBS = 3; // generated from internal/sites.Herbs
const int SITE_STEPS = 64; // generated from internal/sites.Steps

layout(std140) uniform Sites {
    mat3 axes; // columns: along the face twice, and out of it
    ivec3 cornerHi; // of the window's first cell
    float step; // radii
    ivec3 cornerLo;
    float cell; // metres
    ivec2 firstCell;
    ivec2 firstTexel; // where that is kept
    ivec2 eyeCell; // counted from the first, as are all cells below
    int side; // cells
    uint salt;
    int stratum;
    float reach; // metres from the eye within which the stratum stands
    float largest; // metres: larger things become impostors at the same range as those of this size
} sites;

struct Site {
    Point point;
    float rank; // from 0 to 1: the site is taken where the density is higher
    float facing; // the cosine between the ground and the face, or 0 if the site belongs to another face
};

ivec2 cellOfTexel(ivec2 texel) {
    ivec2 cell = texel - sites.firstTexel;
    return cell + sites.side * ivec2(lessThan(cell, ivec2(0)));
}

ivec2 texelOfCell(ivec2 cell) {
    ivec2 texel = cell + sites.firstTexel;
    return texel - sites.side * ivec2(greaterThanEqual(texel, ivec2(sites.side)));
}

// Returns the nth four random numbers of a cell.
vec4 cellRandom(ivec2 cell, uint n) {
    return hash4(uvec3(sites.firstCell + cell, sites.salt + 32u * n));
}

Site siteOf(ivec2 cell) {
    const int MARGIN = 5; // steps
    vec4 random = cellRandom(cell, 0u);
    ivec2 steps = cell * SITE_STEPS + MARGIN + (ivec2(random.xy * 256.0) * (SITE_STEPS - 2 * MARGIN) >> 8);
    Point p = nudged(Point(sites.cornerHi, sites.cornerLo), sites.axes * vec3(vec2(steps) * sites.step, 0.0));
    vec2 across = abs(unitVector(p) * sites.axes).xy;
    float ahead = sqrt(max(1.0 - dot(across, across), 0.0));
    // A Newton step along the face's axis gives the height above it the digits that a float lacks.
    p = nudged(p, sites.axes[2] * ahead);
    p = nudged(p, sites.axes[2] * (-0.5 * excessOf(p) / max(ahead, 0.5)));
    bool ours = ahead >= max(across.x, across.y);
    return Site(Point(ours ? p.hi : view.hi, ours ? p.lo : view.lo), random.z, ours ? ahead : 0.0);
}
