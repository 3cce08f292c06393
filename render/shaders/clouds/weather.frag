// Fills a part of the planet's weather map with one of its two patterns, which clouds.glsl blends as time passes. Each
// has air masses that the winds have drawn out, clusters of thunderstorms in the tropics, and cyclones.
#include "clouds/climate.glsl"
#include "clouds/storms.glsl"

uniform vec3 fromTexels[3]; // the columns of a matrix that gives directions
uniform vec3 clearings[5]; // where it is fair, so that the named places are in the sun
uniform int clearingCount;

// The humidity twice, then the instability twice, for a colour mask to choose from. With the climate's, the humidity
// has a mean of about 0 and a deviation of about 1.
layout(location = 0) out vec4 weather;

vec2 pattern(vec3 up) {
    const float TROPICS = 0.3; // the sine of the latitude within which the air is too calm to be drawn out
    const float FRONT = 1.7, SLOT = -0.35, WAKE = 0.1; // humidities
    const mat3 ASKEW = mat3(0.36, 0.48, -0.8, -0.8, 0.6, 0.0, 0.48, 0.64, 0.6); // so that no two noises line up
    vec4 swirl = noiseAt(grain, 0.37 * ASKEW * up), ripple = noiseAt(grain, 1.9 * up.yzx * ASKEW);
    vec3 p = normalize(up + 0.014 * cross(up, swirl.xyz) + 0.0025 * cross(up, ripple.xyz));
    Lows lows = lowsAt(p);
    float tropics = bell(p.z / TROPICS);

    // The winds shear the air: westerlies in the middle latitudes, and trades below them.
    vec3 blown = turned(lows.wound, vec3(0.0, 0.0, 1.0), 0.3 * cos(5.0 * p.z)) * vec3(1.0, 1.0, 1.4);
    float masses = noiseAt(grain, 0.27 * blown * ASKEW).w, bands = noiseAt(grain, 0.95 * ASKEW * blown.yzx).w;
    float streaks = noiseAt(grain, 3.3 * ASKEW * blown.zxy).w, flecks = noiseAt(grain, 7.7 * p * ASKEW).w;
    float clusters = dot(noiseAt(billows, 2.9 * ASKEW * p.zxy).xyz, vec3(0.7, 0.6, 0.42));
    float detail = mix(0.22 * streaks + 0.14 * clusters, 0.07 * streaks + 0.29 * clusters, tropics)
        + (0.12 + 0.06 * tropics) * flecks;
    float anvils = tropics * smoothstep(0.5, 1.5, clusters + 0.35 * ripple.w + 0.2 * flecks);

    // The humidity, and the instability.
    vec2 air = vec2(mix(0.54, 0.34, tropics) * masses + 0.3 * bands + 0.8 * anvils - 0.22 * tropics - 0.04,
        0.36 * swirl.w + 0.14 * ripple.w + 0.07 * streaks - 0.04);
    air.y = mix(air.y, FRONTAL, 0.9 * anvils);
    air = mix(air, vec2(WAKE + 0.2 * bands, SHOWERY + 0.2), min(1.2 * lows.wakes, 0.9));
    air.x = mix(air.x, SLOT, 0.8 * lows.slots);
    air.x = mix(air.x, FRONT + 0.4 * bands + 0.2 * streaks, lows.fronts);
    air.y = mix(air.y, FRONTAL, clamp(lows.shields * (1.2 + 0.25 * streaks), 0.0, 1.0));
    air.x += detail * (1.0 - 0.5 * lows.wakes);
    return withHurricanes(air, up, 0.7 * (clusters + flecks));
}

void main() {
    const vec2 CLEARING = vec2(0.008, 0.035); // radii within which it is fair, and beyond which the weather is its own
    const float FAIR_HUMIDITY = -0.04;
    vec3 up = normalize(fromTexels[0] * gl_FragCoord.x + fromTexels[1] * gl_FragCoord.y + fromTexels[2]);
    vec2 air = pattern(up), fair = vec2(FAIR_HUMIDITY - climateAt(up).humidity, FAIR);
    for (int i = 0; i < clearingCount; i++) {
        air = mix(air, fair, fade(CLEARING.x, CLEARING.y, distance(up, clearings[i])));
    }
    weather = air.xxyy;
}
