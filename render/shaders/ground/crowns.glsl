// Trees and shrubs, as they look from above.
#include "ground/detail.glsl"

const float TREES = 4.5, SHRUBS = 3.5; // the levels whose cells are 8 m and 2 m wide

struct Crowns {
    vec4 shape; // as readDetail gives it
    float sunward; // the value a little way toward the sun, for their shadows
    float shown; // 0 where they are too far to tell apart, or too near and too slanted to pass for plants
};

Crowns crownsAt(vec3 offset, vec3 normal, float footprint, float level) {
    float size = cellSize(level), sine = dot(sun, normal);
    float overhead = max(-dot(offset, normal), 0.2 * length(offset));
    float shown = (1.0 - smoothstep(0.3, 0.9, footprint / size)) * smoothstep(3.0, 12.0, overhead / size);
    vec4 shape = readDetail(cellVolume, offset, level, vec3(0.0));
    vec3 toSun = (sun - normal * sine) * (0.3 * size / max(sine, 0.55));
    float sunward = LOW_QUALITY == 1 ? shape.w : readDetail(cellVolume, offset + toSun, level, vec3(0.0)).w;
    return Crowns(shape * shown, sunward * shown, shown);
}
