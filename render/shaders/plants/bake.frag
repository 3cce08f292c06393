// Records the surface of a model in the atlas of impostors. Where there is none, both outputs stay 0.
#include "plants/cards.glsl"

in vec4 facing;
in vec4 onCard;
flat in float card;

layout(location = 0) out vec4 outline; // the normal, and the opacity
layout(location = 1) out vec4 interior; // half the shade, the share of the accent, the openness and the depth

void main() {
    const float GAIN = 1.1; // filtering mixes the lit outside of a crown with its dark inside, which this makes up for
    Texel texel = cardAt(card, onCard.xy);
    if (!texel.opaque) discard;
    outline = vec4(0.5 + 0.5 * normalize(facing.xyz), 1.0);
    interior = vec4(0.5 * GAIN * texel.shade * onCard.z, texel.accent, facing.w, onCard.w);
}
