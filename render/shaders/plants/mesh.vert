// Puts a vertex of a model in its place. Each instance is a record of cull.vert.
#include "plants/vertex.glsl"
#include "plants/reach.glsl"

layout(location = 0) in vec4 place;
layout(location = 1) in vec4 up;
layout(location = 2) in vec4 across;
layout(location = 3) in vec4 color;
layout(location = 4) in vec4 sway;

out vec4 facing; // the normal, and the openness
out vec3 onCard; // the coordinates, and the metres from the eye
flat out vec4 tint; // the colour, and the dither below which it shows
flat out vec4 accent; // and the shade
flat out vec2 kind; // the card and the model

void main() {
    // What is buried is drawn out by some pixels, to meet a mesh that lies too low. Blades would look stretched.
    const float ROOT_PIXELS = 8.0, BLADE_ROOT_PIXELS = 2.0;
    const float FLUTTER = 0.007, FLUTTER_RATE = 4.0; // metres for each m/s of wind; radians a second
    int model = int(across.w);
    ModelVertex v = vertexOf(model);
    mat3 axes = mat3(across.xyz, cross(up.xyz, across.xyz), up.xyz);
    float height = heightOf(model), rise = clamp(v.position.z / height, 0.0, 1.0);
    vec3 offset = place.xyz + up.w * (axes * v.position + sway.xyz * (height * rise * rise));
    vec3 flutter = sin(FLUTTER_RATE * seconds + sway.w + 1.7 * v.position.yzx + vec3(0.0, 2.0, 4.0));
    offset += flutter * (FLUTTER * plants.wind * v.flex * min(up.w * height, 1.0));
    float roots = (model < GRASSES ? ROOT_PIXELS : BLADE_ROOT_PIXELS) * plants.texelAngle * length(place.xyz);
    offset -= up.xyz * (v.position.z < 0.0 && v.flex == 0.0 ? roots : 0.0);
    gl_Position = toClip(offset);
    facing = vec4(axes * v.normal, v.openness * openAmongTrees(model, fract(across.w), rise));
    onCard = vec3(v.uv, length(offset));
    tint = color, accent = vec4(models[model].accent, v.shade), kind = vec2(v.card, model);
}
