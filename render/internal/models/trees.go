package models

import (
	"math"

	"github.com/planet/planet/internal/sites"
)

// rootDepth is the metres that a trunk goes on below the ground, so that it meets a slope on its lower side too.
const rootDepth = 0.7

// A crown is a tree whose limbs carry clumps of foliage, on the outside of a dome. Lengths are in metres.
type crown struct {
	height, depth, radius float64 // the last two of the dome
	trunk                 float64 // its radius
	leader                float64 // the share of the height that the trunk reaches, before it parts into limbs
	lean                  float64 // of the top from the foot
	clumps                int
	spray                 float64 // the side of a card
	card                  Card
	flatness              float64 // from 0 to 1: how far the foliage lies in level layers
}

func (c crown) grow(b *builder) {
	const limbs = 7
	fork := vec{c.lean * c.leader, 0, c.leader * c.height}
	trunk := curve{{0, 0, -rootDepth}, {-0.3 * c.lean, 0.4 * c.lean, 0.5 * fork.Z()}, fork}
	b.stem(stem{trunk, c.trunk, c.trunk * (1 - 0.85*c.leader), 7, 6, 0.6})

	// The dome is widest a third of the way up.
	centre := vec{c.lean, 0, c.height - 0.68*c.depth}
	onDome := func(azimuth, sine, share float64) vec {
		p, tall := polar(azimuth, math.Asin(sine)).Mul(share), 0.68*c.depth-0.45*c.spray*(1-c.flatness)
		return centre.Add(vec{p[0] * (c.radius - 0.6*c.spray), p[1] * (c.radius - 0.6*c.spray), p[2] * tall})
	}
	var boughs [limbs]curve
	for i := range boughs {
		rise := (float64(i) + 0.5) / limbs
		end := onDome(float64(i)*goldenAngle, 1.1*rise-0.15, 0.72)
		t := min(0.55+0.45*rise+0.5*max(0.6-c.leader, 0), 1, (end.Z()-0.4*c.radius+rootDepth)/(fork.Z()+rootDepth))
		start := trunk.at(t)
		boughs[i] = curve{start, lerp(start, end, 0.5).Add(b.direction().Mul(0.16 * end.Sub(start).Len())), end}
		b.stem(stem{boughs[i], c.trunk * (0.62 - 0.4*c.leader), 0.03, 4, 3, 0})
	}

	cards := (Quads(sites.Trees) - len(b.vertices)/4 - 3*c.clumps) / c.clumps
	for i := range c.clumps {
		sine := 1 - 1.45*(float64(i)+0.3)/float64(c.clumps)
		heart := onDome(float64(i)*goldenAngle+b.between(-0.5, 0.5), sine, b.between(0.68, 1.12))
		nearest := boughs[0].at(1)
		for _, bough := range boughs {
			for _, t := range []float64{1.0 / 3, 2.0 / 3, 1} {
				if bough.at(t).Sub(heart).Len()+t < nearest.Sub(heart).Len()+0.6 {
					nearest = bough.at(t)
				}
			}
		}
		b.stem(stem{straight(nearest, heart.Sub(nearest)), 0.045, 0.015, 3, 1, 0})
		b.clump(heart, centre.Sub(up.Mul(0.2*c.depth)), min(cards, 15), c.spray, c.flatness, c.card)
	}
}

// clump adds cards around a point of a crown. They are shaded as a ball on a larger ball, which is how foliage looks.
func (b *builder) clump(heart, crownCentre vec, cards int, side, flatness float64, card Card) {
	squash := func(v vec) vec { return vec{v[0], v[1], v[2] * (1 - flatness)} }
	outward, shade := heart.Sub(crownCentre).Normalize(), b.between(0.82, 1.18)
	for range cards {
		out := b.direction().Add(outward.Mul(0.45)).Normalize()
		facing := out.Add(up.Mul(0.35 + 2*flatness)).Normalize()
		along := facing.Cross(b.direction()).Add(squash(out).Mul(0.55)).Normalize().Mul(side * b.between(0.85, 1.15))
		bias := outward.Mul(0.55).Add(up.Mul(0.25)).Add(b.direction().Mul(0.4))
		middle := heart.Add(squash(out).Mul(b.between(0.3, 0.85) * side))
		b.ribbon(ribbon{
			curve: straight(middle.Sub(along.Mul(0.5)), along), card: card,
			across: along.Cross(facing).Normalize().Mul(side / 2), segments: 1, shade: shade * b.between(0.8, 1.2),
			normal: func(p vec) vec { return p.Sub(heart).Mul(1 / side).Add(bias) },
		})
	}
}

