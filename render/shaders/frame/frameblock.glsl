// The camera of view.glsl and the frame's own numbers, as a shading pass reads them. The counterpart of
// render.frameBlock.
#include "eye.glsl"

#if !defined(RELAY)
#include "view.glsl"

layout(std140) uniform Frame {
    vec3 sun; // toward it
    float seconds; // of the clock, wrapped
    uvec3 detailOrigin; // the eye in the axes of the detail textures, in 2^-12 m, wrapped
    int seas; // 1 if there is a sea
    mat3 toDetail;
    int aerialScale; // pixels each way that share a texel of aerial.frag
    float waterLevel; // of the lake or river that the eye is in, or else 0
    ivec2 slantStep; // a few pixels toward the horizon, whatever the roll
};
#else
// From relay.vert.
flat in Eye view;
flat in vec2 tileOrigin, tileSize;
flat in vec3 sun;
flat in float seconds;
flat in uvec3 detailOrigin;
flat in int seas;
flat in mat3 toDetail;
flat in int aerialScale;
flat in float waterLevel;
flat in ivec2 slantStep;
#endif
