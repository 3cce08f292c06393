// The models and their cards. The counterpart of package models, and of render.modelBlock.
#include "plants/catalogue.glsl"

const int ELEVATIONS = 4; // generated from render.impostorElevations
const int AZIMUTHS = 4; // generated from render.impostorAzimuths
const int VIEWS = (ELEVATIONS - 1) * AZIMUTHS + 1; // from straight above there is only one

struct Model {
    vec4 lows, highs; // metres: its extent in a picture from each elevation, from level to straight above
    vec3 accent;
};

layout(std140) uniform Models {
    Model models[MODELS];
};

float heightOf(int model) {
    return models[model].highs[0];
}

float radiusOf(int model) {
    return models[model].highs[ELEVATIONS - 1];
}

// Returns the metres from a model's middle within which it lies toward a viewer, by the sine of that one's elevation.
float thicknessOf(int model, float sine) {
    return dot(vec2(radiusOf(model), 0.5 * heightOf(model)), vec2(sqrt(max(1.0 - sine * sine, 0.0)), abs(sine)));
}

// Returns the share of the sky that neighbouring trees leave to a model, at a share of its height.
float openAmongTrees(int model, float shade, float rise) {
    if (isRock(model)) return (1.0 - shade) * (0.55 + 0.45 * rise);
    return 1.0 - shade * (model < BUSHES ? 1.0 - rise * rise : 1.0);
}
