// Softens the stairs of edges by blurring along them, in the manner of Lottes's FXAA.

uniform sampler2D picture;

layout(location = 0) out vec4 color;

vec3 colorAt(vec2 offset) {
    return textureLod(picture, (gl_FragCoord.xy + offset) / vec2(textureSize(picture, 0)), 0.0).rgb;
}

float luma(vec3 c) {
    return dot(c, vec3(0.3, 0.55, 0.15));
}

void main() {
    const vec2 CONTRAST = vec2(0.08, 0.25); // steps of luma at which blurring starts, and is full
    vec3 centre = colorAt(vec2(0.0));
    vec4 corners = vec4(luma(colorAt(vec2(-0.5, -0.5))), luma(colorAt(vec2(0.5, -0.5))), luma(colorAt(vec2(-0.5, 0.5))),
        luma(colorAt(vec2(0.5, 0.5))));
    vec2 rise = vec2(dot(corners, vec4(-1.0, 1.0, -1.0, 1.0)), dot(corners, vec4(-1.0, -1.0, 1.0, 1.0)));
    // The nearer an edge is to an axis, the longer its stairs, and the farther the blur reaches.
    vec2 along = vec2(-rise.y, rise.x) / (max(min(abs(rise.x), abs(rise.y)), 0.3 * length(rise)) + 1e-4);
    vec3 blurred = 0.25 * (colorAt(0.17 * along) + colorAt(-0.17 * along) + colorAt(0.5 * along)
        + colorAt(-0.5 * along));
    color = vec4(mix(centre, blurred, smoothstep(CONTRAST.x, CONTRAST.y, length(rise))), 1.0);
}
