// A vertex of a model: the counterpart of models.Packed.
#include "plants/model.glsl"

const float MODEL_REACH = 32.0; // generated from render/internal/models.Reach
const float UV_STEPS = 12.0; // generated from render/internal/models.UVSteps

uniform isamplerBuffer vertices;
uniform int firstModel, firstVertex, modelVertices; // of the stratum

struct ModelVertex {
    vec3 position, normal;
    vec2 uv;
    float card, shade, flex, openness;
};

ModelVertex vertexOf(int model) {
    uvec4 words = uvec4(texelFetch(vertices, firstVertex + (model - firstModel) * modelVertices + gl_VertexID));
    vec3 position = vec3(unpackUnorm2x16(words.x), unpackUnorm2x16(words.y).x);
    vec4 marks = unpackUnorm4x8(words.y), surface = 255.0 * unpackUnorm4x8(words.w);
    return ModelVertex((2.0 * position - 1.0) * MODEL_REACH, unpackSnorm4x8(words.z).xyz, surface.xy / UV_STEPS,
        round(surface.w), surface.z / 127.5, marks.z, marks.w);
}
