// The nodes at which a formation is sampled. The counterpart of render.latticeBlock, and of cubes.Lattice.

const int MAX_OPENINGS = 3; // generated from internal/formation.MaxOpenings

layout(std140) uniform Lattice {
    vec3 low;
    float cell;
    ivec3 size;
    int across; // The samples are kept as level slices, side by side in one picture. A row of it has so many.
    vec4 openings[MAX_OPENINGS]; // their centres and radii, or zeros
} lattice;

// Returns the position of a place among the nodes, counted in cells.
vec3 positionOf(vec3 place) {
    precise vec3 position = lattice.low + place * lattice.cell;
    return position;
}

ivec2 sliceOrigin(int z) {
    return lattice.size.xy * ivec2(z % lattice.across, z / lattice.across);
}

ivec3 cornerOf(int corner) {
    return ivec3(corner, corner >> 1, corner >> 2) & 1;
}
