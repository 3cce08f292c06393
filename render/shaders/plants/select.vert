// Picks the cells whose plants may be in sight or, with SHADOW, in a cascade. It is rough and cheap, and spares most
// cells the work of plant.glsl. Each vertex is a cell.
#include "plants/sites.glsl"
#include "plants/reach.glsl"

uniform sampler2D footings, looks; // as place.frag wrote them
uniform float within; // metres from the eye
uniform int cascade;

flat out ivec4 candidate; // the cell, and 1 if it is kept

// Returns the nth cell of a square spiral from the eye's. What is drawn in that order hides most of what follows.
ivec2 spiralCell(int n) {
    int ring = int(0.5 * sqrt(float(n) + 0.5) + 0.5), along = n - (2 * ring - 1) * (2 * ring - 1);
    int side = int((float(along) + 0.5) / float(max(2 * ring, 1)));
    ivec2 cell = ivec2(ring, along - (2 * side + 1) * ring + 1);
    cell = (side & 1) == 1 ? ivec2(-cell.y, cell.x) : cell;
    return n == 0 ? ivec2(0) : side >= 2 ? -cell : cell;
}

void main() {
    ivec2 steps = spiralCell(gl_VertexID), cell = sites.eyeCell + steps, inside = clamp(cell, 0, sites.side - 1);
    ivec2 texel = texelOfCell(inside);
    float scale = texelFetch(looks, texel, 0).w, height = texelFetch(footings, texel, 0).z;

    vec3 eye = view.up * sites.axes;
    vec2 along = vec2(steps) * (sites.step * float(SITE_STEPS));
    float growth = dot(along, 2.0 * eye.xy + along);
    vec3 away = sites.axes * vec3(along, -growth / (eye.z + sqrt(max(eye.z * eye.z - growth, 0.0))));
    float size = scale * sites.largest, radius = 0.8 * size + 2.0 * sites.cell;
    vec3 middle = away * (view.radius + height) + view.up * (height + 0.5 * size - view.height);
#ifdef SHADOW
    bool seen = all(lessThan(abs(inCascade(middle, cascade).xy - 0.5),
        vec2(0.5 + 0.5 * radius / plants.cascades[cascade].w)));
#else
    bool seen = inView(middle, radius);
#endif
    for (int i = 0; i < plants.clearingCount; i++) {
        vec3 apart = middle - plants.clearings[i].xyz;
        seen = seen && length(apart - view.up * dot(apart, view.up)) > plants.clearings[i].w + 0.15 * size;
    }
    candidate = ivec4(cell, seen && scale > 0.0 && cell == inside && length(middle) < within + radius, 0);
}
