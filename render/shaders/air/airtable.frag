// Fills one of the tables of air.glsl, as TRANSMITTANCE, SINGLE_SCATTERING or IRRADIANCE is defined.
#include "air/air.glsl"

uniform vec2 tableSize;

layout(location = 0) out vec4 entry;

#ifdef TRANSMITTANCE
vec3 compute(vec2 at) {
    const int STEPS = 96;
    float longest = toHorizon(air.thickness), horizon = at.y * longest;
    float r = length(vec2(horizon, air.bottomRadius)), altitude = horizon * horizon / (r + air.bottomRadius);
    float toTop = max(mix(air.thickness - altitude, horizon + longest, at.x), 1e-3);
    float cosine = clamp(((longest - horizon) * (longest + horizon) - toTop * toTop) / (2.0 * r * toTop), -1.0, 1.0);
    vec3 depth = vec3(0.0);
    for (int i = 0; i < STEPS; i++) {
        float root = (float(i) + 0.5) / float(STEPS), t = toTop * root * root;
        float growth = horizon * horizon + t * (t + 2.0 * r * cosine); // of the squared radius, over the bottom's
        float here = growth / (air.bottomRadius + sqrt(air.bottomRadius * air.bottomRadius + growth));
        depth += extinction(densities(max(here, 0.0))) * (2.0 * root * toTop / float(STEPS));
    }
    return exp(-depth);
}
#else
const int DIRECTIONS = 96;
const int STEPS = 16;

// Returns one of a spiral of directions around the zenith, with the sun in the plane of X and Z.
Sight spiral(int i, float upCosine, float altitude, float sunCosine) {
    const float GOLDEN_ANGLE = 2.39996323; // radians
    float upSine = sqrt(1.0 - upCosine * upCosine), sunSine = sqrt(max(1.0 - sunCosine * sunCosine, 0.0));
    return Sight(altitude, upCosine, upSine, sunCosine,
        upCosine * sunCosine + upSine * sunSine * cos(GOLDEN_ANGLE * float(i)));
}

vec3 gather(float altitude, float sunCosine) {
    vec3 light = vec3(0.0), spread = vec3(0.0);
    for (int i = 0; i < DIRECTIONS; i++) {
        float share = (float(i) + 0.5) / float(DIRECTIONS);
#ifdef IRRADIANCE
        light += marchAir(spiral(i, sqrt(share), altitude, sunCosine), 1e30, STEPS).light * (0.25 * FOUR_PI);
#else
        const float GROUND_ALBEDO = 0.2;
        Sight sight = spiral(i, 1.0 - 2.0 * share, altitude, sunCosine);
        float r = air.bottomRadius + altitude, toCentre = -r * sight.upCosine, horizon = toHorizon(altitude);
        bool grounded = toCentre > horizon;
        float range = grounded ? toCentre - sqrt((toCentre - horizon) * (toCentre + horizon)) : 1e30;
        Haze haze = marchAir(sight, range, STEPS, vec2(1.0 / FOUR_PI));
        float lit = grounded ? max((r * sunCosine + range * sight.turnCosine) / air.bottomRadius, 0.0) : 0.0;
        light += haze.light + haze.through * sunlight(0.0, lit) * lit * (4.0 * GROUND_ALBEDO / FOUR_PI);
        spread += haze.spread;
#endif
    }
    // Each further order of scattering is the last times the spread: a geometric series.
    return light / max(float(DIRECTIONS) - spread, 1.0);
}

vec3 compute(vec2 at) {
    float signedRoot = 2.0 * at.x - 1.0;
    return sqrt(sqrt(gather(at.y * at.y * air.thickness, signedRoot * abs(signedRoot))));
}
#endif

void main() {
    entry = vec4(compute((gl_FragCoord.xy - 0.5) / (tableSize - 1.0)), 1.0);
}
