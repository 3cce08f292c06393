// Records the surface of an impostor or, with SHADOW, its depth toward the sun. Each part of it reads one of the
// views that are nearest to the true one.
#include "plants/atlas.glsl"
#include "plants/surfaces.glsl"
#include "frame/frame.glsl"

uniform sampler2D outlines, interiors; // as bake.frag wrote them

in vec4 inTile;
flat in vec4 right, back, tint, views, accent;
flat in vec2 turn;

layout(location = 0) out vec4 packedTint;
layout(location = 1) out vec4 packedForm;

void main() {
    const float BLENDED = 0.3; // the share of the way between two views over which they are mixed
    const float CLUMPS = 40.0; // across a tile; each changes its view at an angle of its own
    const float THRESHOLD = 0.45; // of opacity
    int model = int(tint.w);
#ifdef SHADOW
    ivec2 nearest = ivec2(views.xy + 0.5);
#else
    ivec2 clump = ivec2(CLUMPS * inTile.xy);
    int bits = (clump.x * 0x1b873593 ^ clump.y * 0x2c1b3c6d) * 0x297a2d39;
    ivec2 nearest = ivec2(views.xy + 0.5 + BLENDED / 4294967296.0 * vec2(bits, bits << 9));
#endif
    bool above = nearest.y == ELEVATIONS - 1;
    vec2 at = inAtlas(model, nearest.y * AZIMUTHS + (above ? 0 : nearest.x & (AZIMUTHS - 1)),
        above ? clamp(inTile.zw, 0.0, 1.0) : inTile.xy);
    vec4 outline = textureLod(outlines, at, right.w);
    vec4 interior = textureLod(interiors, at, right.w) / max(outline.w, 1e-3);
#ifdef SHADOW
    if (outline.w < THRESHOLD) discard;
    gl_FragDepth = 2.0 * gl_FragCoord.z - 1.0 - back.w * interior.w;
#else
    float random = dither(gl_FragCoord.xy);
    if (outline.w < THRESHOLD || random < views.z || random >= views.w) discard;
    vec3 normal = 2.0 * outline.xyz - outline.w;
    normal.xy = above ? normal.xy * mat2(turn, -turn.y, turn.x) : normal.xy;
    normal = mat3(right.xyz, cross(back.xyz, right.xyz), back.xyz) * vec3(normal.xy, normal.z + 1e-3);
    float rise = mix(inTile.y, 1.0 - interior.w, accent.w); // what is seen from above is near the top
    // Bark that shares a texel with leaves lies in their shade, so it counts for less.
    float bark = min(interior.y, 1.0) * (isRock(model) ? 1.0 : min(0.72 + 0.3 * interior.y, 1.0));
    packSurface(Surface(shaded(tint.rgb, accent.rgb, bark, 2.0 * interior.x, isRock(model)),
        interior.z * openAmongTrees(model, fract(tint.w), rise), normal, back.w * interior.w, model,
        interior.y < 0.7 && !isRock(model)), packedTint, packedForm);
#ifndef CLIP_CONTROL
    gl_FragDepth = NEAR * gl_FragCoord.w;
#endif
#endif
}
