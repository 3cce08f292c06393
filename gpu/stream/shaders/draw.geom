// Makes a triangle of a leaf. Leaves are drawn as points, since that is how transform feedback has counted them.
#include "surface.glsl"

layout(points) in;
layout(triangle_strip, max_vertices = 3) out;

in Placed {
    flat vec4 clip[3];
    flat vec3 levels;
} placed[];

void emit(vec4 clip, float level) {
    gl_Position = clip;
    surfaceLevel = level;
    EmitVertex();
}

void main() {
    emit(placed[0].clip[0], placed[0].levels.x);
    emit(placed[0].clip[1], placed[0].levels.y);
    emit(placed[0].clip[2], placed[0].levels.z);
}
