// Light in the atmosphere, after Hillaire's "A Scalable and Production Ready Sky and Atmosphere Rendering
// Technique" (2020). Altitudes here are above the bottom of the air, and light is for a sun of irradiance 1.

const float SUN_RADIUS = 0.00465; // radians
const float FOUR_PI = 12.5663706;

layout(std140) uniform Air {
    vec3 gasScattering; // per metre, at altitude 0
    float gasHeight; // over which it thins by a factor e
    vec3 dustScattering;
    float dustHeight;
    vec3 ozoneAbsorption; // at the layer's peak
    float dustExtinction;
    float bottomRadius;
    float bottomHeight; // above the planet's radius
    float thickness;
    float dustForward;
} air;

// The transmittances from an altitude to space, and above them the sky's irradiance on level ground. They share a
// texture because ground.frag has all 16 that macOS allows.
uniform sampler2D sunAndSky;
uniform sampler2D multipleScattering; // light that has been scattered twice or more, per unit of scattering

const int SUN_COLUMNS = 256; // generated from render.sunColumns
const int SUN_ROWS = 64; // generated from render.sunRows
const int SKY_COLUMNS = 48; // generated from render.skyColumns
const int SKY_ROWS = 12; // generated from render.skyRows

// Returns the densities of gas, dust and ozone.
vec3 densities(float altitude) {
    const float OZONE_PEAK = 3.125, OZONE_HALF_WIDTH = 1.875; // in scale heights: 25 km and 15 km on Earth
    float ozone = 1.0 - abs(altitude / air.gasHeight - OZONE_PEAK) / OZONE_HALF_WIDTH;
    return vec3(exp(-altitude / vec2(air.gasHeight, air.dustHeight)), max(ozone, 0.0));
}

vec3 extinction(vec3 density) {
    return air.gasScattering * density.x + air.dustExtinction * density.y + air.ozoneAbsorption * density.z;
}

// Returns the distance from an altitude to the horizon of the bottom.
float toHorizon(float altitude) {
    return sqrt(altitude * (2.0 * air.bottomRadius + altitude));
}

// Reads a table so that 0 and 1 are the centres of its first and last texels.
vec4 readTable(sampler2D table, vec2 at) {
    vec2 size = vec2(textureSize(table, 0));
    return textureLod(table, (0.5 + at * (size - 1.0)) / size, 0.0);
}

// The same for a part of sunAndSky.
vec3 readSunOrSky(vec2 at, int firstRow, int columns, int rows) {
    vec2 texel = vec2(0, firstRow) + 0.5 + clamp(at, 0.0, 1.0) * vec2(columns - 1, rows - 1);
    return textureLod(sunAndSky, texel / vec2(SUN_COLUMNS, SUN_ROWS + SKY_ROWS), 0.0).rgb;
}

// Returns the share of the sun's light that reaches an altitude. The table's layout is Bruneton's.
vec3 sunlight(float altitude, float sunCosine) {
    altitude = clamp(altitude, 0.0, air.thickness);
    float r = air.bottomRadius + altitude, horizon = toHorizon(altitude), longest = toHorizon(air.thickness);
    float shortest = air.thickness - altitude;
    float toTop = sqrt(r * r * sunCosine * sunCosine + shortest * (2.0 * r + shortest)) - r * sunCosine;
    vec3 through = readSunOrSky(vec2((toTop - shortest) / (horizon + longest - shortest), horizon / longest),
        0, SUN_COLUMNS, SUN_ROWS);
    return through * smoothstep(-SUN_RADIUS, SUN_RADIUS, sunCosine + horizon / r);
}

// Returns a transmittance as a screen shows it. A screen's red lies between the model's red and its green.
vec3 onScreen(vec3 through) {
    return vec3(sqrt(through.r * sqrt(through.r * through.g)), through.gb);
}

vec3 sunColor(float altitude, float sunCosine) {
    return onScreen(sunlight(altitude, sunCosine));
}

