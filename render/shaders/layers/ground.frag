// Records the layers of the pixels that show land or water, as ground/ground.frag shades them. Without LABELS it spares
// the work of telling materials apart.
#include "ground/light.glsl"
#include "sea/shore.glsl"
#include "layers/layers.glsl"

uniform bool wet; // the pixels may show water from above

// Returns the material that has most of a pixel, with the patches and the detail that the picture shows.
int dominantMaterial(Pixel p) {
    Detail detail;
    Rock rock;
    Mixture m;
    if (stage(1)) detail = detailAt(p.offset, p.height, p.footprint, false);
    if (stage(2)) rock = rockAt(p, detail);
    if (stage(3)) m = mixtureAt(p, detail, rock);
    Cover cover = coverAt(m.lie, p.inland, m.patches, m.weights);
    replace(m.weights, FOREST, GRASS, 1.0 - cover.floor); // a clearing is sward
    int dominant = SOIL;
    float most = 0.0;
    for (int i = 0; i < MATERIALS; i++) {
        dominant = m.weights[i] > most ? i : dominant;
        most = max(most, m.weights[i]);
    }
    return dominant;
}

// Returns the range at which a ray met a river or a lake of some slope, on its way to the bed that the mesh is.
float rangeToInland(Pixel p, vec3 slope) {
    const float NEAREST_SHARE = 0.01; // of the range, should the surface seem to pass over the eye
    // Going back by some metres, the ray gains steepness times those on the surface, and their square over a diameter.
    float sunk = max(p.ground.height - p.height, 0.0), steepness = -dot(p.hit.ray, p.up - slope);
    float across = 1.0 - dot(p.hit.ray, p.up) * dot(p.hit.ray, p.up);
    float back = 2.0 * sunk / max(steepness + sqrt(steepness * steepness + 2.0 * sunk * across / view.radius), 1e-9);
    return max(p.hit.range - back, NEAREST_SHARE * p.hit.range);
}

void main() {
    Pixel p = thisPixel(), ashore = p;
    float flooded = wet ? floodedShare(p, ashore.ground.height) : 0.0;
    float range = p.hit.range, level = p.ground.height;
    vec3 normal = p.up - p.ground.slope;
    bool water = true;
    if (underWater()) {
        ashore.ground.height -= p.inland.depth;
        water = p.hit.seaLevel, level = water ? waterLevel : ashore.ground.height;
        // The fields have the slope of a lake's surface, so its bed takes that of the mesh.
        vec3 facet = cross(dFdx(p.offset) / range, dFdy(p.offset) / range);
        normal = water ? -p.up : p.inland.depth > 0.0 ? facet : normal;
    } else if (flooded > 0.5) {
        normal = p.up, level = 0.0;
    } else if (wet && mix(p.inland.cover, 1.0, flooded) > 0.5) {
        // A pixel that is not all water has the slope of the banks.
        vec3 slope = p.ground.slope * smoothstep(0.85, 1.0, p.inland.cover);
        range = rangeToInland(p, slope), normal = p.up - slope;
    } else {
        water = false;
    }
    record(water ? WATER_LABEL : SOIL_LABEL, range, level, normal, aerialAt(gl_FragCoord.xy, p.hit.range));
#ifdef LABELS
    if (!water) label = float(SOIL_LABEL + dominantMaterial(ashore)) / 255.0;
#endif
}
