// Work that a driver cannot skip, to try its timer on.

layout(location = 0) out vec4 color;

void main() {
    vec2 p = gl_FragCoord.xy;
    for (int i = 0; i < 32; i++) {
        p = sin(p.yx * 1.7 + p);
    }
    color = vec4(p, 0.0, 1.0);
}