// The other two tables have their columns closest at sunset, and their rows at the ground. They hold fourth
// roots, which interpolate well through twilight.
vec2 bySun(float altitude, float sunCosine) {
    return vec2(0.5 + 0.5 * sign(sunCosine) * sqrt(abs(sunCosine)), sqrt(max(altitude, 0.0) / air.thickness));
}

vec3 fourthPower(vec3 root) {
    return root * root * root * root;
}

vec3 skyIrradiance(float altitude, float sunCosine) {
    return fourthPower(readSunOrSky(bySun(altitude, sunCosine), SUN_ROWS, SKY_COLUMNS, SKY_ROWS));
}

// A ray through the air. It starts at an altitude, and the cosines are between up, the ray and the sun.
struct Sight {
    float altitude;
    float upCosine, upSine;
    float sunCosine, turnCosine;
};

Sight sightOf(float height, vec3 up, vec3 ray, vec3 toSun) {
    return Sight(height - air.bottomHeight, dot(up, ray), length(cross(up, ray)), dot(up, toSun), dot(ray, toSun));
}

struct Haze {
    vec3 light; // scattered toward the eye
    vec3 through; // the share of what lies behind that gets through
    vec3 spread; // what light would be if the air were lit evenly, by radiance 1 from all sides
};

// Returns the phase functions of gas (Rayleigh) and dust (Cornette and Shanks).
vec2 phases(float cosine) {
    float g = air.dustForward, rayleigh = 0.75 * (1.0 + cosine * cosine) / FOUR_PI;
    float spike = inversesqrt(1.0 + g * g - 2.0 * g * cosine);
    return rayleigh * vec2(1.0, 2.0 * (1.0 - g * g) / (2.0 + g * g) * spike * spike * spike);
}

// Integrates along a sight for a range in metres. Steps are shortest around its lowest point.
Haze marchAir(Sight sight, float range, int steps, vec2 phase) {
    // Positions count from where the ray passes closest to the planet's centre.
    float r = air.bottomRadius + sight.altitude, top = air.bottomRadius + air.thickness;
    float closest = r * sight.upSine, eye = r * sight.upCosine;
    float exit = sqrt(max((top - closest) * (top + closest), 0.0));
    float entry = max(eye, -exit);
    float span = max(min(range - (entry - eye), exit - entry), 0.0);
    float lowest = clamp(-entry, 0.0, span);
    float sunAtClosest = r * sight.sunCosine - eye * sight.turnCosine;

    Haze haze = Haze(vec3(0.0), vec3(1.0), vec3(0.0));
    float root = -sqrt(lowest), stride = (sqrt(span - lowest) - root) / float(steps);
    int i = 0;
    do {
        float middle = root + 0.5 * stride, next = root + stride;
        float metres = next * abs(next) - root * abs(root), at = entry + lowest + middle * abs(middle);
        root = next;
        float here = length(vec2(closest, at)), altitude = max(here - air.bottomRadius, 0.0);
        float sunCosine = (sunAtClosest + at * sight.turnCosine) / here;
        vec3 density = densities(altitude), gas = air.gasScattering * density.x, dust = air.dustScattering * density.y;
        vec3 light = (gas * phase.x + dust * phase.y) * sunlight(altitude, sunCosine);
#if !defined(SINGLE_SCATTERING)
        light += (gas + dust) * fourthPower(readTable(multipleScattering, bySun(altitude, sunCosine)).rgb);
#endif
        // The mean of exp(-t) for t from 0 to the step's optical depth, by a rational function that cannot cancel.
        vec3 depth = extinction(density) * metres;
        vec3 seen = haze.through * metres * (6.0 + depth) / (6.0 + depth * (4.0 + depth));
        haze = Haze(haze.light + light * seen, haze.through * exp(-depth), haze.spread + (gas + dust) * seen);
    } while (++i < steps);
    return haze;
}

Haze marchAir(Sight sight, float range, int steps) {
    return marchAir(sight, range, steps, phases(sight.turnCosine));
}
