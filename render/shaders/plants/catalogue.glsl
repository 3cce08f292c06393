// The kinds of model, by the first of each. The counterpart of package models.

const int CONIFERS = 0; // generated from render/internal/models.Conifers
const int BROADLEAVES = 4; // generated from render/internal/models.Broadleaves
const int PALMS = 8; // generated from render/internal/models.Palms
const int DRY_TREES = 11; // generated from render/internal/models.DryTrees
const int BUSHES = 15; // generated from render/internal/models.Bushes
const int FERNS = 19; // generated from render/internal/models.Ferns
const int BOULDERS = 20; // generated from render/internal/models.Boulders
const int PEBBLES = 24; // generated from render/internal/models.Stones
const int GRASSES = 27; // generated from render/internal/models.Grasses
const int FLOWERS = 30; // generated from render/internal/models.Flowers
const int LITTER = 33; // generated from render/internal/models.Litter
const int MODELS = 35; // generated from render/internal/models.Count

bool isRock(int model) {
    return model >= BOULDERS && model < GRASSES;
}
