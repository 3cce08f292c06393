package tiles

import (
	"cmp"
	"iter"
	"slices"

	"github.com/planet/planet/internal/drainage"
)

const (
	// leastArea is the square texels that a brook drains at its source.
	leastArea = 70
	// stride is the least texels between vertices, so that a texel is seldom in reach of three segments of one brook.
	stride = 2.9
)

// brooks are the larger streams of a landscape, as lines. They keep to where no other tile overlaps.
type brooks struct {
	vertices []drainage.Vertex
	index    [][2]uint16

	land   *landscape
	trunks *trunks
	donors map[int32][]int32 // by cell, those that are brooks too, from the largest
	chains []chain           // kept for its memory
	area   float32           // of the whole tile
}

// A branch is a brook that is still to be traced up from its lowest cell.
type branch struct {
	cell   int32
	parent [2]int // the range of the vertices that it may join; empty for a trunk river
}

func traceBrooks(l *landscape, t *trunks) *brooks {
	b := &brooks{
		vertices: []drainage.Vertex{{Mouth: true}, {Mouth: true}, {Mouth: true}},
		index:    l.arena.index[:],
		land:     l, trunks: t, donors: map[int32][]int32{}, area: float32(len(l.order) * l.cell * l.cell),
	}
	larger := func(i, j int32) int { return cmp.Or(cmp.Compare(l.areas[j], l.areas[i]), cmp.Compare(i, j)) }
	var mouths []int32
	for _, i := range l.order {
		if receiver := l.receivers[i]; receiver >= 0 && l.areas[i] > leastArea &&
			outside(l.centre(int(i))) < -drainage.Overlap-1.5 {
			b.donors[receiver] = append(b.donors[receiver], i)
			slices.SortFunc(b.donors[receiver], larger)
			if l.roles[receiver] == pinned {
				mouths = append(mouths, i)
			}
		}
	}
	slices.SortFunc(mouths, larger)
	var waiting []branch
	for _, cell := range mouths {
		waiting = append(waiting, branch{cell: cell})
	}
	for len(waiting) > 0 {
		waiting = append(waiting[1:], b.trace(waiting[0])...)
		if t.paths[0] == nil { // the first brook leads to the outlet, and takes in the others
			for i := range waiting {
				waiting[i].parent = cmp.Or(waiting[i].parent, [2]int{3, len(b.vertices)})
			}
		}
	}
	return b
}

func position(v drainage.Vertex) Point { return Point{v.X, v.Y} }

// trace adds as much of a brook as the index has room for, and returns its tributaries.
func (b *brooks) trace(from branch) (tributaries []branch) {
	cells := []int32{from.cell} // upstream
	for donors := b.donors[from.cell]; donors != nil; donors = b.donors[donors[0]] {
		cells = append(cells, donors[0])
	}
	var best []drainage.Vertex
search:
	for mouth, skipped := range b.mouths(from, cells) {
		for _, stretch := range []float32{1, 1.15, 1.3} {
			line := b.lay(mouth, cells[skipped:], stretch*stride)
			if room := b.room(line); room == len(line) {
				best = line
				break search
			} else if room > len(best) {
				best = line[:room]
			}
		}
	}
	if len(best) < 3 || len(b.vertices)+len(best) > drainage.MaxVertices-2 {
		return nil
	}
	best[len(best)-1].Size = 0
	slices.Reverse(best)
	first := len(b.vertices)
	b.vertices = append(b.vertices, best...)
	for _, c := range b.chainsOf(best) {
		b.index[c.texel][min(b.index[c.texel][0], 1)] = uint16(first + c.start)
	}
	for _, cell := range cells {
		for _, donor := range b.donors[cell][min(len(b.donors[cell]), 1):] {
			tributaries = append(tributaries, branch{donor, [2]int{first + 1, len(b.vertices)}})
		}
	}
	return tributaries
}

// mouths yields the places where a brook might end, best first, each with the number of its cells that lie too close.
func (b *brooks) mouths(from branch, cells []int32) iter.Seq2[[]drainage.Vertex, int] {
	const clearance = 2.2 // texels
	l, t := b.land, b.trunks
	return func(yield func([]drainage.Vertex, int) bool) {
		switch parents := b.vertices[from.parent[0]:from.parent[1]]; {
		case len(parents) > 0:
			distance := func(v drainage.Vertex, cell int32) float32 {
				return position(v).sub(l.centre(int(cell))).length()
			}
			skipped := 0
			for i, cell := range cells[:min(len(cells), 8)] {
				if slices.ContainsFunc(parents, func(v drainage.Vertex) bool { return distance(v, cell) < clearance }) {
					skipped = i + 1
				}
			}
			if skipped == len(cells) {
				return
			}
			near := slices.DeleteFunc(slices.Clone(parents), func(v drainage.Vertex) bool {
				return distance(v, cells[skipped]) > 3*clearance || v.Mouth || v.Size*v.Size*b.area < leastArea ||
					v.Rise > 0.96*l.values[cells[skipped]]
			})
			slices.SortStableFunc(near, func(v, w drainage.Vertex) int {
				return cmp.Compare(distance(v, cells[skipped]), distance(w, cells[skipped]))
			})
			for _, v := range near {
				if !yield([]drainage.Vertex{v}, skipped) {
					return
				}
			}
		case t.paths[0] == nil:
			var stub []drainage.Vertex
			for x := Centre.X + drainage.Spacing/2 + drainage.Overlap; x > stubStart+stride; x -= 4 {
				stub = append(stub, drainage.Vertex{X: x, Y: Centre.Y, Size: 1})
			}
			yield(stub, 0)
		default:
			// It leaves the river at a right angle, or it would disturb the course there.
			skipped := 0
			for i, cell := range cells {
				if t.distances.values[cell] < clearance {
					skipped = i + 1
				}
			}
			if skipped >= min(len(cells), 6) {
				return
			}
			start := l.centre(int(cells[skipped]))
			river, _ := t.nearest(start)
			if p := t.snap(river, start); abs(t.offsets[river].spline(p)) < 0.01 {
				p = p.add(p.sub(start).unit().times(2.0 / drainage.VertexSteps)) // so that rounding leaves no gap
				yield([]drainage.Vertex{{X: p.X, Y: p.Y, Course: t.courses[river].spline(p)}}, skipped)
			}
		}
	}
}

