package noise

import (
	"math/bits"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/noise/internal/kernel"
)

// A Sample is a field's value at a point.
type Sample struct {
	Value float32
	// Gradient is the change per metre along the planet's axes. Only its part along the surface has a meaning.
	Gradient [3]float32
}

// Eval fills samples with every output at the first point, then at the second, and so on. It must have that length.
// A result does not depend on the other points.
func (p *Program) Eval(points []icosphere.Point, samples []Sample) {
	if len(samples) != len(points)*len(p.outputs) {
		panic("noise: Eval needs one sample for each point and output")
	}
	memory := p.scratch.Get().(*scratch)
	defer p.scratch.Put(memory)
	rows := memory.rows
	for len(points) > 0 {
		batch := points[:min(Batch, len(points))]
		load((*[kernel.PointRows]kernel.Row)(rows), batch, p.set.Round(len(batch)))
		p.run(memory, len(batch))
		for i, id := range p.outputs {
			field := (*[kernel.FieldRows]kernel.Row)(rows[p.rowOf[id]:])
			for lane := range batch {
				s := &samples[lane*len(p.outputs)+i]
				*s = Sample{Value: field[3].Float(lane)}
				if i < p.sloped {
					s.Gradient[0] = field[0].Float(lane) * p.perMetre
					s.Gradient[1] = field[1].Float(lane) * p.perMetre
					s.Gradient[2] = field[2].Float(lane) * p.perMetre
				}
			}
		}
		points, samples = points[len(batch):], samples[len(batch)*len(p.outputs):]
	}
}

// load splits points into 24-bit halves. It fills the last vector with copies, lest stale values be slow denormals.
func load(rows *[kernel.PointRows]kernel.Row, points []icosphere.Point, lanes int) {
	const low = 1<<24 - 1
	for lane := range lanes {
		p := &points[min(lane, len(points)-1)]
		rows[0][lane], rows[1][lane], rows[2][lane] = int32(p[0]>>24), int32(p[1]>>24), int32(p[2]>>24)
		rows[3][lane], rows[4][lane], rows[5][lane] = int32(p[0]&low), int32(p[1]&low), int32(p[2]&low)
	}
}

// scratch is the memory of one evaluation: the program's rows, as many again for the lanes that gated loops
// pack together, and the two orders of lanes that pack and unpack them.
type scratch struct {
	rows         []kernel.Row
	spare        int32 // the first of the second set of rows
	pack, unpack shuffle
}

// A shuffle moves lanes in the order that one row gives.
type shuffle struct{ all, last kernel.Call }

func newShuffle(order int) shuffle {
	all := kernel.Shuffle(kernel.Point(order), 0)
	return shuffle{all, all.WithoutGradients()}
}

// move copies a quad from one set of rows to another, each given by its first row.
func (s *shuffle) move(set kernel.Set, rows []kernel.Row, q quad, from, to int32, count int) {
	call := &s.all
	if q.lastOnly {
		call = &s.last
	}
	call.Move(set, rows, from+q.first, to+q.first, count)
}

func newScratch(rows int) *scratch {
	return &scratch{
		make([]kernel.Row, 2*rows+1+kernel.PointRows), int32(rows), newShuffle(2 * rows), newShuffle(2*rows + 1),
	}
}

func (p *Program) run(memory *scratch, count int) {
	rows := memory.rows
	all := uint64(1)<<count - 1
	positive := func(f Field) uint64 {
		if f.graph == nil {
			return all
		}
		return all & p.set.Positive(&rows[p.rowOf[f.id]+kernel.FieldRows-1])
	}
	for i := range p.placed {
		s := &p.placed[i]
		switch lanes := positive(s.gate) & positive(s.guard); {
		case lanes == 0 || len(s.octaves) == 0:
		case s.more.graph != nil:
			for turn := 0; lanes != 0 && turn < len(s.octaves); turn++ {
				p.set.Run(rows, s.calls, s.octaves[turn:turn+1], count)
				lanes &= positive(s.more)
			}
		case lanes == all || !s.loop:
			p.set.Run(rows, s.calls, s.octaves, count)
		default:
			s.runOn(lanes, p.set, memory, count)
		}
	}
}

// runOn runs a loop on some lanes, given by a bit for each. Where those are few, as when points lie far apart,
// it packs them together in the spare rows first. The other lanes' results are left undefined.
func (s *step) runOn(lanes uint64, set kernel.Set, memory *scratch, count int) {
	rows, spare, open := memory.rows, memory.spare, bits.OnesCount64(lanes)
	// Moving four rows costs about a third of a call.
	if saved := (set.Round(count) - set.Round(open)) * len(s.octaves) * len(s.calls); 3*saved <= count*len(s.reads) {
		set.Run(rows, s.calls, s.octaves, count)
		return
	}
	packed, unpacked := &rows[2*spare], &rows[2*spare+1]
	clear(unpacked[:])
	for i := range open {
		lane := bits.TrailingZeros64(lanes)
		packed[i], unpacked[lane], lanes = int32(lane), int32(i), lanes&(lanes-1)
	}
	for i := open; i < set.Round(open); i++ {
		packed[i] = packed[0]
	}
	for _, q := range s.reads {
		memory.pack.move(set, rows, q, 0, spare, open)
	}
	set.Run(rows[spare:], s.calls, s.octaves, open)
	for _, q := range s.results {
		memory.unpack.move(set, rows, q, spare, 0, count)
	}
}
