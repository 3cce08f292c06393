// Draws a model into its row of the atlas of impostors. Each instance is a view.
#include "plants/vertex.glsl"
#include "plants/atlas.glsl"

uniform int model;

out vec4 facing; // the normal in the view's axes, and the openness
out vec4 onCard; // the coordinates, the shade, and the depth from 0 in front to 1 behind
flat out float card;

void main() {
    const float RIGHT_ANGLE = 1.57079633;
    int row = gl_InstanceID / AZIMUTHS;
    float elevation = RIGHT_ANGLE * float(row) / float(ELEVATIONS - 1);
    float azimuth = 4.0 * RIGHT_ANGLE * float(gl_InstanceID - row * AZIMUTHS) / float(AZIMUTHS);
    vec3 right = vec3(-sin(azimuth), cos(azimuth), 0.0);
    vec3 back = vec3(cos(elevation) * vec2(right.y, -right.x), sin(elevation));
    mat3 axes = mat3(right, cross(back, right), back);

    ModelVertex v = vertexOf(model);
    vec3 seen = v.position * axes;
    float low = models[model].lows[row], high = models[model].highs[row];
    float depth = 0.5 - 0.5 * (seen.z - 0.5 * heightOf(model) * back.z) / thicknessOf(model, back.z);
    vec2 inTile = vec2(0.5 + 0.5 * seen.x / radiusOf(model), (seen.y - low) / (high - low));
    gl_Position = vec4(2.0 * inAtlas(model, gl_InstanceID, inTile) - 1.0, 0.5 - 0.25 * depth, 1.0);
    facing = vec4(v.normal * axes, v.openness), onCard = vec4(v.uv, v.shade, depth), card = v.card;
}