// lay returns a brook's vertices from its mouth up: the given ones, and then a smooth line through some cells.
func (b *brooks) lay(lowest []drainage.Vertex, cells []int32, stride float32) []drainage.Vertex {
	// The least that the rise grows by between vertices, which outweighs any slope of the envelope.
	const leastShare, leastFall = 1.02, 0.001
	l, join := b.land, lowest[len(lowest)-1]
	line, rises, areas := []Point{position(join)}, []float32{join.Rise}, []float32{l.areas[cells[0]]}
	for _, cell := range cells {
		line, rises, areas = append(line, l.centre(int(cell))), append(rises, l.values[cell]),
			append(areas, l.areas[cell])
	}
	for i, before := 1, line[0]; i < len(line)-1; i++ {
		before, line[i] = line[i], line[i].toward(before.toward(line[i+1], 0.5), 0.55)
	}
	vertices := slices.Clone(lowest[:len(lowest)-1])
	for _, at := range stations(line, stride) {
		p := line[at.index].toward(line[at.index+1], at.share)
		v := drainage.Vertex{
			X: rounded(p.X, drainage.VertexSteps), Y: rounded(p.Y, drainage.VertexSteps),
			Course: join.Course, Rise: mix(rises[at.index], rises[at.index+1], at.share),
			Size: root(mix(areas[at.index], areas[at.index+1], at.share) / b.area),
		}
		if len(vertices) >= len(lowest) {
			v.Rise = max(v.Rise, float32(vertices[len(vertices)-1].Rise*leastShare)+leastFall)
		}
		vertices = append(vertices, v)
	}
	vertices[0].Mouth = true
	return vertices
}

// reach yields the texels that may have a point within reach of a segment.
func reach(a, b Point, yield func(texel int, along, distance float32)) {
	const margin = drainage.BrookReach + 0.01
	across := b.sub(a).unit().left()
	for y := int(min(a.Y, b.Y) - margin); y <= int(max(a.Y, b.Y)+margin); y++ {
		for x := int(min(a.X, b.X) - margin); x <= int(max(a.X, b.X)+margin); x++ {
			p := Point{float32(x) + 0.5, float32(y) + 0.5}
			along, distance := p.nearestOn(a, b)
			if distance < margin+0.71 && abs(p.sub(a).dot(across)) < margin+(abs(across.X)+abs(across.Y))/2 {
				yield(y*drainage.TileWidth+x, along, distance)
			}
		}
	}
}

// A chain is two segments that a texel must list, by their first vertex.
type chain struct{ texel, start int }

// chainsOf returns those of a line, by texel.
func (b *brooks) chainsOf(line []drainage.Vertex) []chain {
	all := b.chains[:0]
	for i := range line[1:] {
		reach(position(line[i]), position(line[i+1]),
			func(texel int, _, _ float32) { all = append(all, chain{texel, i}) })
	}
	slices.SortFunc(all, func(c, d chain) int { return cmp.Or(c.texel-d.texel, c.start-d.start) })
	b.chains = all[:0]
	for _, c := range all {
		if n := len(b.chains) - 1; n < 0 || b.chains[n] != (chain{c.texel, c.start - 1}) {
			b.chains = append(b.chains, c)
		}
	}
	return b.chains
}

// room returns how many of a line's vertices, from its mouth, the index can take.
func (b *brooks) room(line []drainage.Vertex) int {
	downstream := slices.Clone(line)
	slices.Reverse(downstream)
	for len(downstream) > 1 {
		lowestMisfit, chains := -1, b.chainsOf(downstream)
		for i, c := range chains {
			free := 2 - int(min(b.index[c.texel][0], 1)+min(b.index[c.texel][1], 1))
			if i+free < len(chains) && chains[i+free].texel == c.texel {
				lowestMisfit = max(lowestMisfit, c.start)
			}
		}
		if lowestMisfit < 0 {
			return len(downstream)
		}
		downstream = downstream[lowestMisfit+1:]
	}
	return 0
}

// pin fixes the texels along the brooks.
func (b *brooks) pin(l *landscape) {
	for i, v := range b.vertices {
		if !v.Mouth {
			next := b.vertices[i+1]
			reach(position(v), position(next), func(texel int, along, distance float32) {
				if distance < 0.72 {
					l.pin(texel, mix(v.Rise, next.Rise, along), distance)
				}
			})
		}
	}
}
