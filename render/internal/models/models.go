// Package models generates the shapes of plants and loose rocks, and the pictures on their cards. A model is quads, in
// metres, with z up and its foot at the origin. It goes on a little way below the ground.
package models

import (
	"math"
	"math/rand/v2"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/internal/sites"
	"github.com/planet/planet/texturing"
)

type vec = mgl64.Vec3

// The first model of each kind. A kind has the models up to the next one.
const (
	Conifers    = 0
	Broadleaves = 4
	Palms       = 8
	DryTrees    = 11
	Bushes      = 15
	Ferns       = 19
	Boulders    = 20
	Stones      = 24
	Grasses     = 27 // those from here on have no impostors
	Flowers     = 30
	Litter      = 33
	Count       = 35
)

// Quads returns the number of quads in each model of a stratum. It is the same for all, so one call draws them.
func Quads(s sites.Stratum) int { return [sites.Strata]int{600, 96, 24, 8}[s] }

// First returns the first model of a stratum.
func First(s sites.Stratum) int { return [sites.Strata]int{Conifers, Bushes, Stones, Grasses}[s] }

// A Vertex is a corner of a quad.
type Vertex struct {
	Position vec
	Normal   vec // of foliage, that of its clump rather than its card
	UV       mgl64.Vec2
	Card     Card
	Shade    float64 // multiplies the colour
	Flex     float64 // from 0 to 1: how far the wind shakes it
	Openness float64 // the share of the sky that the rest of the model leaves it
}

// A Model is one shape.
type Model struct {
	Vertices []Vertex        // four to a quad, in order around it
	Accent   texturing.Color // of its bark or its petals; the rest takes the colour of its site
}

// Extent returns the least and greatest value, over all the model's turns about its axis, of z·cos + r·sin of an
// elevation in radians. At 0 those are its depth and height, and at a right angle its radius.
func (m *Model) Extent(elevation float64) (low, high float64) {
	sin, cos := math.Sincos(elevation)
	for _, v := range m.Vertices {
		out := v.Position.Vec2().Len() * sin
		low, high = min(low, v.Position.Z()*cos-out), max(high, v.Position.Z()*cos+out)
	}
	return low, high
}

// All returns the models, which all worlds share and must not change. The first call makes them.
var All = sync.OnceValue(func() (all *[Count]Model) {
	all = new([Count]Model)
	for i, shape := range catalogue {
		b := &builder{random: rand.New(rand.NewPCG(uint64(i), 3))}
		shape.grow(b)
		b.occlude()
		all[i] = Model{b.vertices, shape.accent}
	}
	return all
})

// Packed returns every model as model.glsl reads it, one after another, each padded to its stratum's number of quads.
func Packed() (packed [][4]uint32) {
	fixed := func(metres float64) uint32 { return uint32(math.Round((metres/Reach + 1) * 32767.5)) }
	unsigned := func(x float64) uint32 { return uint32(math.Round(255 * min(x, 1))) }
	signed := func(x float64) uint32 { return uint32(uint8(int8(math.Round(127 * x)))) }
	stratum := sites.Trees
	for i, model := range All() {
		if stratum < sites.Herbs && i == First(stratum+1) {
			stratum++
		}
		for j := range 4 * Quads(stratum) {
			v := model.Vertices[min(j, len(model.Vertices)-1)]
			p, n := v.Position, v.Normal
			packed = append(packed, [4]uint32{
				fixed(p[0]) | fixed(p[1])<<16,
				fixed(p[2]) | unsigned(v.Flex)<<16 | unsigned(v.Openness)<<24,
				signed(n[0]) | signed(n[1])<<8 | signed(n[2])<<16,
				uint32(v.UV[0]*UVSteps) | uint32(v.UV[1]*UVSteps)<<8 | unsigned(v.Shade/2)<<16 | uint32(v.Card)<<24,
			})
		}
	}
	return packed
}

const (
	// Reach is the metres from its foot within which a packed model must lie.
	Reach = 32
	// UVSteps is the number of steps across a card, in which a packed model's texture coordinates are counted.
	UVSteps = 12
)
