// Samples a formation's density at every node of its lattice.
#include "formations/density.glsl"
#include "formations/lattice.glsl"

uniform sampler2D grounds; // the terrain's z in each column

layout(location = 0) out float density;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy), slice = texel / lattice.size.xy, column = texel - slice * lattice.size.xy;
    vec3 p = positionOf(vec3(column, slice.x + slice.y * lattice.across));
    precise float depth = texelFetch(grounds, column, 0).r - p.z;
    density = fieldAt(p, depth);
}
