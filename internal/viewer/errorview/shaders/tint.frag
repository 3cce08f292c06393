// Colours each pixel by its error. The counterpart of meter.Picture.Map.
#include "errors.glsl"

const int SHADES = 64; // generated from internal/viewer/errorview.shades

uniform sampler2D depths, errors;
uniform sampler2D ramp; // SHADES texels for each multiple of the target
uniform float target; // pixels

layout(location = 0) out vec4 color;

void main() {
    const vec3 SEA = vec3(70.0 / 255.0), SKY = vec3(0.0);
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float error = texelFetch(errors, pixel, 0).r;
    // Rounding up keeps an error that is just over the target from passing for one within it.
    int shade = int(clamp(ceil(error / target * float(SHADES)), 0.0, float(textureSize(ramp, 0).x - 1)));
    vec3 unmeasured = texelFetch(depths, pixel, 0).r > 0.0 ? SEA : SKY;
    color = vec4(error == UNMEASURED ? unmeasured : texelFetch(ramp, ivec2(shade, 0), 0).rgb, 1.0);
}
