// Passes on the records that cull.vert keeps, for transform feedback.

layout(points) in;
layout(points, max_vertices = 1) out;

in Candidate {
    vec4 place, up, across, color, sway;
    flat int kept;
} candidate[];

out vec4 instance[5];

void main() {
    if (candidate[0].kept == 1) {
        instance[0] = candidate[0].place, instance[1] = candidate[0].up, instance[2] = candidate[0].across;
        instance[3] = candidate[0].color, instance[4] = candidate[0].sway;
        EmitVertex();
    }
}
