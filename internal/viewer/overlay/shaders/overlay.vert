// Places a corner of the viewer's overlay. The counterpart of overlay.corner.

layout(location = 0) in ivec4 place; // in the window and in the atlas, as floats, in pixels from the top left
layout(location = 1) in ivec4 channels;

uniform vec2 windowSize;

out vec2 inAtlas;
out vec4 tint;

void main() {
    vec4 at = intBitsToFloat(place);
    gl_Position = vec4((2.0 * at.xy / windowSize - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    inAtlas = at.zw;
    tint = vec4(channels) / 255.0;
}
