package terrain

import (
	"github.com/planet/planet/elevation"
	"github.com/planet/planet/noise"
)

// A Kind is a family of broad landforms. The layers of [Layers] go on top of any of them.
type Kind string

// The kinds of terrain.
const (
	Earth   Kind = "earth"   // continents, shelves, mountain belts, plateaus and island arcs
	Mars    Kind = "mars"    // old highlands above smooth lowlands, with shield volcanoes and canyons
	Moon    Kind = "moon"    // highlands, and basins flooded by lava
	Ice     Kind = "ice"     // a frozen shell, crossed by double ridges and broken into rafts
	Ocean   Kind = "ocean"   // deep water with chains of volcanoes, banks and atolls
	Tiny    Kind = "tiny"    // a toy, with mountains a tenth of its radius high
	Classic Kind = "classic" // fractional Brownian motion plus a ridged multifractal; see [Textbook]
	Sphere  Kind = "sphere"  // no relief
)

// Params are all that a terrain depends on besides its seed. The tags give each field's range.
type Params struct {
	Radius   float64  `key:"radius" unit:"m" range:"1000 70000000" doc:"Distance from the centre to height 0. Landforms scale with it."`
	Layers   Layers   `key:"terrain"`
	Climate  Climate  `key:"climate"`
	Textbook Textbook `key:"noise"`
	// Generator chooses the code that makes the heights, from 1 to [Generator]. 0 means 1.
	Generator int `key:"-"`
	// Data is elevation files, which take the place of the generator's heights. Later ones lie on top.
	Data List[elevation.Source] `key:"-"`
	// Added is patterns that are added in order to all of that.
	Added List[Layer] `key:"-"`
}

// Layers choose the landforms. A layer whose dial is 0 is left out, and costs nothing.
type Layers struct {
	Kind      Kind    `key:"kind" choices:"earth mars moon ice ocean tiny classic sphere" doc:"The broad landforms, on which the other layers are laid."`
	Sea       bool    `key:"sea" doc:"Whether water fills everything below height 0."`
	Land      float64 `key:"land" range:"0.01 0.99" doc:"Share of the surface above height 0."`
	Relief    float64 `key:"relief" range:"0 10" doc:"Multiplies every height."`
	Detail    float64 `key:"detail" unit:"m" range:"0.05 10000" doc:"Size of the smallest features. Nothing is finer than a 400-millionth of the radius."`
	Mountains float64 `key:"mountains" range:"0 2" doc:"Height of hills and mountain ranges; 1 is Earth's."`
	Erosion   float64 `key:"erosion" range:"0 2" doc:"Depth of the branching valleys in them."`
	Volcanoes float64 `key:"volcanoes" range:"0 1" doc:"How closely volcanoes stand in volcanic regions."`
	Faults    float64 `key:"faults" range:"0 2" doc:"Height of scarps and depth of rifts."`
	Craters   float64 `key:"craters" range:"0 1" doc:"How closely impact craters lie, at every size."`
	Dunes     float64 `key:"dunes" range:"0 2" doc:"Height of the dunes in dry lowlands."`
	Ground    float64 `key:"ground" range:"0 2" doc:"Height of the bumps and crags below 100 m."`
	Stones    float64 `key:"stones" range:"0 1" doc:"How closely boulders and pebbles lie on stony ground."`
	Plates    int     `key:"plates" range:"0 40" doc:"Number of tectonic plates. Only generator 2 has any."`
	Uplift    float64 `key:"uplift" range:"0 2" doc:"How high generator 2's plates push the land up; 1 is Earth's."`
	Rain      float64 `key:"rain" range:"0 4" doc:"Multiplies the water that runs off into generator 2's rivers; 1 is Earth's."`
	DEMDetail float64 `key:"dem_detail" range:"0 1" doc:"Fractal detail below the resolution of elevation data. At 0 a cell's centre has the file's height."`
}

// Climate sets the temperature and moisture that materials, dunes and mesas follow.
type Climate struct {
	Equator  float64 `key:"equator" unit:"°C" range:"-250 100" doc:"Mean temperature at the equator, at height 0."`
	Poles    float64 `key:"poles" unit:"°C" range:"-250 100" doc:"Mean temperature at the poles, at height 0."`
	Lapse    float64 `key:"lapse" unit:"°C/km" range:"0 20" doc:"Cooling with height. It is stretched along with the landforms at other radii."`
	Moisture float64 `key:"moisture" range:"0 1" doc:"0 is desert everywhere, 0.5 is like Earth, 1 is wet everywhere."`
}

// Textbook holds the dials of the kind [Classic], as Musgrave names them. Other kinds ignore them.
type Textbook struct {
	Basis      noise.Basis `key:"basis" choices:"simplex perlin opensimplex" doc:"The noise that the kind classic sums. Other kinds ignore this table."`
	Frequency  float64     `key:"frequency" range:"0.5 1000" doc:"Lattice cells in one radius, for the first octave."`
	Octaves    int         `key:"octaves" range:"1 32" doc:"Most octaves in each fractal. Those finer than terrain.detail are left out."`
	Lacunarity float64     `key:"lacunarity" range:"1.1 4" doc:"Ratio of each octave's frequency to the one before."`
	H          float64     `key:"h" range:"0.5 2" doc:"Fractal increment: an octave's amplitude is its frequency to the power -H."`
	Offset     float64     `key:"offset" range:"0 2" doc:"A ridged octave is (offset - |noise|) squared."`
	Gain       float64     `key:"gain" range:"0 8" doc:"A ridged octave times this, up to 1, weights the next."`
	FBM        float64     `key:"fbm" range:"0 0.1" doc:"Amplitude of the first plain octave, as a share of its wavelength."`
	Ridged     float64     `key:"ridged" range:"0 0.2" doc:"Amplitude of the first ridged octave, as a share of its wavelength, which is 1/128 of the plain one. At sea it is a tenth of this."`
}
