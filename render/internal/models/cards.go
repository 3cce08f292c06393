package models

import (
	"math"
	"math/rand/v2"
	"sync"

	"github.com/go-gl/mathgl/mgl64"
)

// A Card is a picture on a quad.
type Card int

// The cards. Bark and Stone are opaque, and tile.
const (
	Bark Card = iota
	Stone
	BroadLeaves
	SmallLeaves
	Needles
	Frond
	Blades
	SeedHeads
	Blossoms
	FallenLeaves
	FallenTwigs
	// CardCount is their number.
	CardCount = iota
)

// CardSide is the width and height of a card in texels.
const CardSide = 256

// Cards returns the cards one after another, with rows from the foot. A texel has four bytes: half its shade, its share
// of the model's accent, and the tilt of its surface about 0.5, each multiplied by the last, which is its opacity.
var Cards = sync.OnceValue(func() (texels []uint8) {
	for card, paint := range [CardCount]func(*canvas){
		Bark: (*canvas).bark, Stone: (*canvas).stone,
		BroadLeaves: func(c *canvas) { c.leaves(0.075, 0.29, 15) },
		SmallLeaves: func(c *canvas) { c.leaves(0.05, 0.25, 34) },
		Needles:     (*canvas).needles, Frond: (*canvas).frond,
		Blades:       func(c *canvas) { c.blades(44, 1) },
		SeedHeads:    (*canvas).seedHeads,
		Blossoms:     (*canvas).blossoms,
		FallenLeaves: func(c *canvas) { c.fallen(60, 3) },
		FallenTwigs:  func(c *canvas) { c.fallen(16, 7) },
	} {
		c := &canvas{builder: builder{random: rand.New(rand.NewPCG(uint64(card), 5))}, tiles: Card(card) <= Stone}
		paint(c)
		for _, texel := range c.texels {
			for _, x := range texel {
				texels = append(texels, uint8(255*min(max(x, 0), 1)+0.5))
			}
		}
	}
	return texels
})

type point = mgl64.Vec2

// A canvas is a card being painted. Positions on it run from 0 to 1.
type canvas struct {
	builder
	tiles  bool
	texels [CardSide * CardSide]mgl64.Vec4
}

// A stroke is shaped like a leaf: pointed at both ends.
type stroke struct {
	from, to      point
	width         float64 // half of its greatest
	blunt         float64 // from 0 to 1: the share of that which its foot has
	shade, accent float64
	tilt, crease  float64 // the second is added on one side of its midrib and taken from the other
	veil          float64 // the share of what is under it that shows through
}

func (c *canvas) draw(s stroke) {
	along := s.to.Sub(s.from)
	length, margin := along.Len(), s.width+1.0/CardSide
	first := func(axis int) int { return int(math.Floor(CardSide * (min(s.from[axis], s.to[axis]) - margin))) }
	last := func(axis int) int { return int(CardSide * (max(s.from[axis], s.to[axis]) + margin)) }
	for y := first(1); y <= last(1); y++ {
		for x := first(0); x <= last(0); x++ {
			dx, dy := (float64(x)+0.5)/CardSide-s.from[0], (float64(y)+0.5)/CardSide-s.from[1]
			t, side := (dx*along[0]+dy*along[1])/(length*length), (dx*along[1]-dy*along[0])/length
			outline := s.width * (4*t*(1-t)*(1.2-0.4*t)*(1-s.blunt) + s.blunt*(1-0.4*t))
			cover := min((outline-math.Abs(side))*CardSide+0.5, 1) * (1 - s.veil)
			if t < 0 || t > 1 || cover <= 0 || !c.tiles && (min(x, y) < 0 || max(x, y) >= CardSide) {
				continue
			}
			tilt, texel := s.tilt+math.Copysign(s.crease, side), &c.texels[y&(CardSide-1)*CardSide+x&(CardSide-1)]
			*texel = texel.Mul(1 - cover).Add(mgl64.Vec4{s.shade / 2, s.accent, 0.5 + tilt/2, 1}.Mul(cover))
		}
	}
}

// toward returns the point at a distance from another, in a direction that is some radians clockwise from up.
func toward(from point, angle, distance float64) point {
	return from.Add(point{math.Sin(angle), math.Cos(angle)}.Mul(distance))
}

func (c *canvas) anywhere(margin float64) point {
	return point{c.between(margin, 1-margin), c.between(margin, 1-margin)}
}

func (c *canvas) twig(from, to point, width float64) {
	c.draw(stroke{from: from, to: to, width: width, blunt: 1, shade: 0.9, accent: 1})
}

func (c *canvas) leaf(from point, angle, length, width, accent float64) {
	c.draw(stroke{
		from: from, to: toward(from, angle, length), width: width, shade: c.between(0.7, 1.3), accent: accent,
		tilt: c.between(-0.7, 0.7), crease: 0.2,
	})
}

func (c *canvas) fill(shade, accent float64) {
	for i := range c.texels {
		c.texels[i] = mgl64.Vec4{shade / 2, accent, 0.5, 1}
	}
}

func (c *canvas) bark() {
	c.fill(0.45, 1)
	for range 900 {
		from := c.anywhere(0)
		c.draw(stroke{
			from: from, to: toward(from, c.between(-0.12, 0.12), c.between(0.06, 0.22)), width: c.between(0.008, 0.02),
			shade: c.between(0.65, 1.45), accent: 1 - 0.5*math.Pow(c.random.Float64(), 6), crease: 0.4, veil: 0.15,
		})
	}
}

