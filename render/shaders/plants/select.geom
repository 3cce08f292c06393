// Passes on the cells that select.vert keeps, for transform feedback.

layout(points) in;
layout(points, max_vertices = 1) out;

flat in ivec4 candidate[];

flat out ivec4 selected;

void main() {
    if (candidate[0].z == 1) {
        selected = candidate[0];
        EmitVertex();
    }
}
