// The height function. noise.glsl is written by the terrain's own program.
#include "point.glsl"
#include "noise.glsl"

const int TERRAIN_FIELDS = 9;

// The twin of terrain.Sample.
struct Ground {
    float height;
    vec3 gradient; // metres per radius, along the planet's axes
    float ruggedness, temperature, moisture, sand, stone, tone, ridges, blend;
};

// Leaves out features smaller than the footprint, in metres. Compilers drop the work of fields that go unused.
Ground groundAt(Point p, float footprint) {
    vec4 f[TERRAIN_FIELDS];
    noiseEval(p.hi, p.lo, footprint, f);
    return Ground(f[0].w, f[0].xyz, f[1].w, f[2].w, f[3].w, f[4].w, f[5].w, f[6].w, f[7].w, f[8].w);
}

// Returns the rise per metre along the surface, as a vector at right angles to up.
vec3 slopeOf(Ground ground, vec3 up, float radius) {
    return (ground.gradient - up * dot(ground.gradient, up)) / (radius + ground.height);
}
