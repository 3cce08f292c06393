package elevation

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"runtime/debug"
	"slices"

	"github.com/planet/planet/elevation/internal/format"
	"github.com/planet/planet/elevation/internal/projection"
	"github.com/planet/planet/internal/portable"
	"github.com/planet/planet/internal/raster"
	"github.com/planet/planet/internal/system/memory"
)

// A mosaic is files whose cells lie on one lattice, and which touch or overlap. They become one grid.
type mosaic []piece

// A piece is a file and its cells in that lattice.
type piece struct {
	*file
	area image.Rectangle
}

// cellTolerance is the share of a cell by which edges may miss each other, as rounding in a header makes them.
const cellTolerance = 0.01

// areaIn returns a file's cells in the lattice of a frame, if it has the same.
func (f *file) areaIn(lattice projection.Frame) (image.Rectangle, bool) {
	right := f.Frame.Left - lattice.Left
	if lattice.Cylindrical() {
		right = math.Remainder(right, 360)
	}
	x, y := right/lattice.Dx, (lattice.Top-f.Frame.Top)/lattice.Dy
	miss := max(math.Abs(x-math.Round(x)), math.Abs(f.Frame.Dx/lattice.Dx-1)*float64(f.Size.X),
		math.Abs(y-math.Round(y)), math.Abs(f.Frame.Dy/lattice.Dy-1)*float64(f.Size.Y))
	if f.Frame.Projection != lattice.Projection || !(miss < cellTolerance) {
		return image.Rectangle{}, false
	}
	return image.Rectangle{Max: f.Size}.Add(image.Pt(int(math.Round(x)), int(math.Round(y)))), true
}

// mosaics groups the files. Only those that follow each other can join, so that later ones stay on top.
func mosaics(files []*file) (all []mosaic) {
	for len(files) > 0 {
		var run mosaic
		for _, f := range files {
			area, fits := f.areaIn(files[0].Frame)
			if !fits {
				break
			}
			run = append(run, piece{f, area})
		}
		all, files = append(all, run.connected()...), files[len(run):]
	}
	return all
}

// connected splits pieces into the sets that touch, and keeps their order within each.
func (m mosaic) connected() (sets []mosaic) {
	labels := make([]int, len(m)) // the last piece of each one's set
	for i := range m {
		labels[i] = i
		for j := range i {
			if old := labels[j]; old != i && m[i].area.Inset(-1).Overlaps(m[j].area) {
				for k := range i {
					if labels[k] == old {
						labels[k] = i
					}
				}
			}
		}
	}
	sets = make([]mosaic, len(m))
	for i, label := range labels {
		sets[label] = append(sets[label], m[i])
	}
	return slices.DeleteFunc(sets, func(set mosaic) bool { return set == nil })
}

// extent returns where the mosaic lies, and its first cell in the lattice. Columns beyond a whole turn are left out.
func (m mosaic) extent(radius float64) (e Extent, corner image.Point) {
	var bounds image.Rectangle
	for _, p := range m {
		bounds = bounds.Union(p.area)
	}
	e = Extent{m[0].Frame, bounds.Size(), radius}
	shift := bounds.Min.Sub(m[0].area.Min)
	e.frame.Left = portable.MulAdd(float64(shift.X), e.frame.Dx, e.frame.Left)
	e.frame.Top = portable.MulAdd(-float64(shift.Y), e.frame.Dy, e.frame.Top)
	if period := e.period(); period > 0 {
		if e.size.X = period; math.Abs(360/e.frame.Dx-float64(period)) > cellTolerance {
			e.frame.Dx = 360 / float64(period) // its header gave too few digits
		}
	}
	return e, bounds.Min
}

// gaps returns how many cells of a rectangle no piece covers.
func (m mosaic) gaps(bounds image.Rectangle) (cells int) {
	edges := []int{bounds.Min.Y, bounds.Max.Y}
	for _, p := range m {
		edges = append(edges, p.area.Min.Y, p.area.Max.Y)
	}
	slices.Sort(edges)
	fromLeft := slices.SortedFunc(slices.Values(m), func(a, b piece) int { return a.area.Min.X - b.area.Min.X })
	for i, top := range edges[:len(edges)-1] {
		covered, reached := 0, bounds.Min.X
		for _, p := range fromLeft {
			if a := p.area.Intersect(bounds); a.Min.Y <= top && top < a.Max.Y && a.Max.X > reached {
				covered, reached = covered+a.Max.X-max(a.Min.X, reached), a.Max.X
			}
		}
		cells += (bounds.Dx() - covered) * (edges[i+1] - top)
	}
	return cells
}

// narrowFrom is the number of cells from which 16-bit data is kept in 16 bits. Smaller grids have millimetres, which
// makes filled voids smoother.
var narrowFrom = 1 << 24

// The step and the limit of heights in 32 bits, in metres.
const wideStep, wideLimit = 1.0 / 1024, 1e6

func (m mosaic) layout(e Extent) raster.Layout {
	l := raster.Layout{Size: e.size, Wraps: e.period() > 0, Scale: wideStep}
	first := m[0]
	unlike := func(p piece) bool {
		return p.Number != first.Number || p.Scale != first.Scale || p.Offset != first.Offset
	}
	if first.Number.Bytes <= 2 && first.Scale > 0 && e.size.X*e.size.Y >= narrowFrom &&
		!slices.ContainsFunc(m, unlike) {
		l.Narrow, l.Scale, l.Offset = true, first.Scale, first.Offset
		if first.Number.Kind == format.Unsigned {
			l.Offset = portable.MulAdd(1<<15, l.Scale, l.Offset)
		}
	}
	return l
}

// grid reads the files, each over the ones before.
func (m mosaic) grid(radius float64) (*Grid, error) {
	e, corner := m.extent(radius)
	layout := m.layout(e)
	err := cmp.Or(format.CheckSize(int64(e.size.X), int64(e.size.Y)), memory.Check(layout.Bytes()), e.check())
	if err != nil && len(m) > 1 {
		err = fmt.Errorf("with the %d files that it joins, %w", len(m)-1, err)
	}
	if err != nil {
		return nil, m[0].fault(err)
	}
	builder := raster.NewBuilder(layout)
	for _, p := range m {
		at := p.area.Min.Sub(corner)
		err := p.read(min(0.3*radius, wideLimit), func(x, y int, heights []float64) {
			builder.Put(at.X+x, at.Y+y, heights)
			if beyond := e.size.X - at.X - x; beyond < len(heights) { // they are the first columns again
				builder.Put(max(-beyond, 0), at.Y+y, heights[max(beyond, 0):])
			}
		})
		if err != nil {
			return nil, p.fault(err)
		}
	}
	if gaps := m.gaps(image.Rectangle{Max: e.size}.Add(corner)); gaps > 0 {
		m[0].warn("and the tiles that join it leave out %d of the %d cells of their rectangle. Those are filled "+
			"smoothly, and hide what lies below; add the missing tiles to avoid that", gaps, e.size.X*e.size.Y)
	}
	if e.size.X*e.size.Y >= narrowFrom {
		debug.FreeOSMemory() // what decoding took, which would else add to the peak
	}
	pyramid := builder.Build()
	return &Grid{e, pyramid, pyramid.Survey()}, nil
}
