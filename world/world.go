// Package world puts a planet together: its seed, terrain, materials, air and clouds. It has the presets, and reads and
// writes the world file.
package world

import (
	"cmp"

	"github.com/planet/planet/internal/input/setting"
	"github.com/planet/planet/terrain"
	"github.com/planet/planet/texturing"
)

// A Spec is all that defines a world. The tags give each field's key in the world file, and its range.
type Spec struct {
	Seed      Seed `key:"-"`
	Terrain   terrain.Params
	Air       Air               `key:"air"`
	Clouds    Clouds            `key:"clouds"`
	Materials texturing.Palette `key:"materials"`
	Plants    Plants            `key:"plants"`

	Formations Formations `key:"formations"`
}

// Air is an atmosphere of gas and dust. Both thin out exponentially with height.
type Air struct {
	Gas         float64         `key:"gas" range:"0 10" doc:"Amount of gas overhead, which makes the sky blue; 1 is Earth's, 0 is none."`
	Dust        float64         `key:"dust" range:"0 200" doc:"Amount of dust and haze overhead; 1 is a very clear day on Earth."`
	DustColor   texturing.Color `key:"dust_color" range:"0 1" doc:"Share of red, green and blue light that dust scatters rather than absorbs."`
	DustForward float64         `key:"dust_forward" range:"0 0.9" doc:"How much of that goes on forward, as the mean cosine of its turn."`
	Ozone       float64         `key:"ozone" range:"0 10" doc:"Amount of ozone, which keeps twilight blue; 1 is Earth's."`
	ScaleHeight float64         `key:"scale_height" unit:"m" range:"10 100000" doc:"Height over which the gas thins by a factor e. At most a twentieth of the radius is used."`
	DustHeight  float64         `key:"dust_height" range:"0.05 1" doc:"The same for dust, as a share of scale_height."`
}

// Clouds are one layer around the planet.
type Clouds struct {
	Cover     float64 `key:"cover" range:"0 1" doc:"About the share of the sky that they fill: 0 is clear, 1 overcast."`
	Base      float64 `key:"base" unit:"m" range:"0 100000" doc:"Height of their underside. At most a quarter of the radius is used."`
	Thickness float64 `key:"thickness" unit:"m" range:"10 20000" doc:"From their underside to the highest tops; single clouds are about as wide. At most a tenth of the radius is used."`
	Wind      float64 `key:"wind" unit:"m/s" range:"-200 200" doc:"Their eastward speed over the equator."`
}

// Plants are what stands on the ground, loose rocks included. They follow the materials, and change no height.
type Plants struct {
	Enabled bool    `key:"enabled" doc:"Whether they stand. If not, forests are a flat canopy, and the other keys of this table have no effect."`
	Trees   float64 `key:"trees" range:"0 1" doc:"The share that grows of the trees that the climate allows."`
	Shrubs  float64 `key:"shrubs" range:"0 2" doc:"Amount of bushes and ferns."`
	Grass   float64 `key:"grass" range:"0 1" doc:"Amount of grass, flowers and litter."`
	Rocks   float64 `key:"rocks" range:"0 2" doc:"Amount of loose stones and boulders. There are none where terrain.stones is 0."`
	Height  float64 `key:"height" range:"0.2 1.5" doc:"Size of the plants; at 1 a grown tree is about 20 m tall."`
	Wind    float64 `key:"wind" unit:"m/s" range:"0 20" doc:"Speed of the wind that moves them."`
}

// DefaultPlants returns those of every preset.
func DefaultPlants() Plants {
	return Plants{Enabled: true, Trees: 1, Shrubs: 1, Grass: 1, Rocks: 1, Height: 1, Wind: 4}
}

// Formations are the arches, stacks, hoodoos, overhangs and caves. They change no height.
type Formations struct {
	Amount float64 `key:"amount" range:"0 10" doc:"How many of the places that suit an arch, a cave or the like have one; 0 is none, and 10 nearly all."`
}

// A World is a spec with its terrain built. It is safe for concurrent use, and must not be changed.
type World struct {
	Spec    Spec
	Terrain *terrain.Terrain
}

// Build checks a spec, tidies its seed as [ParseSeed] does, and builds its terrain. That takes a tenth of a
// second, or up to two for generator 2, and the time to read any elevation files.
// The world's spec has their hashes.
func Build(spec Spec) (*World, error) {
	if spec.Plants == (Plants{}) { // from a program that knows none
		spec.Plants = DefaultPlants()
	}
	seed, err := ParseSeed(string(spec.Seed)) // or its file would give another world
	if err := cmp.Or(err, setting.Check(&spec)); err != nil {
		return nil, err
	}
	spec.Seed = seed
	t, err := terrain.New(spec.Seed.Int64(), spec.Terrain)
	if err != nil {
		return nil, err
	}
	spec.Terrain = t.Params()
	return &World{spec, t}, nil
}