// A spire is a conifer with one stem, and branches that shorten toward its top. Lengths are in metres.
type spire struct {
	height, radius float64
	bare           float64 // the height of the lowest living branch
	droop          float64 // radians below level of the lowest branches
	taper          float64 // 1 for a cone, and less for a fuller shape
}

func (s spire) grow(b *builder) {
	const snags, quadsOfBranch = 8, 5
	b.stem(stem{straight(vec{0, 0, -rootDepth}, vec{0, 0, s.height}), 0.011 * s.height, 0.01, 7, 6, 0.5})
	for i := range snags {
		dead := polar(float64(i)*goldenAngle, b.between(-0.3, 0.1)).Mul(b.between(0.6, 1.7))
		b.stem(stem{straight(up.Mul(s.bare*b.between(0.55, 1.1)), dead), 0.025, 0.006, 3, 1, 0})
	}
	branches := (Quads(sites.Trees) - len(b.vertices)/4) / quadsOfBranch
	for i := range branches {
		rise := math.Pow(float64(i)/float64(branches-1), 1.15)
		length := (0.45 + (s.radius-0.45)*math.Pow(1-rise, s.taper)) * b.between(0.68, 1.08) * min(0.7+3*rise, 1)
		azimuth, start := float64(i)*goldenAngle+b.between(-0.4, 0.4), up.Mul(s.bare+(s.height-s.bare-0.8)*rise)
		elevation := -s.droop + (s.droop+0.3)*rise*rise + 0.8*math.Pow(rise, 30) + b.between(-0.1, 0.1)
		// A branch sags, and turns up at its tip.
		branch := curve{
			start, start.Add(polar(azimuth, elevation-0.3).Mul(0.55 * length)),
			start.Add(polar(azimuth, elevation).Mul(length)),
		}
		out, width := polar(azimuth, 0), 0.2+0.24*length
		spray := ribbon{
			curve: branch, card: Needles, across: up.Cross(out).Mul(width), segments: 2, fold: up.Mul(-0.6 * width),
			shade:  b.between(0.82, 1.18),
			normal: func(p vec) vec { return vec{p[0], p[1], 0}.Mul(1 / length).Add(up.Mul(0.5)) },
		}
		b.ribbon(spray)
		// Twigs hang from it, which is what shows from the side.
		spray.across, spray.fold, spray.segments = up.Mul(0.75*width), vec{}, 1
		spray.curve = straight(start.Sub(up.Mul(0.3*width)), branch[2].Sub(start))
		b.ribbon(spray)
	}
}

// A palm is fronds that arch from the top of a stem. With no trunk, it is a fern. Lengths are in metres.
type palm struct {
	height, trunk, lean, frond float64
	fronds                     int
}

func (p palm) grow(b *builder) {
	top, lowest := vec{p.lean, 0, p.height}, 0.55
	if p.trunk > 0 {
		b.stem(stem{curve{{0, 0, -rootDepth}, {p.lean, 0, 0.45 * p.height}, top}, p.trunk, 0.7 * p.trunk, 7, 8, 0.5})
		lowest = -0.45
	}
	for i := range p.fronds {
		age := float64(i) / float64(p.fronds-1)
		azimuth, elevation := float64(i)*goldenAngle, 1.4+(lowest-1.4)*age+b.between(-0.1, 0.1)
		length := p.frond * b.between(0.85, 1.1)
		knee := top.Add(polar(azimuth, elevation).Mul(0.6 * length))
		b.ribbon(ribbon{
			curve: curve{top, knee, knee.Add(polar(azimuth, elevation-1.05).Mul(0.5 * length))}, card: Frond,
			across: up.Cross(polar(azimuth, 0)).Mul(0.17 * length), segments: 4,
			fold: polar(azimuth, elevation-2).Mul(0.08 * length), shade: b.between(0.9, 1.1) + 0.15*age,
			normal: func(at vec) vec { return at.Sub(top).Mul(1 / length).Add(up.Mul(0.55)) },
		})
	}
}
