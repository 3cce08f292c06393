package models

import "math"

// A bush is clumps of foliage on stems from the ground. Lengths are in metres.
type bush struct {
	height, radius float64
	card           Card
	cards          int // in a clump
}

func (s bush) grow(b *builder) {
	const clumps = 12
	side := 0.6 * s.radius
	for i := range clumps {
		p := polar(float64(i)*goldenAngle, math.Asin(1-0.85*float64(i)/(clumps-1))).Mul(b.between(0.7, 1.2))
		heart := vec{p[0] * 0.72 * s.radius, p[1] * 0.72 * s.radius, p[2] * (s.height - 0.5*side)}
		foot := vec{0, 0, -0.15}
		b.stem(stem{straight(foot, heart.Sub(foot)), 0.018, 0.006, 3, 1, 0})
		b.clump(heart, vec{}, s.cards, side, 0, s.card)
	}
}

// A tuft is cards of blades that lean away from its middle.
type tuft struct {
	height, spread float64 // metres
	splay          float64 // radians from upright
	cards          [2]Card // most have the first
}

func (t tuft) grow(b *builder) {
	const cards, buried = 8, 0.02
	for i := range cards {
		azimuth, height := float64(i)*goldenAngle, t.height*b.between(0.7, 1.2)
		foot := polar(azimuth, 0).Mul(t.spread * math.Sqrt(float64(i)/cards)).Sub(up.Mul(buried))
		azimuth += b.between(-0.9, 0.9)
		b.ribbon(ribbon{
			curve:  straight(foot, polar(azimuth, math.Pi/2-t.splay*b.between(0.4, 1.4)).Mul(height)),
			across: up.Cross(polar(azimuth, 0)).Mul(0.2), segments: 1, card: t.cards[i%4/3],
			shade:  b.between(0.85, 1.15),
			normal: func(vec) vec { return polar(azimuth, 1.2) },
		})
	}
}

// litter is a card that lies almost flat.
type litter struct{ card Card }

func (l litter) grow(b *builder) {
	along := polar(0, 0.04).Mul(0.6)
	b.ribbon(ribbon{
		curve: straight(along.Mul(-0.5).Add(up.Mul(0.03)), along), card: l.card, segments: 1,
		across: up.Cross(along).Mul(0.5), shade: 1, normal: func(vec) vec { return up },
	})
	for i := range b.vertices {
		b.vertices[i].Flex = 0
	}
}
