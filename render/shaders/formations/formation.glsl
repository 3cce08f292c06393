// Where a formation stands in this frame. The counterpart of render.formationBlock.
#include "frame/frame.glsl"

layout(std140) uniform Formation {
    mat3 axes; // columns: its x, y and z in the planet's frame
    mat3 toShadow; // from its frame to its shadow map, which runs from −1 to 1 on each axis, with the sun at +z
    vec3 origin; // from the eye
    float cell; // metres across a cube, in the mean over its two levels of detail
    vec3 shadowCentre;
    float shadowDepth; // metres toward the sun in a unit of the map
    float shadowLength; // metres at which its shadow has faded away
} formation;

// Returns an offset from the eye in the formation's frame.
vec3 inFormation(vec3 offset) {
    return (offset - formation.origin) * formation.axes;
}

vec3 inShadowMap(vec3 position) {
    return formation.toShadow * (position - formation.shadowCentre);
}
