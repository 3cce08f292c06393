// Shows one property of the terrain or its mesh, as LEVEL, NORMAL, HEIGHT or MATERIAL is defined.
#include "ground/materials.glsl"
#include "fields/pixel.glsl"

uniform sampler2D levels;
uniform float summit; // metres: the height at which the tints end

layout(location = 0) out vec4 color;

vec3 heightTint(float height) {
    // In sRGB.
    const vec3 LOWLAND = vec3(0.25, 0.52, 0.3), UPLAND = vec3(0.88, 0.82, 0.5), MOUNTAIN = vec3(0.58, 0.36, 0.22);
    const vec3 SHALLOW = vec3(0.6, 0.8, 0.92), DEEP = vec3(0.05, 0.15, 0.42);
    float t = sqrt(min(abs(height) / summit, 1.0));
    vec3 land = mix(LOWLAND, UPLAND, smoothstep(0.0, 0.4, t));
    land = mix(mix(land, MOUNTAIN, smoothstep(0.4, 0.75, t)), vec3(1.0), smoothstep(0.75, 1.0, t));
    return height >= 0.0 ? land : mix(SHALLOW, DEEP, t);
}

// Returns the flat colour of the material that covers most of the ground.
vec3 materialTint(Ground ground) {
    const vec3 TINTS[MATERIALS] = vec3[](vec3(0.55, 0.35, 0.2), vec3(0.62, 0.5, 0.68), vec3(0.5, 0.78, 0.28),
        vec3(0.05, 0.4, 0.18), vec3(0.95, 0.85, 0.45), vec3(0.45), vec3(1.0));
    float weights[MATERIALS];
    materialWeights(ground, weights);
    vec4 dominant = vec4(0.0); // its tint and its weight
    for (int m = 0; m < MATERIALS; m++) {
        dominant = weights[m] > dominant.w ? vec4(TINTS[m], weights[m]) : dominant;
    }
    return dominant.rgb;
}

void main() {
    Pixel p = thisPixel();
    vec3 normal = normalize(p.up - p.ground.slope);
    float relief = 0.8 + 0.45 * dot(normal - p.up, sun);
#if defined(LEVEL)
    float level = 255.0 * texelFetch(levels, ivec2(gl_FragCoord.xy), 0).r;
    vec3 tint = (0.6 + 0.4 * cos(level + vec3(0.0, 2.1, 4.2))) * relief;
#elif defined(NORMAL)
    vec3 east = normalize(vec3(-p.up.y, p.up.x + 1e-20, 0.0) * 1e10);
    vec3 tint = 0.5 + 0.5 * normal * mat3(east, cross(p.up, east), p.up);
#elif defined(HEIGHT)
    vec3 tint = heightTint(p.ground.height) * relief;
#else
    vec3 tint = materialTint(p.ground);
#endif
    color = vec4(p.hit.range < NOWHERE ? tint : vec3(0.0), 1.0);
}
