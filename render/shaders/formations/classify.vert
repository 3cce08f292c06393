// Finds the case of each cube of the lattice. A vertex is a cube.
#include "formations/lattice.glsl"

uniform sampler2D densities;

flat out ivec4 candidate; // its first node, and its case

void main() {
    ivec3 cubes = lattice.size - 1;
    ivec3 node = ivec3(gl_VertexID % cubes.x, gl_VertexID / cubes.x % cubes.y, gl_VertexID / (cubes.x * cubes.y));
    ivec2 below = sliceOrigin(node.z) + node.xy, above = sliceOrigin(node.z + 1) + node.xy;
    int solid = 0;
    for (int corner = 0; corner < 8; corner++) {
        solid |= int(texelFetch(densities, (corner < 4 ? below : above) + cornerOf(corner).xy, 0).r > 0.0) << corner;
    }
    candidate = ivec4(node, solid);
}
