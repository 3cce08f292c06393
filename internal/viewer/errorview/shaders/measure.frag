// Finds each pixel's error. The counterpart of meter.Picture.Errors.
#include "errors.glsl"
#include "terrain.glsl"
#include "view.glsl"

const float NEGLIGIBLE = 0.01; // generated from lod.Negligible

uniform sampler2D depths;
uniform bool hasSea;

layout(location = 0) out float error; // in pixels

// Returns the pixels between a point in camera space and where a move takes it. Projecting both and subtracting
// would round away the small moves.
float shift(vec3 point, vec3 move) {
    float focal = 0.5 * view.size.y / view.tangent.y, depth = max(point.z + move.z, NEAR);
    move.z = depth > NEAR ? move.z : NEAR - point.z;
    return focal * length(move.xy - point.xy / point.z * move.z) / depth;
}

void main() {
    float depth = texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r;
    if (depth == 0.0) {
        discard;
    }
    vec3 drawn = vec3((2.0 * gl_FragCoord.xy / view.size - 1.0) * view.tangent, 1.0) * (NEAR / depth);
    float drawnHeight;
    Point p = below(view, drawn * view.rotation, drawnHeight);
    float height = groundAt(p, 0.0).height, rise = height - drawnHeight;

    error = abs(rise) < NEGLIGIBLE ? 0.0 : shift(drawn, toCamera(view, unitVector(p) * rise));
    if (hasSea && max(height, drawnHeight) < 0.0) {
        error = UNMEASURED;
    }
}
