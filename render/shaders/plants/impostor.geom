// Makes the quad of each plant that impostor.vert keeps.

layout(points) in;
layout(triangle_strip, max_vertices = 4) out;

in Billboard {
    vec4 corner, wide, tall, right, back, tint, views, accent;
    vec2 turn;
} billboard[];

out vec4 inTile; // then the same in the view from above, which is turned to suit
flat out vec4 right, back, tint, views, accent;
flat out vec2 turn;

void emit(vec2 at) {
    gl_Position = billboard[0].corner + at.x * billboard[0].wide + at.y * billboard[0].tall;
    accent = billboard[0].accent, turn = billboard[0].turn;
    inTile = vec4(at, 0.5 + mat2(turn, -turn.y, turn.x) * (at - 0.5));
    right = billboard[0].right, back = billboard[0].back, tint = billboard[0].tint, views = billboard[0].views;
    EmitVertex();
}

void main() {
    if (billboard[0].views.w > billboard[0].views.z) {
        emit(vec2(0.0, 0.0));
        emit(vec2(1.0, 0.0));
        emit(vec2(0.0, 1.0));
        emit(vec2(1.0, 1.0));
    }
}
