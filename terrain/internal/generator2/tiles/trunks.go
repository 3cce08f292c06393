package tiles

import (
	"cmp"
	"math"
	"slices"

	"github.com/planet/planet/internal/drainage"
	"github.com/planet/planet/internal/portable"
	"github.com/planet/planet/terrain/internal/generator2/flood"
)

// A TrunkPoint is a point of a trunk river, with the course that [drainage.Tile] defines.
type TrunkPoint struct {
	Point
	Course float32
}

// trunks are a tile's two rivers. Each runs from beyond an inlet to beyond the outlet, and below their confluence they
// are the same. With one inlet they are the same throughout. With none there is only a stub at the outlet.
type trunks struct {
	paths            [2][]TrunkPoint
	offsets, courses [2]raster // the signed distance from each, and the course of its nearest point
	distances        raster    // from the nearer, or from the stub
}

// stubStart is where the brook that drains a cell with no inlet starts to run straight for the outlet.
const stubStart = drainage.TileWidth/2 + drainage.Spacing/2 - drainage.Overlap - 12

// bends are a style's meanders: their wavelength in texels, and their amplitude and skew as shares of that.
var bends = [...]struct{ wavelength, amplitude, skew float32 }{
	Alpine: {19, 0.12, 0.01}, Rugged: {18, 0.14, 0.02},
	Hilly: {17, 0.17, 0.04}, Meandering: {23, 0.36, 0.105}, Sweeping: {75, 0.22, 0.04},
}

func newTrunks(a *arena, kind Kind, seed uint64) *trunks {
	t := &trunks{distances: a.raster(2)}
	t.lay(kind, seed)
	for i, p := range t.distances.centres {
		if t.distances.values[i] = min(abs(t.offsets[0].values[i]), abs(t.offsets[1].values[i])); t.paths[0] == nil {
			_, t.distances.values[i] = t.nearest(p)
		}
	}
	return t
}

func (t *trunks) lay(kind Kind, seed uint64) {
	for river := range t.paths {
		t.offsets[river], t.courses[river] = t.distances.arena.raster(2), t.distances.arena.raster(2)
	}
	if kind.Inlets[0] == 0 {
		for i := range t.offsets[0].values {
			t.offsets[0].values[i], t.offsets[1].values[i] = drainage.Spacing, drainage.Spacing
		}
		return
	}
	for attempt := 0; attempt == 0 || !t.keepApart(); attempt++ {
		t.paths = drawPaths(kind, flood.Hash(seed, attempt))
	}
	if t.measure(0); kind.Inlets[1] == 0 {
		t.offsets[1], t.courses[1] = t.offsets[0], t.courses[0]
	} else {
		t.measure(1)
	}
}

func drawPaths(kind Kind, seed uint64) (paths [2][]TrunkPoint) {
	const straight = 5 // texels at each crossing, so that the rivers of two tiles meet exactly
	inlets := Inlets{kind.Inlets[0], cmp.Or(kind.Inlets[1], kind.Inlets[0])}
	// The confluence lies toward the three crossings, and off their middle by chance.
	chance := Point{flood.Uniform(seed, 0) - 0.5, flood.Uniform(seed, 1) - 0.5}
	confluence := Centre.add(side(0).times(0.2)).add(side(inlets[0]).add(side(inlets[1])).times(0.1)).
		add(chance.times(90))
	outlet, entry := Centre.add(side(0)), Centre.add(side(inlets[0]).toward(side(inlets[1]), 0.5))
	through := outlet.sub(confluence).unit().add(confluence.sub(entry).unit().times(0.6)).unit()
	lower := wind(confluence, through, outlet.sub(Point{straight, 0}), Point{1, 0}, kind.Style, flood.Hash(seed, 2))
	lower = evenly(append(lower, outlet), 1)

	for river, inlet := range inlets {
		start, inward := Centre.add(side(inlet)), side(inlet).unit().times(-1)
		arrival := confluence.sub(start).unit().add(through.times(0.25))
		if inlets[0] != inlets[1] { // the two meet at a wide angle
			arrival = arrival.add(through.left().times(float32(river) - 0.5))
		}
		upper := wind(start.add(inward.times(straight)), inward, confluence, arrival.unit(), kind.Style,
			flood.Hash(seed, 3+inlet))
		upper = evenly(slices.Insert(upper, 0, start), 1)
		path := []TrunkPoint{{start.sub(inward.times(drainage.Spacing)), 1}}
		for i, p := range upper {
			path = append(path, TrunkPoint{p, mix(1, 0.5, float32(i)/float32(len(upper)-1))})
		}
		for i, p := range lower[1:] {
			path = append(path, TrunkPoint{p, mix(0.5, 0, float32(i+1)/float32(len(lower)-1))})
		}
		paths[river] = append(path, TrunkPoint{outlet.add(side(0)), 0})
	}
	return paths
}

