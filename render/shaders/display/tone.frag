// Turns radiance into the colours of a display: exposure, a film-like curve, sRGB and dither.
#include "frame/frame.glsl"

uniform sampler2D radiance;
uniform sampler2D adapted; // stops, in one texel
uniform float adaptedShare; // 0 for a fixed exposure
uniform float stops;

layout(location = 0) out vec4 color;

// Has a slight toe, keeps middle grey, and rolls off toward 1. Very bright colours bleach, as they do on film.
vec3 filmic(vec3 light) {
    const float BLEACHING = 0.02; // the share of the light over a half that spills into the other channels
    // The curve is WHITE * x^CONTRAST / (x^CONTRAST + SHOULDER).
    const float CONTRAST = 1.22, SHOULDER = 0.6, WHITE = 1.1;
    light += BLEACHING * max(dot(light, vec3(0.33)) - 0.5, 0.0);
    vec3 contrasted = pow(light, vec3(CONTRAST));
    return WHITE * contrasted / (contrasted + SHOULDER);
}

vec3 encodeSRGB(vec3 linear) {
    return mix(12.92 * linear, 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, linear));
}

void main() {
    const float DAYLIGHT = 0.85; // the exposure at 0 stops
    float exposure = DAYLIGHT * exp2(stops + adaptedShare * texelFetch(adapted, ivec2(0), 0).r);
    vec3 light = max(texelFetch(radiance, ivec2(gl_FragCoord.xy), 0).rgb * exposure, 1e-9);
    color = vec4(encodeSRGB(filmic(light)) + (dither(gl_FragCoord.xy) - 0.5) / 256.0, 1.0);
}
