// Finds the quad on which a plant's impostor is drawn: facing the eye or, with SHADOW, the sun.
#include "plants/plant.glsl"
#include "plants/atlas.glsl"

uniform int cascade;
uniform float casterReach; // metres from the cascade's centre

out Billboard {
    vec4 corner, wide, tall; // in clip space: the lower left corner, and the two sides from it
    vec4 right; // the planet's direction of its width; and the level of the mipmap
    vec4 back; // that toward the viewer; and the thickness of the plant, over its range or in a cascade's depths
    vec4 tint; // the colour, and the model plus the shade of trees
    vec4 views; // the azimuth and the elevation in steps of the atlas; then sharesOf
    vec4 accent; // and the square of the elevation in right angles
    vec2 turn; // the cosine and the sine of the azimuth
} billboard;

void main() {
    const float SUNK_PIXELS = 1.5, MOST_SUNK = 0.15; // to meet a mesh that lies too low; the second is in heights
    const float COARSEST = 4.0, SHARPENING = 0.3; // levels of the mipmap
    Plant p = thisPlant();
    vec3 middle = middleOf(p);
    float range = length(middle), height = p.scale * heightOf(p.model);
#ifdef SHADOW
    vec3 back = sun;
    vec2 shares = vec2(0.0, length(plants.cascades[cascade].xyz + middle * plants.sunAxes) < casterReach);
#else
    vec3 back = -middle / range;
    vec2 shares = inSight(p) ? sharesOf(p) : vec2(0.0);
#endif
    vec3 along = cross(p.up, p.across);
    float sine = clamp(dot(back, p.up), 0.0, 1.0), azimuth = atan(dot(back, along), dot(back, p.across) + 1e-9);
    vec3 right = along * cos(azimuth) - p.across * sin(azimuth);
    // The atlas has no view from below, so the quad then stays upright. Tilted, its foot would leave the ground.
    back = sine > 0.0 ? back : cross(right, p.up);
    vec3 upward = cross(back, right);
    float row = asin(sine) / (0.5 * PI) * float(ELEVATIONS - 1);
    vec4 rows = max(1.0 - abs(row - vec4(0.0, 1.0, 2.0, 3.0)), 0.0) * p.scale;
    float low = dot(rows, models[p.model].lows), high = dot(rows, models[p.model].highs);
    float radius = p.scale * radiusOf(p.model), thickness = p.scale * thicknessOf(p.model, sine);

    // The quad stands in front of the whole plant, so that the ground does not cut it.
    vec3 corner = middle + upward * (low - 0.5 * height * dot(p.up, upward)) - right * radius;
    vec3 wide = right * (2.0 * radius), tall = upward * (high - low);
#ifdef SHADOW
    corner += back * thickness;
    vec3 at = inCascade(corner, cascade);
    billboard.corner = vec4(2.0 * at.xy - 1.0, at.z, 1.0);
    billboard.wide = vec4((wide * plants.sunAxes).xy / plants.cascades[cascade].w, 0.0, 0.0);
    billboard.tall = vec4((tall * plants.sunAxes).xy / plants.cascades[cascade].w, 0.0, 0.0);
    float pixel = 2.0 * plants.cascades[cascade].w / plants.shadowSide;
    billboard.back = vec4(back, 2.0 * thickness / SHADOW_DEPTH);
#else
    float pixel = range * plants.texelAngle, nearer = max(1.0 - thickness / range, 0.1);
    corner -= p.up * (min(SUNK_PIXELS * pixel, MOST_SUNK * height) * (1.0 - shares.x));
    tall += p.sway * (0.7 * height * dot(p.up, upward));
    billboard.corner = toClip(corner * nearer);
    billboard.wide = toClip((corner + wide) * nearer) - billboard.corner;
    billboard.tall = toClip((corner + tall) * nearer) - billboard.corner;
    billboard.back = vec4(back, 2.0 * thickness / (range * nearer));
#endif
    float level = 0.5 * log2(TILE_SIDE * TILE_SIDE * pixel * pixel / (2.0 * radius * (high - low)));
    billboard.right = vec4(right, clamp(level - SHARPENING, 0.0, COARSEST));
    billboard.tint = vec4(p.color, float(p.model) + p.shade);
    billboard.views = vec4(azimuth / (2.0 * PI) * float(AZIMUTHS) + float(AZIMUTHS), row, shares);
    billboard.accent = vec4(models[p.model].accent, pow(row / float(ELEVATIONS - 1), 2.0));
    billboard.turn = vec2(cos(azimuth), sin(azimuth));
}
