// Shades each pixel from the depth that the terrain pass left.
#include "materials.glsl"
#include "view.glsl"

uniform sampler2D depths;
uniform sampler2D levels;
uniform vec3 sun;
uniform int show;
uniform bool sea;

layout(location = 0) out vec4 color;

const int SHADED = 0, WIRE = 1, LEVEL = 2, NORMAL = 3, HEIGHT = 4, MATERIAL = 5;

void main() {
    vec3 ray = pixelRay(gl_FragCoord.xy);
    float depth = texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r;
    float range = depth > 0.0 ? NEAR / depth * length(ray) : 1e30;
    ray = normalize(ray);
    float toCentre = -(view.radius + view.height) * dot(view.up, ray);
    float power = view.height * (2.0 * view.radius + view.height);
    if (sea && power > 0.0 && toCentre > 0.0 && toCentre * toCentre > power) {
        range = min(range, power / (toCentre + sqrt(toCentre * toCentre - power)));
    }
    if (range > 1e29) {
        color = vec4(0.0, 0.0, 0.0, 1.0);
        return;
    }
    float height;
    Point p = below(view, ray * range, height);
    vec3 up = unitVector(p);
    Ground ground = groundAt(p, range * pixelAngle());
    vec3 slope = slopeOf(ground, up, view.radius);
    vec3 normal = normalize(up - slope);
    float weights[MATERIALS];
    materialWeights(ground, degrees(atan(length(slope))), weights);
    vec3 albedo = vec3(0.0);
    for (int m = 0; m < MATERIALS; m++) albedo += weights[m] * materialColor(m, ground);
    if (sea && ground.height < 0.0) {
        albedo = mix(vec3(0.004, 0.015, 0.04), albedo, exp(ground.height * vec3(0.6, 0.12, 0.08)));
        normal = up;
    }
    vec3 light = 2.2 * max(dot(normal, sun), 0.0) + vec3(0.15, 0.2, 0.3) * smoothstep(-0.1, 0.2, dot(up, sun));
    color = vec4(pow(albedo * light, vec3(1.0 / 2.2)), 1.0);
    float level = texelFetch(levels, ivec2(gl_FragCoord.xy), 0).r * 255.0;
    if (show == LEVEL) color.rgb = 0.5 + 0.5 * cos(level + vec3(0.0, 2.0, 4.0));
}
