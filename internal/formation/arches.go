package formation

import (
	"math"
	"slices"
)

// cliffed reports whether the land rises steeply from a shore, with open water before it.
func (b *builder) cliffed() bool {
	const leastRise, deepest = 13, -45 // metres
	offshore := b.Ground(70, 0)
	return b.Ground(-45, 0) > leastRise && b.Ground(25, 0) < -1 && offshore < -1 && offshore > deepest
}

// worn reports whether the land falls as it does where it is being cut down. On a plain, nothing is left standing.
func (b *builder) worn() bool { return b.Ground(-40, 0)-b.Ground(40, 0) > 9 }

// column adds a tower with a flat top, from under the ground up to a height.
func (b *builder) column(x, y, foot, crown, top float64, thin vec) {
	base := b.above(x, y, 0)
	lean := vec{b.between(-0.06, 0.06), b.between(-0.06, 0.06), 1}.Mul(max(top-base[2], 1))
	b.rocks = append(b.rocks, cone{
		from: base, to: base.Add(lean), radius: [2]float64{foot, crown}, thin: thin,
		floor: &[2]float64{base[2] - foot, base[2] - foot}, ceiling: &[2]float64{top, top},
	})
	b.Clearings = append(b.Clearings, Ball{base, foot + 1})
}

// fin adds a wall along x, of columns with some half of a width. Its crest is a height for each x.
func (b *builder) fin(from, to, half float64, crest func(x float64) float64) {
	columns := int((to-from)/(1.5*half)) + 2
	for i := range columns {
		share := float64(i) / float64(columns-1)
		girth := half * b.between(1.2, 1.45) * (1.25 - share*(1-share))
		x := from + share*(to-from)
		top := crest(x) + b.between(-0.6, 1.4)
		b.column(x, b.between(-1.5, 1.5), 1.45*girth, girth*0.95, top, vec{0, 0.35, 0})
		// Without a ceiling it ends in a dome, as weather leaves it.
		last := &b.rocks[len(b.rocks)-1]
		last.to[2], last.ceiling = max(top-0.8*girth, last.from[2]+1), nil
	}
}

// talus adds some fallen blocks, between two values of x and to either side.
func (b *builder) talus(blocks int, from, to, aside float64) {
	for range blocks {
		size := b.between(2.2, 4.2)
		at := b.afloat(b.between(from, to), b.either()*aside*b.between(0.8, 1.2), 0.1*size)
		b.rocks = append(b.rocks, cone{
			from: b.above(at[0]+b.between(-3, 3), 0.9*at[1], 0), to: at, radius: [2]float64{1.2 * size, size},
			thin: vec{b.between(0, 0.3), b.between(0, 0.3), b.between(0, 0.4)},
		})
	}
}

// window opens a fin across y, with some half of a span, from its sill up to its crown.
func (b *builder) window(x, half, sill, crown float64) {
	const through = 24 // metres to each side
	radius := max(half, 0.6*(crown-sill))
	lean := b.either() * b.between(0.12, 0.3) * half
	for _, z := range []float64{crown - radius, min(sill+0.2*radius, crown-1.3*radius)} {
		x, lean = x+lean, -2*lean
		b.windows = append(b.windows, cone{
			from: vec{x, -through, z}, to: vec{x, through, z}, radius: [2]float64{radius, radius},
			thin: vec{radius/half - 1, 0, 0},
		})
	}
}

// wayThrough crosses a window from a spot some metres off.
func (b *builder) wayThrough(x, z, metres float64) {
	side := b.either()
	start, end := b.afloat(x+0.25*metres, side*metres, 5), b.afloat(x, -side*30, 4)
	start[2], end[2] = max(start[2], z-3), max(end[2], z)
	b.Way = []vec{start, {x, side * 16, z}, {x, -side * 16, z}, end}
}

// seaArch is a headland that waves have cut through, with the stump of an older arch beyond it.
func (b *builder) seaArch() bool {
	if !b.cliffed() {
		return false
	}
	b.weather(2.6, 0.45, 0.15, 3)
	top := min(max(b.Ground(-45, 0)*b.between(0.95, 1.15), 20), 32)
	root := -10.0
	for root > -55 && b.Ground(root, 0) < top-2 {
		root -= 5
	}
	half := top * b.between(0.3, 0.4)
	middle := half + b.between(14, 22)
	end := middle + half + 9
	b.fin(root, end, 5.5, func(x float64) float64 { // it dips to a saddle, and falls away to seaward
		saddle, beyond := (x+4)/12, max(x-middle, 0)
		return top*(1-0.14*math.Exp(-saddle*saddle)) - 0.035*beyond*beyond
	})
	b.window(middle, half, -4, top-b.between(7, 8.5))
	b.talus(2, -4, middle-half-6, 9)
	b.talus(1, end, end+9, 6)
	b.column(end+b.between(20, 26), b.between(-7, 7), 7, 3.5, top*b.between(0.35, 0.8), vec{0, 0.2, 0})
	b.wayThrough(middle, 0.3*top, 2.6*top)
	b.Size = end - root
	return true
}

