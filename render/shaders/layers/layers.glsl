// What the passes that record a frame's layers write. They read the opacity of clouds as they would the air's light:
// its texture is bound in place of aerialLight.
#include "air/aerial.glsl"

const int SKY_LABEL = 0; // generated from render.SkyLabel
const int WATER_LABEL = 1; // generated from render.WaterLabel
const int SOIL_LABEL = 2; // generated from render.SoilLabel
const int TREE_LABEL = 9; // generated from render.TreeLabel
const int SHRUB_LABEL = 10; // generated from render.ShrubLabel
const int BLADE_LABEL = 11; // generated from render.BladeLabel
const int BOULDER_LABEL = 12; // generated from render.BoulderLabel

layout(location = 0) out vec4 geometry; // the normal as right, down and forward; then 1 over the metres ahead
layout(location = 1) out float label;
layout(location = 2) out float cloud;
layout(location = 3) out float height;

// Records a surface at a range along this pixel's ray.
void record(int surface, float range, float trueHeight, vec3 normal, Aerial aerial) {
    // The least cosine between a normal and the way to the eye. It holds for the middle of a supersampled pixel too.
    float grazing = 1e-3 + 2.0 * pixelAngle();
    vec3 ray = pixelRay(gl_FragCoord.xy);
    float secant = length(ray);
    ray /= secant, normal = normalize(normal);
    // Normals are finer than the mesh. One that faces away belongs to ground behind a crest, so it stands for that.
    normal = normalize(normal - ray * max(dot(normal, ray) + grazing, 0.0));
    geometry = vec4(view.rotation * normal * vec3(1.0, -1.0, 1.0), secant / range);
    label = float(surface) / 255.0;
    cloud = aerial.light.r, height = trueHeight;
}
