// Records the surface of a model.
#include "plants/cards.glsl"
#include "plants/catalogue.glsl"
#include "plants/surfaces.glsl"
#include "frame/frame.glsl"

in vec4 facing;
in vec3 onCard;
flat in vec4 tint;
flat in vec4 accent;
flat in vec2 kind;

layout(location = 0) out vec4 packedTint;
layout(location = 1) out vec4 packedForm;

void main() {
    const vec2 CLEARANCE = vec2(0.4, 1.6); // metres from the eye, within which trees and shrubs dissolve
    const vec3 TILT = vec3(0.5, 0.3, -0.4); // any direction will do
    Texel texel = cardAt(kind.x, onCard.xy);
    int model = int(kind.y);
    float share = tint.w * (model < BOULDERS ? smoothstep(CLEARANCE.x, CLEARANCE.y, onCard.z) : 1.0);
    if (!texel.opaque || dither(gl_FragCoord.xy) >= share) discard;
    // Each leaf of a shrub sees its own share of the sky, which sets it off from the next in the shade.
    float openness = min(facing.w * (model >= BUSHES && model < BOULDERS ? 1.0 + 0.8 * texel.tilt : 1.0), 1.0);
    packSurface(Surface(shaded(tint.rgb, accent.rgb, texel.accent, texel.shade * accent.w, isRock(model)), openness,
        facing.xyz + texel.tilt * (TILT + cross(facing.xyz, TILT.yzx)), 0.0, model,
        kind.x > LAST_TILED && model < LITTER), packedTint, packedForm);
#ifndef CLIP_CONTROL
    gl_FragDepth = NEAR * gl_FragCoord.w;
#endif
}
