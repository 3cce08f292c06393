package generator1

import "github.com/planet/planet/noise"

// Params are the dials of generator 1. Those of package terrain, which may grow, explain them and give their ranges.
type Params struct {
	Radius   float64
	Layers   Layers
	Climate  Climate
	Textbook Textbook
}

// Layers choose the landforms.
type Layers struct {
	Kind                                                                  string // a key of kinds
	Sea                                                                   bool
	Land, Relief, Detail                                                  float64
	Mountains, Erosion, Volcanoes, Faults, Craters, Dunes, Ground, Stones float64
}

// Climate sets the temperature and moisture.
type Climate struct{ Equator, Poles, Lapse, Moisture float64 }

// Textbook holds the dials of the kind classic.
type Textbook struct {
	Basis                                    noise.Basis
	Frequency                                float64
	Octaves                                  int
	Lacunarity, H, Offset, Gain, FBM, Ridged float64
}