// keepApart reports whether the rivers stay clear of the next tiles, of themselves and of each other. Then nothing else
// sets their heights.
func (t *trunks) keepApart() bool {
	const neck = 6 // texels
	a, b := t.paths[0], t.paths[1]
	for _, path := range t.paths {
		for i, p := range path {
			fromCrossing := float32(min(i-1, len(path)-2-i))
			if fromCrossing > 0 && outside(p.Point) > -min(0.4*fromCrossing, drainage.Overlap+neck) {
				return false
			}
			if i > 0 && i+neck < len(path) && path[i+neck].sub(p.Point).length() < 0.78*neck { // too tight a bend
				return false
			}
			for j := i + 3*neck; j < len(path); j += 2 {
				if offset := path[j].sub(p.Point); offset.dot(offset) < neck*neck {
					return false
				}
			}
		}
	}
	joined := func(p TrunkPoint) bool { return p.Course <= 0.5 }
	a, b = a[:slices.IndexFunc(a, joined)], b[:slices.IndexFunc(b, joined)]
	for i, p := range a {
		for j := 0; j < len(b) && a[0] != b[0]; j += 2 {
			if p.sub(b[j].Point).length() < min(0.35*float32(len(a)-i+len(b)-j), 2*neck) {
				return false
			}
		}
	}
	return true
}

// wind returns points about a texel apart, on a meandering line that leaves and arrives in two directions.
func wind(from, leaving, to, arriving Point, style Style, seed uint64) []Point {
	length, bend := to.sub(from).length(), bends[style]
	handles := [2]Point{from.add(leaving.times(0.35 * length)), to.sub(arriving.times(0.35 * length))}
	valley := func(s float32) Point { // a Bézier curve that wanders
		t := s / length
		a, b, c := from.toward(handles[0], t), handles[0].toward(handles[1], t), handles[1].toward(to, t)
		a, b = a.toward(b, t), b.toward(c, t)
		wander := float32(17*wobble(seed, 1+s/42)) + float32(6*wobble(seed+1, 1+s/19))
		return a.toward(b, t).add(b.sub(a).unit().left().times(wander * ease(min(s, length-s)/45)))
	}
	const step = 0.25
	var line []Point
	phase := 360 * float64(flood.Uniform(seed, 100))
	steps := int(length / step)
	for i := range steps + 1 {
		s := length * float32(i) / float32(steps)
		pace := 1 + float32(0.5*wobble(seed+2, 1+1.7*s/bend.wavelength))
		phase += float64(360 * step * pace / bend.wavelength)
		sin, cos := portable.SinCos(phase)
		size := bend.wavelength / pace * ease(min(s, length-s)/(5+bend.wavelength/2)) *
			(0.8 + float32(0.5*wobble(seed+3, 1+1.3*s/bend.wavelength)))
		ahead := valley(s + step).sub(valley(s - step)).unit()
		line = append(line, valley(s).add(ahead.left().times(size*bend.amplitude*float32(sin))).
			add(ahead.times(-2*size*bend.skew*float32(sin*cos))))
	}
	return line
}

// evenly returns a line's ends, and points between them that are equally far apart, by at least a spacing if it can.
func evenly(line []Point, spacing float32) (points []Point) {
	for _, at := range stations(line, spacing) {
		points = append(points, line[at.index].toward(line[at.index+1], at.share))
	}
	return points
}

// A station is a place on a line: a share of the way from one of its points to the next.
type station struct {
	index int
	share float32
}

func stations(line []Point, spacing float32) (all []station) {
	lengths := make([]float32, len(line))
	for i := range line[1:] {
		lengths[i+1] = lengths[i] + line[i+1].sub(line[i]).length()
	}
	total, index := lengths[len(line)-1], 0
	count := max(int(total/spacing), 1)
	for n := range count {
		s := total * float32(n) / float32(count)
		for lengths[index+1] <= s && index < len(line)-2 {
			index++
		}
		all = append(all, station{index, (s - lengths[index]) / (lengths[index+1] - lengths[index] + 1e-9)})
	}
	return append(all, station{len(line) - 2, 1})
}

