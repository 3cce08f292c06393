// Fills a level of the terrain cache with how the land looks from afar, for water to mirror.
#include "fields/cache.glsl"
#include "ground/cover.glsl"

uniform int level;
uniform sampler2DArray shapes, climates, marks, patchLayers;

layout(location = 0) out vec4 appearance; // the albedo, trees included, and the share of the sky that those hide

void main() {
    const float CANOPY = 0.45; // its albedo over that of its leaves
    ivec3 texel = ivec3(gl_FragCoord.xy, level);
    Patches patches = unpackPatches(texelFetch(patchLayers, texel, 0), texelSize(float(level)) * view.radius);
    Ground ground = shifted(
        unpackGround(texelFetch(shapes, texel, 0), texelFetch(climates, texel, 0), texelFetch(marks, texel, 0)),
        patches);
    float weights[MATERIALS];
    materialWeights(ground, weights);
    Cover cover = coverAt(ground, NO_INLAND, patches, weights);
    vec3 albedo = groundAlbedo(ground, patches, cover, weights, 0.0, vec3(1.0));
    appearance = vec4(mix(albedo, CANOPY * leavesOf(cover, cover.conifers), min(2.0 * cover.shade, 1.0)), cover.shade);
}
