// How far from the eye things stand, and the cascades of their shadows. Trees reach farthest; each cascade after the
// first, like the shrubs and the stones, has a quarter of the reach before it. The counterpart of render.plantsBlock.
#include "frame/frame.glsl"

const int CASCADES = 4; // generated from render.cascades
const int MAX_CLEARINGS = 32; // generated from render.maxClearings
const float SHADOW_DEPTH = 16384.0; // metres toward the sun that a cascade spans

layout(std140) uniform Plants {
    mat3 sunAxes; // columns: across the sunlight twice, and toward the sun
    vec4 cascades[CASCADES]; // the eye from the centre, in metres along those axes; and the half width
    float treeReach; // metres
    float nearest; // no ground counts as nearer than this, so that from high up nothing needs to be placed
    float meshRange; // in heights of a model: beyond this it is an impostor
    float wind; // m/s
    float texelAngle; // radians, of a texel of grid.glsl
    float shadowSide; // texels
    int clearingCount;
    vec4 clearings[MAX_CLEARINGS]; // of formations: from the eye to the centre, and the radius
} plants;

// Returns the share of the pixels at a range in which a stratum stands. In the others it is a part of the ground's
// look. They are told apart by dither, so the picture passes evenly from one to the other.
float standingShare(float range, float reach) {
    return 1.0 - smoothstep(0.55 * reach, reach, max(range, plants.nearest));
}

// Returns a place in a cascade, from 0 to 1 on each axis.
vec3 inCascade(vec3 offset, int cascade) {
    vec4 c = plants.cascades[cascade];
    return 0.5 + (c.xyz + offset * plants.sunAxes) / vec3(2.0 * c.ww, SHADOW_DEPTH);
}

// Returns whether a ball may be in the picture.
bool inView(vec3 offset, float radius) {
    vec3 c = toCamera(view, offset);
    return all(lessThan(abs(c.xy), c.z * view.tangent + radius * sqrt(1.0 + view.tangent * view.tangent)));
}
