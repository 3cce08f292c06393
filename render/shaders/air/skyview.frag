// Fills the table of sky.glsl.
#include "air/sky.glsl"

uniform vec2 tableSize;

layout(location = 0) out vec4 entry;

void main() {
    vec2 at = (gl_FragCoord.xy - 0.5) / (tableSize - 1.0);
    vec2 angles = skyAngles();
    float angle = mix(angles.x, angles.y, at.y * at.y);
    float upCosine = -cos(angle), upSine = angle < 1e-2 ? angle : abs(sin(angle)); // a GPU's sine is coarse near 0
    float sunCosine = dot(view.up, sun), sunSine = length(cross(view.up, sun));
    float turnCosine = upCosine * sunCosine + upSine * sunSine * (1.0 - 2.0 * at.x * at.x);
    Haze haze = marchAir(Sight(skyAltitude(), upCosine, upSine, sunCosine, turnCosine), NOWHERE, SKY_STEPS);
    entry = vec4(SUN * haze.light, haze.through.g);
}