func (c *canvas) stone() {
	c.fill(1, 0)
	for size := 0.4; size > 0.01; size /= 2 {
		for range int(3 / size / size / 2) {
			from := c.anywhere(0)
			c.draw(stroke{
				from: from, to: toward(from, c.between(0, 7), size), width: 0.35 * size, shade: c.between(0.35, 1.65),
				accent: math.Pow(c.random.Float64(), 8), tilt: c.between(-1, 1), veil: 0.6,
			})
		}
	}
}

// leaves paints a spray of twigs. Each ends in a bunch of leaves, whose width is a share of their length. A bunch is
// light or dark as a whole, and has gaps around it, so that the spray still looks like foliage from afar.
func (c *canvas) leaves(length, width float64, perTwig int) {
	const twigs, bunch = 13, 0.085
	c.twig(point{0.5, 0}, point{0.5, 0.6}, 0.005)
	for i := range twigs {
		out := (0.5 - bunch - 0.7*length) * math.Sqrt((float64(i)+0.6)/twigs) * c.between(0.9, 1.08)
		tip := toward(point{0.5, 0.5}, float64(i)*goldenAngle+c.between(-0.25, 0.25), out)
		c.twig(point{0.5, max(min(tip[1]-0.6*math.Abs(tip[0]-0.5)-0.1, 0.6), 0.02)}, tip, 0.0025)
		shade, tilt := c.between(0.65, 1.35), c.between(-0.6, 0.6)
		for range perTwig {
			angle := c.between(0, 2*math.Pi)
			foot := toward(tip, angle+c.between(-1, 1), c.between(0, bunch-0.3*length))
			c.draw(stroke{
				from: foot, to: toward(foot, angle, length*c.between(0.7, 1.1)), width: width * length,
				shade: shade * c.between(0.75, 1.25), tilt: tilt + c.between(-0.3, 0.3), crease: 0.1,
			})
		}
	}
}

// shoot paints a twig that is thick with needles, the youngest and palest at its tip.
func (c *canvas) shoot(from point, angle, length float64) {
	for gone := 0.0; gone < length; gone += 0.005 {
		at := toward(from, angle, gone)
		for _, side := range []float64{-1, 1} {
			c.draw(stroke{
				from: at, to: toward(at, angle+side*c.between(0.3, 1), 0.03), width: 0.0035,
				shade: c.between(0.6, 1) + 0.45*gone/length, tilt: 0.5 * side,
			})
		}
	}
}

func (c *canvas) needles() {
	c.twig(point{0.5, 0}, point{0.5, 0.9}, 0.009)
	c.shoot(point{0.5, 0.55}, 0, 0.42)
	for i := range 24 {
		rise, side := 0.06+0.034*float64(i), float64(1-2*(i%2))
		foot, angle := point{0.5, rise}, side*c.between(0.7, 1)
		length := min(0.25+rise, 0.95*(0.97-rise), 0.52) * c.between(0.8, 1.05)
		c.shoot(foot, angle, length)
		for gone := 0.08; gone < length-0.06; gone += 0.07 {
			c.shoot(toward(foot, angle, gone), angle+side*c.between(-0.9, 0.9), min(0.1, 0.6*(length-gone)))
		}
	}
}

func (c *canvas) frond() {
	for rise := 0.1; rise < 0.96; rise += 0.024 {
		length := 0.5 * math.Sqrt(math.Sin(math.Pi*min(0.08+rise, 0.985)))
		for _, side := range []float64{-1, 1} {
			c.leaf(point{0.5, rise}, side*c.between(1.33, 1.42), length, 0.0105, 0)
		}
	}
	c.draw(stroke{from: point{0.5, 0}, to: point{0.5, 0.98}, width: 0.016, blunt: 1, shade: 1.4, accent: 0.2})
}

// blade paints one that curves as it rises, and returns its tip.
func (c *canvas) blade(height, width, accent float64) point {
	const pieces = 5
	at := point{c.between(0.22, 0.78), 0}
	angle, bend := 0.5*(at[0]-0.5)+c.between(-0.15, 0.15), c.between(-0.13, 0.13)
	shade, tilt := c.between(0.75, 1.25), c.between(-0.8, 0.8)
	for i := range pieces {
		next := toward(at, angle, height/pieces)
		c.draw(stroke{
			from: at, to: toward(at, angle, 1.05*height/pieces), width: width * (1.2 - 0.22*float64(i)), blunt: 1,
			shade: shade * (0.8 + 0.11*float64(i)), accent: accent, tilt: tilt,
		})
		at, angle = next, angle+bend
	}
	return at
}

// blades paints some up to a height, of which one in eight is dead.
func (c *canvas) blades(count int, tallest float64) {
	for i := range count {
		c.blade(tallest*c.between(0.35, 1), 0.0085, 0.7*float64(i%8/7))
	}
}

func (c *canvas) seedHeads() {
	c.blades(16, 0.6)
	for range 13 {
		c.leaf(c.blade(c.between(0.6, 0.88), 0.005, 0.5), c.between(-0.4, 0.4), 0.11, 0.011, 1)
	}
}

func (c *canvas) blossoms() {
	const petals = 6
	c.blades(18, 0.6)
	for range 7 {
		head := c.blade(c.between(0.5, 0.92), 0.005, 0)
		for petal := range petals {
			c.leaf(head, 2*math.Pi*float64(petal)/petals, 0.036, 0.012, 1)
		}
	}
}

func (c *canvas) fallen(leaves, twigs int) {
	for range leaves {
		c.leaf(c.anywhere(0.14), c.between(0, 7), c.between(0.09, 0.14), 0.036, c.between(0.2, 1))
	}
	for range twigs {
		from := c.anywhere(0.3)
		c.twig(from, toward(from, c.between(0, 7), c.between(0.15, 0.45)), c.between(0.004, 0.013))
	}
}
