// Keeps the cubes that the surface passes through. They are few, so the costly march.geom sees no others.

layout(points) in;
layout(points, max_vertices = 1) out;

flat in ivec4 candidate[];
flat out ivec4 crossed;

void main() {
    if (candidate[0].w == 0 || candidate[0].w == 255) return;
    crossed = candidate[0];
    EmitVertex();
}
