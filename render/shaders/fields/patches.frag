// Fills a level of the terrain cache with the noise of patches.glsl.
#include "fields/cache.glsl"
#include "ground/patchnoise.glsl"

uniform int level;

layout(location = 0) out vec4 noise;

void main() {
    float size = texelSize(float(level));
    noise = patchNoise(pointOnChart(texelFromEye(float(level)) * size), size * view.radius);
}
