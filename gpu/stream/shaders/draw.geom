// Makes a triangle of a leaf. Leaves are drawn as points, since that is how transform feedback has counted them.
#include "surface.glsl"

layout(points) in;
layout(triangle_strip, max_vertices = 3) out;

in Placed {
    flat vec4 clip[3];
    flat vec3 levels;
} placed[];

void main() {
    for (int i = 0; i < 3; i++) {
        gl_Position = placed[0].clip[i];
        surfaceLevel = placed[0].levels[i];
        EmitVertex();
    }
}
