// Four kinds of noise that break the land into patches, at every size from metres to provinces.

// Each has a deviation of 1, when none of it is too fine to be seen.
struct Patches {
    float clearings, stands, wetness, bareness;
    vec4 unseen; // the deviation of what has been left out of each
};

const float FINEST_PATCH = 8.0; // metres; each octave is four times as long
const int PATCH_OCTAVES = 8;
const vec4 FIRST_OCTAVES = vec4(1.0, 1.0, 0.0, 0.0), OCTAVE_COUNTS = vec4(6.0, 7.0, 8.0, 6.0);

// Returns the number of octaves, with a fraction, that are too fine for texels of some metres.
float octavesLost(float texel) {
    return 0.5 * log2(max(4.0 * texel / FINEST_PATCH, 1.0));
}

Patches unpackPatches(vec4 texel, float size) {
    const float PROVINCES = 1.1; // how much stronger the coarsest octaves are, seen alone
    vec4 lost = clamp((octavesLost(size) - FIRST_OCTAVES) / OCTAVE_COUNTS, 0.0, 1.0);
    vec4 noise = (texel - 0.5) * 6.4 * (1.0 + PROVINCES * lost * lost);
    return Patches(noise.x, noise.y, noise.z, noise.w, sqrt(lost * (1.0 - 0.7 * lost)));
}

// Makes up for most of what is unseen by other noise, of the size of a few pixels. Patches then keep ragged edges at
// any distance.
Patches speckled(Patches p, vec4 speckle) {
    const float MADE_UP = 0.7, FRAYING = 0.15; // deviations: of the unseen part, and at the least
    vec4 added = speckle * max(MADE_UP * p.unseen, FRAYING);
    return Patches(p.clearings + added.w, p.stands + added.x, p.wetness + added.y, p.bareness + added.z,
        p.unseen * sqrt(1.0 - MADE_UP * MADE_UP));
}

// Returns the share of the ground on which noise is above a threshold, given the deviation of its unseen part.
float patchy(float noise, float threshold, float unseen) {
    float width = 0.15 + 1.8 * unseen;
    return smoothstep(-width, width, noise - threshold);
}
