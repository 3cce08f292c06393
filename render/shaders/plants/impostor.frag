// Records the surface of an impostor or, with SHADOW, its depth toward the sun. Each pixel reads one of the views that are
// nearest to its own, chosen by dither.
#include "plants/atlas.glsl"
#include "plants/surfaces.glsl"
#include "frame/frame.glsl"

uniform sampler2D outlines, interiors; // as bake.frag wrote them

in vec2 inTile;
flat in vec4 right, back, tint, views;

layout(location = 0) out vec4 packedTint;
layout(location = 1) out vec4 packedForm;

void main() {
    const float COARSEST = 4.0; // level of the mipmap
    const float BLENDED = 0.4; // the share of the way between two views over which they are mixed
    const float THRESHOLD = 0.45; // of opacity
    int model = int(tint.w);
#ifdef SHADOW
    vec2 nearest = floor(views.xy + 0.5);
#else
    float random = dither(gl_FragCoord.xy);
    vec2 nearest = floor(views.xy + 0.5 + BLENDED * (fract(random * vec2(7.0, 13.0)) - 0.5));
#endif
    // The one view from above is turned to suit.
    bool above = nearest.y > float(ELEVATIONS) - 1.5;
    float turn = above ? 2.0 * PI * views.x / float(AZIMUTHS) : 0.0;
    mat2 turned = mat2(cos(turn), sin(turn), -sin(turn), cos(turn));
    vec2 place = clamp(0.5 + turned * (inTile - 0.5), 0.0, 1.0);
    vec2 at = inAtlas(model, int(nearest.y) * AZIMUTHS + (above ? 0 : int(nearest.x) & (AZIMUTHS - 1)), place);
    float level = clamp(right.w, 0.0, COARSEST);
    vec4 outline = textureLod(outlines, at, level), interior = textureLod(interiors, at, level) / max(outline.w, 1e-3);
#ifdef SHADOW
    if (outline.w < THRESHOLD) discard;
    gl_FragDepth = 2.0 * gl_FragCoord.z - 1.0 - back.w * interior.w;
#else
    if (outline.w < THRESHOLD || random < views.z || random >= views.w) discard;
    vec3 normal = 2.0 * outline.xyz / outline.w - 1.0;
    normal = mat3(right.xyz, cross(back.xyz, right.xyz), back.xyz) * vec3(normal.xy * turned, normal.z + 1e-3);
    // What is seen from above is near the top.
    float rise = mix(inTile.y, 1.0 - interior.w, pow(views.y / float(ELEVATIONS - 1), 2.0));
    packSurface(Surface(shaded(tint.rgb, models[model].accent, min(interior.y, 1.0), 2.0 * interior.x, isRock(model)),
        interior.z * openAmongTrees(model, fract(tint.w), rise), normal, back.w * interior.w, model,
        interior.y < 0.7 && !isRock(model)), packedTint, packedForm);
#ifndef CLIP_CONTROL
    gl_FragDepth = NEAR * gl_FragCoord.w;
#endif
#endif
}
