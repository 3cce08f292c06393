// Puts the formations' depths among the terrain's. With OPENING it does so even behind the terrain, where that has been
// carved away. Methods know nothing of that, so their triangles still span a cave's mouth. If nothing lies behind them
// they stay, and so the sky never shows through.
#include "formations/surface.glsl"
#ifdef OPENING
#include "formations/density.glsl"
#include "formations/formation.glsl"
#endif

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float depth = texelFetch(outcropDepths, pixel, 0).r;
#ifdef OPENING
    // The mesh's lip cuts the field's corners. Beyond it lies the apron, which stands in for the terrain.
    const float MARGIN = 0.5; // cells
    float terrain = depthAt(pixel);
    if (depth == 0.0 || depth >= terrain) discard;
    vec3 position = inFormation(pixelRay(gl_FragCoord.xy) * (NEAR / terrain));
    float margin = MARGIN * formation.cell, bare = fieldJoined(position, field.windows, field.passages);
    if (bare < -margin - field.roughness - field.bedding) discard; // which spares most pixels the noise
    if (bare - fieldRelief(position) < -margin) discard;
#endif
    gl_FragDepth = depth;
}
