// Fills a face of the planet's weather map with one of its two patterns, which clouds.glsl blends as time passes. Each
// has belts of rising and sinking air, storms with their fronts, and noise that the storms and the winds
// have drawn out.

uniform sampler3D billows;
uniform int face;
uniform float faceSize;
uniform int stormCount; // in each pattern
uniform vec3 seed; // from 0 to 1
uniform vec3 clearings[4]; // where it is fair, so that the named places are in the sun; 0 for nowhere

// The cloudiness twice, then the cirrus twice, for a colour mask to choose from.
// Each has a mean of about 0 and a deviation of about 1.
layout(location = 0) out vec4 weather;

// Returns three octaves, the first with four cells to a unit, and a smooth one with eight. Each has a mean of 0 and
// a standard deviation of 1. Easing within each texel hides the texels when they are large.
vec4 noiseAt(vec3 p) {
    float side = float(textureSize(billows, 0).x);
    p = p * side - 0.5;
    vec3 within = fract(p);
    return (textureLod(billows, (floor(p) + mix(within, smoothstep(0.0, 1.0, within), 0.3) + 0.5) / side, 0.0) - 0.5)
        * 6.4;
}

float fractalAt(vec3 p) {
    return dot(noiseAt(p), vec4(0.72, 0.3, 0.33, 0.5));
}

vec3 turned(vec3 v, vec3 axis, float angle) {
    return mix(axis * dot(axis, v), v, cos(angle)) + cross(axis, v) * sin(angle);
}

float bell(float x) {
    return exp(-x * x);
}

float fade(float from, float to, float x) {
    return 1.0 - smoothstep(from, to, x);
}

struct Storms {
    vec3 wound; // where the air was before they turned it
    float fronts; // from 0 to about 1: the commas of cloud that wind into their centres
    float shields; // the cirrus that run ahead of those
    float wakes; // the cold air behind them, which breaks into showers
};

// A front starts out straight, from a storm's centre toward the equator and the west. The storm's turning, which
// is fastest at the centre, curls it into a comma.
Storms stormsAt(vec3 p, vec3 origin) {
    const vec2 LATITUDES = vec2(0.55, 0.9); // the sines between which storms lie
    const vec2 SIZES = vec2(0.085, 0.15); // radii
    const vec2 WINDINGS = vec2(3.5, 7.0); // radians by which they have turned their centres
    Storms storms = Storms(p, 0.0, 0.0, 0.0);
    for (int i = 0; i < stormCount; i++) {
        vec3 random = fract(origin * 7.0 + float(i) * vec3(0.7548777, 0.5698403, 0.3819660));
        float hemisphere = i % 2 == 0 ? 1.0 : -1.0, z = hemisphere * mix(LATITUDES.x, LATITUDES.y, random.y);
        float size = mix(SIZES.x, SIZES.y, random.z);
        float longitude = 6.2831853 * (origin.x + (float(i) + 1.4 * random.x) / float(stormCount));
        vec3 east = vec3(-sin(longitude), cos(longitude), 0.0);
        vec3 eye = vec3(sqrt(1.0 - z * z) * vec2(east.y, -east.x), z);
        float away = distance(p, eye) / size;
        float turn = -hemisphere * (mix(WINDINGS.x, WINDINGS.y, random.x) * exp(-1.3 * away) + 1.7 * exp(-0.33 * away));
        vec3 straight = turned(p, eye, turn), poleward = hemisphere * cross(eye, east);
        float along = dot(straight, -0.8 * east - 0.6 * poleward) / size;
        float ahead = dot(straight, 0.6 * east - 0.8 * poleward) / size;
        float extent = smoothstep(-0.6, 0.1, along) * fade(2.5, 7.0, away), width = 0.22 + 0.9 * bell(away / 1.9);
        storms.fronts += extent * bell(ahead / (ahead > 0.0 ? width : 0.1));
        storms.shields += extent * bell(ahead / width - 0.9);
        storms.wakes += fade(-0.3, 0.0, ahead) * bell(ahead / 1.8) * extent;
        storms.wound = turned(storms.wound, eye, 0.7 * turn * fade(1.0, 6.0, away));
    }
    return storms;
}

vec2 pattern(vec3 up, vec3 origin) {
    const float TROPICS = 0.06, DESERTS = 0.34; // the sines of the latitudes where air rises, and sinks
    const float FRONTS = 1.9, AIR_MASSES = 0.62; // what each adds to the cloudiness
    vec4 swirl = noiseAt(0.6 * up + origin), ripple = noiseAt(3.1 * up.yzx + origin);
    vec3 p = normalize(up + 0.011 * vec3(swirl.xw, swirl.x - swirl.w) + 0.0022 * ripple.xwy);
    Storms storms = stormsAt(p, origin);
    float latitude = abs(p.z), tropics = bell((p.z - TROPICS + 0.05 * swirl.x) / 0.075);
    float belts = tropics * (0.55 + 0.3 * ripple.x) - 0.55 * bell((latitude - DESERTS) / 0.16)
        + 0.5 * smoothstep(0.55, 0.85, latitude);

    vec3 blown = turned(storms.wound, vec3(0.0, 0.0, 1.0), 0.35 * sin(5.0 * latitude - 0.4)) * vec3(1.0, 1.0, 1.7);
    float masses = fractalAt(0.42 * blown + origin);
    float streaks = fractalAt(2.3 * blown.yzx * vec3(1.0, 1.5, 1.0) + origin);
    // Showers and thunderstorms are too short-lived to be drawn out. Sheets have few.
    float showers = 0.62 * dot(noiseAt(5.3 * p.zxy + origin), vec4(0.55, 0.5, 0.55, 0.35))
        + 0.5 * fractalAt(21.7 * up.yxz + origin);
    float broken = clamp(0.7 + 0.5 * tropics + 0.5 * storms.wakes - 0.5 * storms.fronts + 0.4 * swirl.w, 0.2, 1.3);
    float cloudiness = belts + FRONTS * min(storms.fronts, 1.2) - 0.55 * storms.wakes
        + AIR_MASSES * masses + (0.4 - 0.2 * tropics) * streaks + 0.6 * broken * showers;
    float fibres = fractalAt(blown.zxy * vec3(2.0, 1.1, 1.1) - origin);
    return vec2(cloudiness - 0.1, 1.3 * storms.shields + 0.4 * belts + 0.6 * swirl.x
        + 0.35 * streaks + 0.35 * fibres - 0.2);
}

void main() {
    const vec2 CLEARING = vec2(0.008, 0.035); // radii within which it is fair, and beyond which the weather is its own
    // The faces as OpenGL lays them out.
    vec2 at = 2.0 * gl_FragCoord.xy / faceSize - 1.0;
    float side = face % 2 == 0 ? 1.0 : -1.0;
    vec3 up = normalize(face < 2 ? vec3(side, -at.y, -side * at.x) : face < 4 ? vec3(at.x, side, side * at.y)
        : vec3(side * at.x, -at.y, side));
    weather = pattern(up, seed).xxyy;
    for (int i = 0; i < clearings.length(); i++) {
        weather.xz = mix(weather.xz, vec2(-0.1, 0.4) + 0.15 * weather.xz,
            fade(CLEARING.x, CLEARING.y, distance(up, clearings[i])));
    }
}
