// The counterpart of morph.ChordHeight.
#include "point.glsl"

// Returns the height of the straight line between two vertices, over the point a share of the way from the first.
// A vertex at that height does not change the surface, so morphs start there.
float chordHeight(float radius, Point a, float aHeight, Point b, float bHeight, float share) {
    precise float both = share * (1.0 - share);
    precise float climb = aHeight - bHeight;
    precise float level = (aHeight * (1.0 - share) + bHeight * share)
        - both * climb * climb / (radius + (aHeight * share + bHeight * (1.0 - share)));
    precise float inside = both * chord2(a, b);
    precise float height = level - (radius + level) * inside / (1.0 + sqrt(1.0 - inside));
    return height;
}
