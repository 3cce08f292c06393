// The first pass of a round: each leaf that needs splitting says so on its base.
#include "mail.glsl"

layout(location = 0) in ivec4 words[9];

uniform float cutoff; // the priority above which a leaf is split

flat out uint letter;

void main() {
    Leaf leaf = unpackLeaf(words);
    bool hidden;
    float tilt = tiltOf(pointOf(leaf.left), pointOf(leaf.right), pointOf(leaf.apex), heightsOf(leaf));
    bool wishes = urgency(diamondOf(leaf), tilt, hidden) > cutoff || leaf.intent == FORCED;
    letter = edgeKey(leaf.left, leaf.right);
    gl_Position = wishes && !leaf.apex.leaving ? addressOf(letter) : NO_LETTER;
}
