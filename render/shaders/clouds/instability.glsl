// The weather map has the air's instability, as well as its humidity. It says what form the clouds take.

const float HURRICANE = -2.2; // as FRONTAL, but only warm sea sustains it
const float FRONTAL = -1.0; // smooth sheets, under cirrus
const float FAIR = -0.25; // cumulus of all sizes
const float ROLLING = 0.35; // streets of small cumulus
const float SHOWERY = 1.0; // cold air over warmer water: open cells
