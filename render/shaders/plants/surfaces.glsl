// What is kept of a plant or a loose rock at a pixel, until shade.frag lights it.

struct Surface {
    vec3 albedo;
    float openness; // the share of the sky that it sees
    vec3 normal;
    float behind; // how far it is behind the depth that was drawn, as a share of that
    int model;
    bool leaf; // it lets light through
};

// Pale leaves are also yellower.
vec3 shaded(vec3 color, vec3 accent, float accentShare, float shade, bool rock) {
    return mix(color * max(1.0 + (shade - 1.0) * (rock ? vec3(1.0) : vec3(1.3, 1.0, 0.7)), 0.0),
        (rock ? 1.7 * color : accent) * shade, accentShare);
}

// Each takes eight bits a channel. The normal is folded onto an octahedron.
void packSurface(Surface s, out vec4 tint, out vec4 form) {
    vec3 n = s.normal / dot(abs(s.normal), vec3(1.0));
    vec2 folded = n.z >= 0.0 ? n.xy : (1.0 - abs(n.yx)) * (2.0 * step(0.0, n.xy) - 1.0);
    tint = vec4(sqrt(s.albedo), s.openness);
    form = vec4(0.5 + 0.5 * folded, sqrt(s.behind), float(2 * s.model + int(s.leaf)) / 255.0);
}

Surface unpackSurface(vec4 tint, vec4 form) {
    vec3 n = vec3(2.0 * form.xy - 1.0, 0.0);
    n.z = 1.0 - abs(n.x) - abs(n.y);
    n.xy -= max(-n.z, 0.0) * (2.0 * step(0.0, n.xy) - 1.0);
    int code = int(255.0 * form.w + 0.5);
    return Surface(tint.rgb * tint.rgb, tint.a, normalize(n), form.z * form.z, code >> 1, (code & 1) == 1);
}
