// Moves the exposure, in stops, toward what the frame needs. It lives in one texel, and never leaves the GPU.

uniform sampler2D radiance;
uniform sampler2D previous;
uniform float adaptation; // the share of the way to go

layout(location = 0) out vec4 stops;

const int GRID = 16;
const float DAYLIGHT = 0.25; // the luminance that needs no correction
const vec2 RANGE = vec2(-1.0, 6.0); // stops
const float CORRECTED = 0.7; // the share of the stops that is made up, so that dusk still looks darker
const float BRIGHTEST = 3.0; // luminance; more, such as the sun, counts as this

void main() {
    // Bright parts count for more, or the black around a planet would burn it out.
    float sum = 0.0, weights = 1e-9;
    for (int i = 0; i < GRID * GRID; i++) {
        vec3 light = textureLod(radiance, (vec2(i % GRID, i / GRID) + 0.5) / float(GRID), 0.0).rgb;
        float luminance = min(dot(light, vec3(0.2126, 0.7152, 0.0722)), BRIGHTEST), weight = sqrt(luminance);
        sum += luminance * weight;
        weights += weight;
    }
    float wanted = clamp(CORRECTED * log2(DAYLIGHT / max(sum / weights, 1e-9)), RANGE.x, RANGE.y);
    stops = vec4(mix(texelFetch(previous, ivec2(0), 0).r, wanted, adaptation));
}
