// Finds, for each texel of a level of the terrain cache, what hides the sun and how much of the sky. It looks over a
// short stretch of its own level, and takes all that lies farther from the next coarser one. So boulders and ranges
// alike cast shadows, from outside the view too, at a fixed cost.
#include "fields/cache.glsl"

uniform int level;
uniform sampler2DArray shapes;
uniform sampler2DArray horizons;

// The height at which the sun comes out, the distance to what hides it below that, how hollow the ground is,
// and the ground's height.
layout(location = 0) out vec4 horizon;

float heightAt(vec3 coordinates) {
    return afloat(textureLod(shapes, coordinates, 0.0).w);
}

vec4 coarserAt(vec2 offset) {
    return textureLod(horizons, cacheCoordinates(offset, float(max(level - 1, 0))), 0.0);
}

// Ranks an obstacle, which is the height of its shadow and its distance. Ground in the open goes by the angle that
// is left to the sun, for the penumbra's sake. Ground in full shadow goes by its depth, since the deepest
// reaches farthest.
float clearance(vec2 obstacle, float height) {
    float metres = height - obstacle.x + 0.01 * obstacle.y;
    return metres < 0.0 ? metres : metres / obstacle.y;
}

// Returns the one that leaves the least clearance, once the new obstacle is moved a run toward the sun.
vec2 worse(vec2 worst, vec2 obstacle, float run, float climb, float height) {
    obstacle += vec2(-run * (climb + 0.5 * run / view.radius), run);
    return clearance(obstacle, height) < clearance(worst, height) ? obstacle : worst;
}

void main() {
    const float STRIDE = 1.5; // texels in a step toward the sun
    const float INHERITED = 0.92; // the share of a coarser level's hollowness that carries over
    float size = texelSize(float(level)), metres = size * view.radius;
    vec2 texel = texelFromEye(float(level));
    vec3 here = vec3(gl_FragCoord.xy / cacheSide, level);
    vec3 up = unitVector(pointOnChart(texel * size));
    float height = heightAt(here);

    float sine = dot(sun, up), cosine = sqrt(max(1.0 - sine * sine, 1e-4));
    vec2 sunward = ((sun - up * sine) * chartAxes).xy / cosine;
    vec2 first = levelPlaces[level].zw + 1.0;
    vec2 toEdge = mix(texel - first, first + cacheSide - 2.0 - texel, step(0.0, sunward)) / max(abs(sunward), 1e-3);
    // Beyond a fifth of a radius, the sphere is no longer like a parabola.
    float reach = clamp(min(min(toEdge.x, toEdge.y), 0.2 / size), 0.0, float(SHADOW_STEPS) * STRIDE);

    vec2 worst = vec2(height - metres, metres);
    for (int i = 1; i <= SHADOW_STEPS; i++) {
        float steps = min(float(i) * STRIDE, reach);
        vec4 shape = textureLod(shapes, here + vec3(sunward * steps / cacheSide, 0.0), 0.0);
        // Crests stand higher than texels and steps can show. Near ones are left alone, lest slopes shadow themselves.
        float crest = 0.5 * metres * min(length(shape.xyz), 1.0) * smoothstep(2.0, 10.0, steps);
        vec2 obstacle = vec2(afloat(shape.w + crest), 0.0);
        worst = steps >= 1.0 ? worse(worst, obstacle, steps * metres, sine / cosine, height) : worst;
    }
    float handover = max(reach - 2.0, 0.0);
    vec2 beyond = coarserAt((texel + sunward * handover) * size).xy;
    worst = level > 0 ? worse(worst, beyond, handover * metres, sine / cosine, height) : worst;

    vec3 across = vec3(2.0 / cacheSide, 0.0, 0.0);
    float around = heightAt(here + across) + heightAt(here - across) + heightAt(here + across.yxz)
        + heightAt(here - across.yxz);
    float hollow = (0.25 * around - height) / (2.0 * metres);
    hollow += level > 0 ? INHERITED * coarserAt(texel * size).z : 0.0;
    horizon = vec4(worst, hollow, height);
}
