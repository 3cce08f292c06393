// Cyclones, as they change the weather map. The counterpart of render.storm.
#include "clouds/instability.glsl"
#include "clouds/patterns.glsl"

struct Storm {
    vec3 centre, east;
    float size; // radii of the planet
    float winding; // radians by which it has turned its centre
    float hemisphere; // 1 in the north, -1 in the south
};

uniform Storm lows[20], hurricanes[4];
uniform int lowCount, hurricaneCount;

const float LOW_REACH = 6.0, HURRICANE_REACH = 3.0; // sizes

// Returns a place as seen from a storm, in its sizes: eastward, then poleward.
vec2 fromStorm(Storm storm, vec3 p) {
    return vec2(dot(p, storm.east), storm.hemisphere * dot(p, cross(storm.centre, storm.east))) / storm.size;
}

// Returns where the air at such a place was, before the storm turned it by an angle.
vec2 unwound(vec2 at, float angle) {
    return cos(angle) * at + sin(angle) * vec2(at.y, -at.x);
}

// What the extratropical cyclones make of a place. Each number is from 0 to about 1.
struct Lows {
    vec3 wound; // where the air was before they turned it
    float fronts; // the commas of cloud that wind into their centres
    float shields; // the fronts, and the cirrus that runs ahead of them
    float slots; // the dry air that sinks just behind the fronts
    float wakes; // the cold air behind that, which breaks into showers
};

// A front starts out straight, from a storm's centre toward the equator and the west. The storm's turning, which
// is fastest at the centre, curls it into a comma.
Lows lowsAt(vec3 p) {
    Lows all = Lows(p, 0.0, 0.0, 0.0, 0.0);
    for (int i = 0; i < lowCount; i++) {
        Storm low = lows[i];
        float away = distance(p, low.centre) / low.size, reached = fade(3.0, LOW_REACH, away);
        float turn = low.winding * exp(-1.5 * away) + 1.7 * exp(-0.33 * away);
        vec2 straight = unwound(fromStorm(low, p), turn);
        float along = dot(straight, vec2(-0.92, -0.39)), ahead = dot(straight, vec2(0.39, -0.92));
        float extent = smoothstep(-0.5, 0.1, along) * reached, width = 0.42 + 0.95 * bell((away - 1.1) / 1.3);
        float edge = smoothstep(-0.1, 0.12, ahead);
        all.fronts = max(all.fronts, extent * edge * bell(ahead / width));
        all.shields = max(all.shields, extent * smoothstep(-0.2, 0.0, ahead) * bell(ahead / (1.6 * width)));
        all.slots = max(all.slots, extent * (1.0 - edge) * bell(ahead / 0.25));
        all.wakes = max(all.wakes, reached * (1.0 - edge) * bell((ahead + 1.0) / 1.1) * bell((along - 1.2) / 2.4));
        all.wound = turned(all.wound, low.centre, -0.6 * low.hemisphere * turn * fade(0.5, LOW_REACH, away));
    }
    return all;
}

// Returns a humidity and an instability with the tropical cyclones laid over them. Each has an eye, a dense overcast
// around that, spiral bands, and a moat of sinking air. The flecks, with a deviation of 1, break up the bands.
vec2 withHurricanes(vec2 weather, vec3 p, float flecks) {
    const float EYE = 0.08, OVERCAST = 0.5; // their radii, in sizes
    for (int i = 0; i < hurricaneCount; i++) {
        Storm storm = hurricanes[i];
        float away = max(distance(p, storm.centre) / storm.size, 1e-3);
        vec2 heading = unwound(fromStorm(storm, p), -storm.winding * log(away)) / away;
        float bands = 2.0 * heading.x * heading.x - 1.0;
        float striations = noiseAt(grain, storm.centre + vec3(0.13 * heading, 0.3 * away)).w;
        float humidity = 1.6 * bell(away / OVERCAST) + 1.3 - 0.7 * away + 0.4 * smoothstep(0.1, 0.45, away) * striations
            + smoothstep(0.2, 0.8, away) * (0.65 * bands * fade(1.5, 2.8, away) + 0.22 * flecks);
        float canopy = fade(0.2, 1.5, away - 0.35 * smoothstep(0.3, 0.8, away) * (bands - 0.6));
        vec2 own = vec2(min(humidity, 0.4 + 1.5 * (away / EYE - 1.0)), mix(FAIR + 0.2, HURRICANE, canopy));
        weather = mix(weather, own, fade(2.0, HURRICANE_REACH, away));
    }
    return weather;
}
