// The pictures on the quads of models: the counterpart of models.Cards.

const float CARDS = 11.0; // generated from render/internal/models.CardCount
const float CARD_SIDE = 256.0; // generated from render/internal/models.CardSide
const float LAST_TILED = 1.0; // generated from render/internal/models.Stone

uniform sampler2D cards;

struct Texel {
    float shade, accent, tilt;
    bool opaque;
};

Texel cardAt(float card, vec2 uv) {
    const float COARSEST = 5.0; // level of the mipmap
    // Filtering thins what is narrow, so the opacity at which a texel counts falls with the level.
    const vec2 THRESHOLDS = vec2(0.5, 0.42);
    vec2 dx = dFdx(uv), dy = dFdy(uv);
    float level = clamp(0.5 * log2(abs(dx.x * dy.y - dx.y * dy.x) * CARD_SIDE * CARD_SIDE + 1e-9) - 0.6, 0.0, COARSEST);
    float margin = exp2(level) * (0.7 / CARD_SIDE);
    uv = clamp(card <= LAST_TILED ? fract(uv) : uv, margin, 1.0 - margin);
    vec4 texel = textureLod(cards, vec2(uv.x, (card + uv.y) / CARDS), level);
    vec3 own = texel.xyz / max(texel.w, 1e-3);
    return Texel(2.0 * own.x, own.y, 2.0 * own.z - 1.0, texel.w > mix(THRESHOLDS.x, THRESHOLDS.y, level / COARSEST));
}
