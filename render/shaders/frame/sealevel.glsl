// Where the sea is.
#include "frame/frameblock.glsl"

bool hasSea() {
    return seas > 0;
}

// Returns the height of the ground, or of the sea where that covers it.
float afloat(float height) {
    return hasSea() ? max(height, 0.0) : height;
}

bool underWater() {
    return hasSea() && view.height < waterLevel;
}
