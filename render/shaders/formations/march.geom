// Marching cubes: the triangles of one cube, for transform feedback. Their positions are those of cubes.Lattice.March.
#include "formations/density.glsl"
#include "formations/lattice.glsl"

const float LEAST_SHARE = 0.01; // generated from internal/formation/cubes.LeastShare

layout(points) in;
layout(triangle_strip, max_vertices = 15) out;

uniform sampler2D densities, grounds;
uniform sampler2D cases; // a row for each: the number of its vertices, and then each one's cubes.Edge

flat in ivec4 cube[];

out vec4 place; // in the formation's frame; and how far the surface is its own, not the terrain's
out vec4 facing; // the normal; and the share of daylight that reaches it

int entry(int i) {
    return int(255.0 * texelFetch(cases, ivec2(i, cube[0].w), 0).r + 0.5);
}

float atNode(ivec3 node) {
    return texelFetch(densities, sliceOrigin(node.z) + node.xy, 0).r;
}

// Interpolates the samples, at a place counted in cells.
float between(vec3 at) {
    at = clamp(at, vec3(0.0), vec3(lattice.size) - 1.001);
    vec2 texel = 1.0 / vec2(textureSize(densities, 0));
    return mix(textureLod(densities, (vec2(sliceOrigin(int(at.z))) + at.xy + 0.5) * texel, 0.0).r,
        textureLod(densities, (vec2(sliceOrigin(int(at.z) + 1)) + at.xy + 0.5) * texel, 0.0).r, fract(at.z));
}

vec3 normalAt(vec3 at) {
    const vec2 STEP = vec2(0.5, 0.0);
    return normalize(vec3(0.0, 0.0, 1e-6) + vec3(between(at - STEP.xyy) - between(at + STEP.xyy),
        between(at - STEP.yxy) - between(at + STEP.yxy), between(at - STEP.yyx) - between(at + STEP.yyx)));
}

// Returns the share of the sky that nearby rock leaves. Out in the open, the density falls by a metre for each metre.
float unoccluded(vec3 at, vec3 normal) {
    vec3 way = normalize(normal + vec3(0.0, 0.0, 0.5));
    float share = 1.0;
    for (float metres = 1.2; metres < 12.0; metres *= 3.0) {
        share *= 0.72 + 0.28 * clamp(-1.3 * between(at + way * (metres / lattice.cell)) / metres, -0.7, 1.0);
    }
    return share;
}

// Returns the share of daylight that the openings let in. Each shines like a disc, and the walls absorb some.
float daylight(vec3 position, vec3 normal) {
    const float APERTURE = 0.36; // of an opening's ball
    const float FADING = 30.0, SCATTERED = 0.3; // metres for a factor e; and the share that comes from all sides
    float share = 0.0;
    for (int i = 0; i < MAX_OPENINGS; i++) {
        vec3 toward = lattice.openings[i].xyz - position;
        float metres = length(toward) + 1e-3, radius = APERTURE * lattice.openings[i].w;
        share += 2.0 * radius * radius / (radius * radius + metres * metres) * exp(-metres / FADING)
            * mix(max(dot(normal, toward) / metres, 0.0), 1.0, SCATTERED);
    }
    return min(share, 1.0);
}

void emit(int edge) {
    const float EMERGING = 0.7, COVERING = 5.0; // metres from the terrain, over which each sets in
    ivec3 node = cube[0].xyz + cornerOf(edge >> 2), way = cornerOf(1 << (edge & 3));
    float from = atNode(node), to = atNode(node + way);
    precise vec3 at = vec3(node) + vec3(way) * clamp(from / (from - to), LEAST_SHARE, 1.0 - LEAST_SHARE);
    vec3 position = positionOf(at), normal = normalAt(at);

    float depth = textureLod(grounds, (at.xy + 0.5) / vec2(lattice.size.xy), 0.0).r - position.z;
    // Under the terrain, all but the walls of passages is the apron, which only shows where a mesh lies too low.
    float wall = field.passages > field.windows ? smoothstep(-2.5, -1.5, fieldHollow(position)) : 0.0;
    // A wall joins the terrain only where no added rock lies over both.
    float buried = smoothMax(depth, fieldJoined(position, 0, field.rocks) + fieldRelief(position), field.blend,
        field.perBlend);
    place = vec4(position, smoothstep(0.0, EMERGING, max(-depth, wall * buried)));
    facing = vec4(normal, unoccluded(at, normal)
        * mix(1.0, daylight(position, normal), wall * smoothstep(0.0, COVERING, depth)));
    EmitVertex();
}

void main() {
    for (int i = 1, last = entry(0); i <= last; i++) {
        emit(entry(i));
        if (i % 3 == 0) EndPrimitive();
    }
}
