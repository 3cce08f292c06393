package formation

import "math"

// A station is a point along a passage.
type station struct {
	floor  vec
	radius float64
}

func (s station) axis() vec { return s.floor.Add(vec{0, 0, 0.4 * s.radius}) }

// tunnel joins stations by a passage with a flat floor, which is lower than it is wide by some share.
func (b *builder) tunnel(stations []station, lower float64) {
	for i, to := range stations[1:] {
		from := stations[i]
		b.passages = append(b.passages, cone{
			from: from.axis(), to: to.axis(), radius: [2]float64{from.radius, to.radius}, thin: vec{0, 0, lower},
			floor: &[2]float64{from.floor[2], to.floor[2]},
		})
	}
}

// sealed reports whether the passages stay under the ground, except within the openings, and above the sea.
func (b *builder) sealed() bool {
	const around, leastRoof = 8, 1.5 // probes, and metres
	margin := float64(b.Field.Roughness+b.Field.Bedding) + leastRoof
	for _, c := range b.passages {
		if c.floor == nil { // a shaft
			continue
		}
		for _, share := range []float64{0, 0.5, 1} {
			centre := c.from.Add(c.to.Sub(c.from).Mul(share))
			radius := c.radius[0] + share*(c.radius[1]-c.radius[0]) + margin
			if b.terrain.HasSea() && b.Height+centre[2] < radius {
				return false
			}
			for i := range around + 1 {
				sin, cos := math.Sincos(2 * math.Pi * float64(i) / around)
				out := 0.8 * float64(min(i, 1))
				p := centre.Add(vec{out * cos, out * sin, math.Sqrt(1.1-out*out) / (1 + c.thin[2])}.Mul(radius))
				if ground := b.above(p[0], p[1], 0); ground[2] < p[2] && !b.opensAt(ground) {
					return false
				}
			}
		}
	}
	return true
}

func (b *builder) opensAt(p vec) bool {
	for _, o := range b.Openings {
		if o.Centre.Sub(p).Len() < o.Radius-2 {
			return true
		}
	}
	return false
}

// cave winds into a hillside from under a brow of rock, and ends in a chamber with columns of dripstone.
func (b *builder) cave() bool {
	const legs = 6
	if b.Ground(-20, 0)-b.Ground(20, 0) < 17 {
		return false
	}
	b.weather(1.9, 0.4, 0.3, 3)
	mouth := b.between(4.5, 6)
	stations := []station{{vec{5, 0, 0}, mouth}, {vec{-7, 0, -0.5}, 0.9 * mouth}}
	turn, heading := b.either(), 0.0
	for leg := 2; leg <= legs; leg++ {
		heading += turn * b.between(0.15, 0.4)
		if leg == 3 {
			turn = -1.6 * turn
		}
		sin, cos := math.Sincos(heading)
		next := station{stations[leg-1].floor.Add(vec{-cos, sin, b.between(-0.2, -0.05)}.Mul(12)), b.between(3.8, 5.2)}
		if leg >= legs-1 {
			next.radius = b.between(7.5, 10)
		}
		stations = append(stations, next)
	}
	b.tunnel(stations, 0.2)
	// The mouth is in a scarp, so the mesh alone shapes its lip. The scarp runs out into the slope on either side.
	brow := 1.25*mouth + b.between(3, 4.5)
	for _, side := range []float64{-1, 1} {
		middle, end := vec{-10, 0, 0.35 * brow}, b.above(-b.between(8, 14), side*b.between(20, 27), -3)
		top, behind := [2]float64{brow, end[2] + b.between(4, 6)}, middle.Sub(vec{11, -3 * side, 0})
		b.rocks = append(b.rocks, cone{from: middle, to: end, radius: [2]float64{10.5, 5}, ceiling: &top},
			cone{from: behind, to: middle, radius: [2]float64{9, 9}, ceiling: &[2]float64{brow + 2, brow}})
		b.talus(1, -2, 6, mouth+7)
		b.Clearings = append(b.Clearings, Ball{b.above(-8, side*15, 0), 8})
	}
	for i, s := range stations[legs-1:] {
		for _, side := range []float64{-1, 1} {
			foot := s.floor.Add(vec{b.between(-3, 3) - 2*float64(i), side * s.radius * b.between(0.5, 0.7), -1})
			waist, roof := foot.Add(vec{0, 0, s.radius * b.between(0.4, 0.7)}), foot.Add(vec{0, 0, 1.25 * s.radius})
			b.pillars = append(b.pillars, cone{from: foot, to: waist, radius: [2]float64{1.5, 0.45}},
				cone{from: waist.Add(vec{0, 0, max(b.between(-2, 2), 0)}), to: roof, radius: [2]float64{0.4, 1.3}})
		}
	}
	b.Openings = []Ball{{vec{-5, 0, 0.5 * mouth}, 2*mouth + 15}}
	b.Clearings = append(b.Clearings, Ball{b.above(-7, 0, 0), mouth + 8}, Ball{b.above(6, 0, 0), mouth + 3})
	start := b.above(30, -turn*3, 3)
	start[2] = max(start[2], 1.5)
	b.Way, b.Size = []vec{start}, 4*mouth+10
	for _, s := range stations[:legs] {
		b.Way = append(b.Way, s.floor.Add(vec{0, 0, 2.4}))
	}
	return b.sealed() && b.Ground(12, 0) < 0
}

// lavaTube runs downhill under a thin roof, which has fallen in at two skylights.
func (b *builder) lavaTube() bool {
	const legs, leg, roof, lower = 5, 30, 9, 0.35
	b.weather(2, 0.6, 0.15, 3)
	radius, phase := b.between(11, 14), b.between(0, 2*math.Pi)
	var stations []station
	for i := range legs + 1 {
		x, y := (float64(i)-legs/2.0)*leg, 7*math.Sin(phase+1.1*float64(i))
		ground := min(b.Ground(x, y), b.Ground(x, y-radius), b.Ground(x, y+radius), b.Ground(x-leg/2, y),
			b.Ground(x+leg/2, y))
		own := radius * b.between(0.85, 1.1)
		stations = append(stations, station{vec{x, y, ground - roof - own*(0.4+1/(1+lower))}, own})
	}
	b.tunnel(stations, lower)
	for _, s := range []station{stations[1], stations[4]} {
		wide, rim := s.radius*b.between(0.6, 0.85), b.above(s.floor[0], s.floor[1], 0)
		b.passages = append(b.passages, cone{
			from: s.axis().Add(vec{0, 0, wide / 2}), to: rim.Add(vec{0, 0, 1}), radius: [2]float64{wide, 1.1 * wide},
		})
		b.pillars = append(b.pillars, cone{ // the fallen roof
			from: s.floor.Sub(vec{0, 0, 1}), to: s.floor.Add(vec{2, 1, -1}),
			radius: [2]float64{wide, wide}, thin: vec{0, 0, 1.2},
		})
		b.Openings = append(b.Openings, Ball{rim, 1.5*wide + 8})
		b.Clearings = append(b.Clearings, Ball{rim, 1.1*wide + 3})
	}
	rim := b.Openings[0].Centre
	b.Way = []vec{b.above(rim[0]-26, rim[1]+4, 20), rim.Add(vec{0, 0, 2}), stations[1].axis().Add(vec{3, 0, 2})}
	for _, s := range stations[2:4] {
		b.Way = append(b.Way, s.axis())
	}
	b.Size = 4 * radius
	return b.sealed()
}
