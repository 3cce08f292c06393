// The error of a pixel that shows no dry terrain.
const float UNMEASURED = -1.0; // generated from lod/meter.Unmeasured
