// Package sites says where plants and loose rocks can stand: at one point in each cell of a lattice that is fixed to
// the planet. The lattice lies on the six faces of a cube and is projected straight onto the sphere, so a site comes
// from its cell by exact arithmetic, wherever the eye is. The GLSL counterpart is sites.glsl.
package sites

import (
	"image"
	"math"

	"github.com/planet/planet/icosphere"
)

// A Stratum is things of about one size. Each has a lattice of its own.
type Stratum int

// The strata.
const (
	Trees  Stratum = iota
	Shrubs         // and ferns and boulders
	Stones
	Herbs // grass, flowers and litter
	// Strata is their number.
	Strata = iota
)

// Cell returns the metres between sites, at the middle of a face.
func (s Stratum) Cell() float64 { return [Strata]float64{5.5, 2.3, 0.8, 0.38}[s] }

const (
	// Steps is the number of places that a site can have along each side of its cell.
	Steps = 64
	// MaxSide is the most cells across a window. With more, float32 would not hold a site's place in it exactly.
	MaxSide = 1024
	// Fullest is the rank from which a site is empty in the densest forest. So there are always gaps.
	Fullest = 0.9
	// EvenFacing is the cosine between the ground and its face at which all sites are needed. Where the ground is
	// turned farther away, what stands on them is made larger instead.
	EvenFacing = 0.8
)

// Share returns the share of the sites around a point that may be taken, which evens out their density.
func Share(p icosphere.Point) float64 {
	u := p.Unit()
	return min(EvenFacing/max(math.Abs(u[0]), math.Abs(u[1]), math.Abs(u[2])), 1)
}

// A Face is one of the cube's: the axis of the planet's frame that it faces along, plus 3 if it faces backward.
type Face int

// Axes returns the two axes along which the face's cells are counted, and the one that it faces along.
func (f Face) Axes() (a, b, out int) { return int(f+1) % 3, int(f+2) % 3, int(f) % 3 }

// Sign is 1, or −1 if the face looks backward along its axis.
func (f Face) Sign() float64 { return float64(1 - 2*(f/3)) }

// Near returns the faces that have ground within some radii of a point, which must be under a half.
func Near(p icosphere.Point, radii float64) (faces []Face) {
	u := p.Unit()
	for f := range Face(6) {
		a, b, out := f.Axes()
		if ahead := f.Sign() * u[out]; ahead > 0 && ahead+math.Sqrt2*radii >= max(math.Abs(u[a]), math.Abs(u[b])) {
			faces = append(faces, f)
		}
	}
	return faces
}

// A Lattice is the sites of one stratum on one face.
type Lattice struct {
	Face Face
	Step int64  // a cell's side over Steps, in the units of icosphere.Point; it has eight significant bits
	Salt uint32 // for the hash of a cell
}

// New returns the lattice of a world's stratum on a face.
func New(seed int64, radius float64, s Stratum, f Face) Lattice {
	fraction, exponent := math.Frexp(s.Cell() / radius / Steps * icosphere.One)
	salt := mix(uint32(seed) ^ mix(uint32(seed>>32)))
	return Lattice{f, int64(math.Ldexp(math.Round(fraction*256), exponent-8)), salt + 6*uint32(s) + uint32(f)}
}

// CellOf returns the cell that a point lies over.
func (l Lattice) CellOf(p icosphere.Point) image.Point {
	a, b, _ := l.Face.Axes()
	side := float64(l.Step * Steps)
	return image.Pt(int(math.Floor(float64(p[a])/side)), int(math.Floor(float64(p[b])/side)))
}

// Corner returns a cell's first corner, on the plane through the planet's centre.
func (l Lattice) Corner(cell image.Point) (p icosphere.Point) {
	a, b, _ := l.Face.Axes()
	p[a], p[b] = int64(cell.X)*l.Step*Steps, int64(cell.Y)*l.Step*Steps
	return p
}

// A Site is a place for one thing.
type Site struct {
	icosphere.Point
	Rank float64 // from 0 to 1: the site is taken where the density is higher
}

// Site returns the site of a cell, or false if that lies on another face.
func (l Lattice) Site(cell image.Point) (Site, bool) {
	const margin, span = 5, Steps - 10 // steps, so that no two stems touch
	a, b, out := l.Face.Axes()
	random, p := hash(cell, l.Salt), l.Corner(cell)
	p[a] += (margin + int64(random[0]>>16)*span>>8) * l.Step
	p[b] += (margin + int64(random[1]>>16)*span>>8) * l.Step
	u := p.Unit()
	ahead := math.Sqrt(max(1-u.Dot(u), 0))
	p[out] = int64(l.Face.Sign() * ahead * icosphere.One)
	return Site{p, float64(random[2]) / (1 << 24)}, ahead >= max(math.Abs(u[a]), math.Abs(u[b]))
}

// Around returns all the sites of a stratum within some metres of a point.
func Around(seed int64, radius float64, s Stratum, p icosphere.Point, metres float64) (found []Site) {
	cells := int(metres/s.Cell()) + 2
	for _, face := range Near(p, metres/radius) {
		l := New(seed, radius, s, face)
		centre := l.CellOf(p)
		for y := -cells; y <= cells; y++ {
			for x := -cells; x <= cells; x++ {
				site, ok := l.Site(centre.Add(image.Pt(x, y)))
				if ok && site.Unit().Sub(p.Unit()).Len()*radius <= metres {
					found = append(found, site)
				}
			}
		}
	}
	return found
}

// hash returns 24 random bits three times: the counterpart of hash4 in random.glsl.
func hash(cell image.Point, salt uint32) [3]uint32 {
	h := uint32(cell.X)*0x8da6b343 ^ uint32(cell.Y)*0xd8163841 ^ salt*0xcb1ab31f
	return [3]uint32{mix(h) >> 8, mix(h+0x68e31da4) >> 8, mix(h+0xb5297a4d) >> 8}
}

func mix(h uint32) uint32 {
	h = (h ^ h>>16) * 0x7feb352d
	return (h ^ h>>15) * 0x846ca68b
}
