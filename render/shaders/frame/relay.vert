// One triangle that covers the viewport, as in screen.vert. It also relays the blocks of frameblock.glsl, because
// llvmpipe reads a flat input once a triangle but a uniform once a pixel. On a GPU that would only cost registers.
// OpenGL guarantees room for 60 numbers, and these are 50.
#include "eye.glsl"

layout(std140) uniform View {
    Eye view;
    vec2 tileOrigin, tileSize;
} camera;

layout(std140) uniform Frame {
    vec3 sun;
    float seconds;
    uvec3 detailOrigin;
    int seas;
    mat3 toDetail;
    int aerialScale;
    float waterLevel;
    ivec2 slantStep;
} frame;

flat out Eye view;
flat out vec2 tileOrigin, tileSize;
flat out vec3 sun;
flat out float seconds;
flat out uvec3 detailOrigin;
flat out int seas;
flat out mat3 toDetail;
flat out int aerialScale;
flat out float waterLevel;
flat out ivec2 slantStep;

void main() {
    view = camera.view, tileOrigin = camera.tileOrigin, tileSize = camera.tileSize;
    sun = frame.sun, seconds = frame.seconds, detailOrigin = frame.detailOrigin;
    seas = frame.seas, toDetail = frame.toDetail, aerialScale = frame.aerialScale, waterLevel = frame.waterLevel;
    slantStep = frame.slantStep;
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
}
