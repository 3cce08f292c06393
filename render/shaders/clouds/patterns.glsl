// What the weather map is drawn with.

uniform sampler3D grain, billows;
uniform vec3 seed; // from 0 to 1

// Returns the channels of a volume, each with a mean of 0 and a deviation of about 1. Easing within each texel hides
// the texels when they are large.
vec4 noiseAt(sampler3D volume, vec3 p) {
    float side = float(textureSize(volume, 0).x);
    p = (p + seed) * side - 0.5;
    vec3 within = fract(p);
    return (textureLod(volume, (floor(p) + mix(within, smoothstep(0.0, 1.0, within), 0.3) + 0.5) / side, 0.0) - 0.5)
        * 6.4;
}

vec3 turned(vec3 v, vec3 axis, float angle) {
    return mix(axis * dot(axis, v), v, cos(angle)) + cross(axis, v) * sin(angle);
}

float bell(float x) {
    return exp(-x * x);
}

float fade(float from, float to, float x) {
    return 1.0 - smoothstep(from, to, x);
}