// measure fills a river's rasters. Each cell tries the segments that are nearest to its neighbours (Danielsson 1980).
func (t *trunks) measure(river int) {
	path, offsets := t.paths[river], &t.offsets[river]
	segments, width := offsets.arena.receivers[:len(offsets.values)], offsets.width
	clear(segments)
	for i := range offsets.values {
		offsets.values[i] = math.MaxFloat32
	}
	try := func(i int, segment int32) bool {
		_, distance := offsets.centre(i).nearestOn(path[segment].Point, path[segment+1].Point)
		nearer := distance < offsets.values[i]
		if nearer {
			offsets.values[i], segments[i] = distance, segment
		}
		return nearer
	}
	for segment, p := range path[:len(path)-1] {
		try(offsets.indexOf(p.Point), int32(segment))
	}
	for _, way := range []int{1, -1} {
		for n := range segments {
			i := n
			if way < 0 {
				i = len(segments) - 1 - n
			}
			for _, other := range [4]int{i - way, i - way*width, i - way*width - 1, i - way*width + 1} {
				if other >= 0 && other < len(segments) && (segments[other] != segments[i] || segments[i] == 0) {
					try(i, segments[other])
				}
			}
			for _, step := range []int32{1, -1} {
				for next := segments[i] + step; next >= 0 && int(next) < len(path)-1 && try(i, next); next += step {
				}
			}
		}
	}
	for i, p := range offsets.centres {
		a, b := path[segments[i]], path[segments[i]+1]
		offsets.values[i] = rounded(offsets.values[i], drainage.TrunkSteps)
		along, _ := p.nearestOn(a.Point, b.Point)
		t.courses[river].values[i] = mix(a.Course, b.Course, along)
	}
	t.sign(river)
}

// sign makes the distances negative on one side of a river. Counting its crossings of each row leaves no cell on the
// wrong side, where it would show as a river.
func (t *trunks) sign(river int) {
	path, offsets := t.paths[river], &t.offsets[river]
	// The ends are led far off, and then down to below all rows.
	first, last := path[0].Point, path[len(path)-1].Point
	far := Centre.add(first.sub(Centre).times(4))
	outline := []Point{{-4 * drainage.TileWidth, -1}, {-4 * drainage.TileWidth, far.Y}, far}
	for _, p := range path {
		outline = append(outline, p.Point)
	}
	outline = append(outline, Point{last.X, -1})
	for row := range offsets.height {
		y, cells := offsets.centre(row*offsets.width).Y, offsets.values[row*offsets.width:][:offsets.width]
		for i, a := range outline[:len(outline)-1] {
			if b := outline[i+1]; (a.Y < y) != (b.Y < y) {
				crossing := mix(a.X, b.X, (y-a.Y)/(b.Y-a.Y))
				for x := min(max(int((crossing+1)/2), 0), len(cells)); x < len(cells); x++ {
					cells[x] = -cells[x]
				}
			}
		}
	}
}

// nearest returns the river that is nearer to a point, and the distance from it.
func (t *trunks) nearest(p Point) (river int, distance float32) {
	if t.paths[0] == nil {
		_, distance = p.nearestOn(Point{stubStart, Centre.Y}, Point{drainage.TileWidth, Centre.Y})
		return 0, distance
	}
	first, second := abs(t.offsets[0].at(p)), abs(t.offsets[1].at(p))
	if second < first {
		return 1, second
	}
	return 0, first
}

// snap moves a point onto the middle of a river, as the kernels find it.
func (t *trunks) snap(river int, p Point) Point {
	const h = 0.05
	offsets := &t.offsets[river]
	for range 7 {
		here := offsets.spline(p)
		slope := Point{
			offsets.spline(p.add(Point{h, 0})) - here, offsets.spline(p.add(Point{0, h})) - here,
		}.times(1 / h)
		p = p.sub(slope.times(here / max(slope.dot(slope), 0.3)))
	}
	return p
}

// lines returns the rivers within the cell.
func (t *trunks) lines() (lines [2][]TrunkPoint) {
	for river, path := range t.paths {
		if path != nil {
			lines[river] = slices.Clone(path[1 : len(path)-1])
		}
		for i, p := range lines[river] {
			lines[river][i].Point = t.snap(river, p.Point)
		}
	}
	return lines
}
