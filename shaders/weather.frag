// Fills a face of the planet's map of cloudiness: two patterns, which clouds.glsl blends as time passes. Each is
// noise that has been sheared by winds and wound up by storms, over belts of rising and sinking air.

uniform sampler3D billows;
uniform int face;
uniform float faceSize;
uniform vec3 seed; // from 0 to 1

layout(location = 0) out vec4 cloudiness;

const int STORMS = 14;

// Has a mean of 0 and a standard deviation of 1. Easing within each texel hides the texels when they are large.
float noiseAt(vec3 p) {
    float side = float(textureSize(billows, 0).x);
    p = p * side - 0.5;
    vec3 within = fract(p);
    return (textureLod(billows, (floor(p) + mix(within, smoothstep(0.0, 1.0, within), 0.3) + 0.5) / side, 0.0).r - 0.5) * 6.4;
}

vec3 turned(vec3 v, vec3 axis, float angle) {
    return mix(axis * dot(axis, v), v, cos(angle)) + cross(axis, v) * sin(angle);
}

float pattern(vec3 up, vec3 origin) {
    float latitude = abs(up.z);
    float belts = 0.5 * exp(-60.0 * latitude * latitude) - 0.75 * exp(-40.0 * (latitude - 0.38) * (latitude - 0.38))
        + 0.55 * exp(-25.0 * (latitude - 0.8) * (latitude - 0.8));
    vec3 p = up;
    for (int i = 0; i < STORMS; i++) {
        vec3 dice = fract(origin * 7.0 + float(i) * vec3(0.7548777, 0.5698403, 0.3819660));
        float hemisphere = i % 2 == 0 ? 1.0 : -1.0, z = hemisphere * mix(0.4, 0.92, dice.y);
        vec3 eye = vec3(sqrt(1.0 - z * z) * vec2(cos(6.2831853 * dice.x), sin(6.2831853 * dice.x)), z);
        float near = exp(-distance(p, eye) / mix(0.06, 0.13, dice.z));
        p = turned(p, eye, -6.5 * hemisphere * near);
        belts += 0.8 * near;
    }
    p = turned(p, vec3(0.0, 0.0, 1.0), 0.22 * sin(5.0 * latitude));
    vec3 q = p * vec3(0.36, 0.36, 0.7) + origin;
    q += 0.016 * vec3(noiseAt(q * 1.3 + 0.3), noiseAt(q * 1.3 + 0.6), noiseAt(q.zxy * 1.3));
    return belts + 0.62 * noiseAt(q) + 0.5 * noiseAt(q.yzx * 3.7) + 0.42 * noiseAt(mix(q, up * 0.5, 0.4).zxy * 9.3) + 0.3 * noiseAt(up.yxz * 11.7 + origin);
}

void main() {
    // The faces as OpenGL lays them out.
    vec2 at = 2.0 * gl_FragCoord.xy / faceSize - 1.0;
    float side = face % 2 == 0 ? 1.0 : -1.0;
    vec3 up = normalize(face < 2 ? vec3(side, -at.y, -side * at.x) : face < 4 ? vec3(at.x, side, side * at.y) : vec3(side * at.x, -at.y, side));
    cloudiness = vec4(0.5 + vec2(pattern(up, seed), pattern(up, seed.yzx + 0.37)) / 8.0, 0.0, 1.0);
}
