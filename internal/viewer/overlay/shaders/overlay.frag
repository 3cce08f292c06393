// Paints the viewer's overlay from its atlas, with premultiplied alpha.

uniform sampler2D atlas;

in vec2 inAtlas;
in vec4 tint;

layout(location = 0) out vec4 color;

void main() {
    color = tint * textureLod(atlas, inAtlas / vec2(textureSize(atlas, 0)), 0.0);
}
