// The height function. noise.glsl is written by the terrain's own program.
#include "terrainsample.glsl"
#include "noise.glsl"
#include "point.glsl"

const int TERRAIN_FIELDS = 9; // generated from terrain.SampleFields

// Leaves out features smaller than the footprint, in metres. Compilers drop the work of fields that go unused.
// The slope is per radius: see onSurface.
Ground groundAt(Point p, float footprint, out Inland inland) {
    vec4 f[NOISE_OUTPUTS];
    noiseEval(p.hi, p.lo, footprint, f);
#if NOISE_OUTPUTS > 9 // TERRAIN_FIELDS, and then those of rivers
    inland = Inland(f[9].w, f[9].xyz, f[10].w, f[11].w, f[12].w, f[13].w);
#else
    inland = NO_INLAND;
#endif
    return Ground(f[0].w, f[0].xyz, f[1].w, f[2].w, f[3].w, f[4].w, f[5].w, f[6].w, f[7].w, f[8].w);
}

Ground groundAt(Point p, float footprint) {
    Inland unused;
    return groundAt(p, footprint, unused);
}

// Turns the slope that groundAt gives into one per metre along the surface.
Ground onSurface(Ground ground, vec3 up, float radius) {
    ground.slope = (ground.slope - up * dot(ground.slope, up)) / (radius + ground.height);
    return ground;
}
