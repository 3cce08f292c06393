// Shades the pixels that show no ground: air, sun and stars.
#include "air/sky.glsl"
#include "air/aerial.glsl"

uniform float limbShare; // of the air's light, which limb.frag adds instead

layout(location = 0) out vec4 color;

// One star in each cell of a cubic grid that the celestial sphere passes through. They are far brighter than real
// ones, as in most pictures of space, but daylight still drowns them.
vec3 stars(vec3 ray) {
    const float BRIGHTNESS = 0.003, FAINTNESS = 0.004; // a star has the first, over the second plus a random share
    const vec3 WARM = vec3(1.0, 0.8, 0.6), COOL = vec3(0.75, 0.85, 1.0);
    const float CELLS = 36.0;
    ray = toDetail * ray;
    vec3 cell = floor(ray * CELLS);
    vec4 star = hash4(uvec3(ivec3(cell)));
    vec3 toward = normalize(cell + 0.2 + 0.6 * star.xyz);
    float width = clamp(0.6 * pixelAngle(), 2e-4, 3e-3), miss = distance(toward, ray) / width;
    float brightness = BRIGHTNESS / (FAINTNESS + star.w) * (4e-7 / (width * width))
        * float(floor(toward * CELLS) == cell);
    return mix(WARM, COOL, fract(97.0 * star.x)) * min(brightness, 2.0) * exp(-miss * miss);
}

void main() {
    const float DISC = 0.2; // the share of the sun's true radiance that is drawn, to stay within a half float
    const float GLARE = 12.0; // the strength of its halo
    const float DROWNING = 60.0; // stars fade by a factor e for each 1/this of the sky's blue radiance
    vec3 ray = normalize(pixelRay(gl_FragCoord.xy));
    vec4 sky = skyToward(ray);
    // Along any one path, optical depth goes with colour about as it does for the whole air.
    vec3 columns = air.gasScattering * air.gasHeight + air.dustExtinction * air.dustHeight + 1e-9;
    vec3 through = pow(vec3(max(sky.a, 1e-20)), columns / columns.g);

    float fromSun = distance(ray, sun);
    float disc = clamp((SUN_RADIUS - fromSun) / pixelAngle() + 0.5, 0.0, 1.0) / (PI * SUN_RADIUS * SUN_RADIUS);
    float glare = 2e-7 / pow(fromSun + SUN_RADIUS, 3.0); // as any lens or eye has
    vec3 beyond = SUN * (DISC * disc + GLARE * glare) + stars(ray) * exp(-DROWNING * sky.b);
    color = withAerial((1.0 - limbShare) * sky.rgb + beyond * through, aerialAt(gl_FragCoord.xy, NOWHERE));
}