// stacks are what is left when such arches fall.
func (b *builder) stacks() bool {
	if !b.cliffed() {
		return false
	}
	b.weather(2.6, 0.55, 0.35, 3)
	tallest := min(max(b.Ground(-45, 0)*b.between(1.1, 1.5), 25), 45)
	x, y := b.between(18, 26), b.between(-25, -12)
	for i := range 3 + b.random.IntN(3) {
		top := tallest * b.between(0.3, 0.85)
		if i == 1 {
			top = tallest
		}
		foot := 5 + top*b.between(0.12, 0.2)
		b.column(x, y, foot, foot*b.between(0.4, 0.7), top, vec{b.between(0, 0.3), b.between(0, 0.3), 0})
		b.column(x+b.between(-6, 6), y+b.between(-6, 6), 0.8*foot, 0.4*foot, top*b.between(0.2, 0.6), vec{})
		x, y = x+b.between(-4, 14), y+b.between(10, 19)
	}
	b.Way, b.Size = []vec{b.afloat(75, -75, 8), b.afloat(57, -44, 7+tallest/6)}, 70
	return true
}

// bridge is a fin of sandstone that has weathered through.
func (b *builder) bridge() bool {
	if !b.worn() {
		return false
	}
	b.weather(1.9, 0.45, 0.05, 3.5)
	half := b.between(9, 17)
	sill := max(b.Ground(0, -14), 0, b.Ground(0, 14))
	crown := sill + half*b.between(0.9, 1.3) + 3
	top, tilt := crown+b.between(5.5, 6.5), b.between(-0.08, 0.08)
	b.fin(-half-7, half+6, 4.4, func(x float64) float64 { return top + tilt*x - 0.17*x*x/half })
	b.talus(2, -half-22, -half-4, 9)
	b.talus(2, half+4, half+22, 9)
	b.window(0, half, sill-3, crown)
	for _, side := range []float64{-1, 1} { // its abutments
		x := side * (half + b.between(14, 17))
		ground := b.above(x, b.between(-3, 3), 0)
		shoulder := vec{side * (half + 10), 0, ground[2] + (top-ground[2])*b.between(0.3, 0.7) - 4}
		b.rocks = append(b.rocks, cone{
			from: b.above(x+side*6, ground[1], -4), to: shoulder, radius: [2]float64{10, 7.5}, thin: vec{0, 0.2, 0},
		})
		b.Clearings = append(b.Clearings, Ball{ground, 10})
	}
	b.wayThrough(0, sill+0.35*(crown-sill), 3.4*half+15)
	b.Size = 2*half + 40
	return true
}

// hoodoos are spires of soft rock, each kept by a harder cap. All caps come from two beds.
func (b *builder) hoodoos() bool {
	if !b.worn() {
		return false
	}
	const spires = 10
	b.weather(0.8, 0.6, 0.3, 1.6)
	beds := [2]float64{b.between(9, 12), b.between(15, 20)}
	for len(b.Clearings) < spires {
		foot := b.above(b.between(-17, 17), b.between(-27, 27), 0)
		if slices.ContainsFunc(b.Clearings, func(c Ball) bool { return c.Centre.Sub(foot).Len() < 7.5 }) {
			continue
		}
		top := max(beds[b.random.IntN(2)]+0.5*foot[2], foot[2]+5)
		neck, brim := b.between(1.2, 1.7), b.between(2.2, 3.1)
		b.column(foot[0], foot[1], 1.6+0.13*(top-foot[2]), neck, top, vec{})
		skirt := foot.Sub(vec{0, 0, 3})
		head := b.rocks[len(b.rocks)-1].to
		floor, flattened := [2]float64{skirt[2], skirt[2]}, vec{b.between(0, 0.2), b.between(0, 0.2), 0.9}
		b.rocks = append(b.rocks,
			cone{from: skirt, to: skirt.Add(vec{0, 0, 7}), radius: [2]float64{6, 1.5}, floor: &floor},
			cone{from: head, to: head, radius: [2]float64{brim, brim}, thin: flattened})
	}
	b.Way, b.Size = []vec{b.above(52, 24, 5), b.above(33, 15, 6)}, 50
	return true
}

// crag is a buttress on a steep slope, whose softer beds have worn back under its brow.
func (b *builder) crag() bool {
	if b.Ground(-25, 0) < 13 || b.Ground(20, 0) > -10 {
		return false
	}
	b.weather(2.4, 0.55, 0.45, 3)
	brow, depth := b.between(9, 15), b.between(6, 9)
	for i, y := range []float64{0, -b.between(7, 12), b.between(7, 12)} {
		top, jut := brow, b.between(8, 13)
		if i > 0 {
			top, jut = brow-b.between(1, 6), b.between(0, 6)
		}
		root := 0.0
		for root > -36 && b.Ground(root, y) < top+1 {
			root -= 3
		}
		b.rocks = append(b.rocks, cone{
			from: vec{root, y, top - 4}, to: vec{jut, y + b.between(-2, 2),
				top - 2}, radius: [2]float64{depth + 2, 4.5},
			ceiling: &[2]float64{top + 2, top},
		})
		b.column(-4, y, depth+1, depth, top-1, vec{})
		b.Clearings = append(b.Clearings, Ball{b.above(root/2-3, y, 0), depth + 2})
	}
	start := b.above(22, 52, 14)
	b.Way, b.Size = []vec{start, start.Add(vec{2, 0, brow / 2}).Mul(0.5)}, 40
	return true
}
