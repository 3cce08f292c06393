// Blends in the rim of air around a planet, where that is too thin for pixels to sample at their centres. It averages
// the sky's table across the rim, over a pixel to either side.
#include "air/sky.glsl"

uniform float limbShare; // 1 where the rim is thin, falling to 0 as it grows thick enough for sky.frag

layout(location = 0) out vec4 color; // premultiplied

const int SAMPLES = 12;

void main() {
    vec3 ray = pixelRay(gl_FragCoord.xy);
    vec2 angles = skyAngles(), place = placeInSky(normalize(ray));
    float thickness = angles.y - angles.x, pixel = pixelAngle() / length(ray);
    float above = (place.y - angles.x) / pixel; // pixels from the horizon
    // The samples are even in the table's rows, which go as the root of the angle.
    vec2 rows = sqrt(clamp((above + vec2(-1.0, 1.0)) * pixel / thickness, 0.0, 1.0));
    if (rows.y == 0.0 && depthAt(ivec2(gl_FragCoord.xy)) > 0.0 || rows.x == 1.0) {
        discard;
    }
    vec3 light = vec3(0.0);
    for (int i = 0; i < SAMPLES && rows.y > 0.0; i++) {
        float row = mix(rows.x, rows.y, (float(i) + 0.5) / float(SAMPLES));
        float weight = max(1.0 - abs(row * row * thickness / pixel - above), 0.0);
        light += readTable(skyView, vec2(place.x, row)).rgb * weight * row;
    }
    light *= 2.0 * (rows.y - rows.x) / float(SAMPLES) * thickness / pixel;

    float reach = clamp(above, -1.0, 1.0), overHorizon = 0.5 + reach - 0.5 * reach * abs(reach); // of the filter
    if (hitAt(ivec2(gl_FragCoord.xy)).range == NOWHERE) { // the horizon's own light stands in for the ground's
        color = limbShare * vec4(light + (1.0 - overHorizon) * readTable(skyView, vec2(place.x, 0.0)).rgb, 0.0);
    } else { // mountains that stand in front of the rim keep their own light
        color = limbShare * (1.0 - smoothstep(0.0, 1.0, above)) * vec4(light, overHorizon);
    }
}
