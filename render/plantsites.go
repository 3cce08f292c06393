package render

import (
	"image"
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/sites"
)

// siteBand is the number of cells by which a window of sites moves at a time.
const siteBand = 16

// sitesBlock is the block of sites.glsl.
type sitesBlock struct {
	axes                           [3][4]float32
	cornerHi                       [3]int32
	step                           float32
	cornerLo                       [3]int32
	cell                           float32
	firstCell, firstTexel, eyeCell [2]int32
	side                           int32
	salt                           uint32
	stratum                        int32
	reach, largest                 float32
	_                              int32
}

// A siteWindow holds what stands at the sites of one lattice around the eye.
type siteWindow struct {
	owner
	stratum         sites.Stratum
	lattice         sites.Lattice
	cells           image.Rectangle
	block           *gpu.Block[sitesBlock]
	footings, looks *gpu.Texture // as place.frag writes them
	placed          *gpu.Framebuffer
}

// siteWindows are all of them. The eye is near at most one face on each axis.
type siteWindows struct {
	byAxis [sites.Strata][3]siteWindow

	scratch owner
	terrain *fields // at the sites that are being placed
}

// Release frees the windows, until they are next needed.
func (ws *siteWindows) Release() {
	for s := range ws.byAxis {
		for axis := range ws.byAxis[s] {
			ws.byAxis[s][axis].Release()
		}
	}
	ws.scratch.Release()
	*ws = siteWindows{}
}

// cellsWithin returns how many cells from the eye's hold all the sites within some metres.
func cellsWithin(s sites.Stratum, metres float64) int { return int(1.01*metres/s.Cell()) + 2 }

// placePlants moves the windows of the strata that are near enough to the eye, and fills in what is new to them.
func (r *Renderer) placePlants(f *Frame, ranges plantRanges) (windows []*siteWindow) {
	radius := r.world.Terrain.Radius()
	for _, s := range r.strata() {
		reach := ranges.reach(s)
		if reach <= ranges.nearest {
			continue
		}
		side := 2 * siteBand * ((cellsWithin(s, reach) + siteBand/2 + siteBand) / siteBand)
		if side&(side-1) == 0 && side < sites.MaxSide { // llvmpipe would compile its shaders again for a power of two
			side += 2 * siteBand
		}
		for _, face := range sites.Near(f.Over, reach/radius) {
			w, lattice := &r.plants.windows.byAxis[s][face%3], sites.New(r.world.Terrain.Seed(), radius, s, face)
			if w.lattice != lattice || w.cells.Dx() != side {
				w.fit(r.scene.Context, s, lattice, side)
			}
			r.moveWindow(w, f.Over, side, reach)
			windows = append(windows, w)
		}
	}
	return windows
}

func (w *siteWindow) fit(context *gpu.Context, s sites.Stratum, lattice sites.Lattice, side int) {
	w.Release()
	*w = siteWindow{stratum: s, lattice: lattice}
	w.block = gpu.Keep(&w.Resources, gpu.NewBlock[sitesBlock](context, "Sites"))
	w.footings, w.looks = w.texture(gpu.RGBA32F, image.Pt(side, side)), w.texture(gpu.RGBA16F, image.Pt(side, side))
	w.placed = w.buffer(w.footings, w.looks)
}

func (r *Renderer) moveWindow(w *siteWindow, eye icosphere.Point, side int, reach float64) {
	pair := func(p image.Point) [2]int32 { return [2]int32{int32(p.X), int32(p.Y)} }
	nearestBand := func(cell int) int { return siteBand * int(math.Round(float64(cell-side/2)/siteBand)) }
	eyeCell, texels := w.lattice.CellOf(eye), image.Rect(0, 0, side, side)
	first := image.Pt(nearestBand(eyeCell.X), nearestBand(eyeCell.Y))
	block := sitesBlock{
		step: float32(w.lattice.Step) / icosphere.One, cell: float32(w.stratum.Cell()), side: int32(side),
		firstCell: pair(first), firstTexel: pair(first.Mod(texels)), eyeCell: pair(eyeCell.Sub(first)),
		salt: w.lattice.Salt, stratum: int32(w.stratum), reach: float32(reach), largest: float32(largest(w.stratum)),
	}
	a, b, out := w.lattice.Face.Axes()
	block.axes[0][a], block.axes[1][b], block.axes[2][out] = 1, 1, float32(w.lattice.Face.Sign())
	for axis, x := range w.lattice.Corner(first) {
		block.cornerHi[axis], block.cornerLo[axis] = int32(x>>24), int32(x&(1<<24-1))
	}
	w.block.Set(&block)

	bands := newBands(w.cells, texels.Add(first), siteBand)
	if w.cells = texels.Add(first); len(bands) == 0 {
		return
	}
	terrain := r.siteTerrain(side)
	r.evaluateBands(terrain, bands, sitesLevel)
	r.programs.runIn(w.placed, bands, "plants/place.frag", plain, func(p *gpu.Program) {
		terrain.bind(p)
		r.withPatchNoise(p)
	})
}

// siteTerrain returns fields with room for a window of a side.
func (r *Renderer) siteTerrain(side int) *fields {
	ws := &r.plants.windows
	if ws.terrain == nil || ws.terrain.shapes.Size().X < side {
		ws.scratch.Release()
		square := func(format gpu.Format) *gpu.Texture { return ws.scratch.texture(format, image.Pt(side, side)) }
		ws.terrain = ws.scratch.fields(r.world.Terrain.HasRivers(), square, square(gpu.Depth))
		gl.ClearDepth(1)
		gl.Clear(gl.DEPTH_BUFFER_BIT)
	}
	return ws.terrain
}

// bind gives a program the window's sites.
func (w *siteWindow) bind(p *gpu.Program) {
	w.block.Bind()
	p.SetTexture("footings", w.footings)
	p.SetTexture("looks", w.looks)
}

// spiral returns the number of cells in a spiral from the eye's that holds its sites within some metres.
func (w *siteWindow) spiral(metres float64) int {
	across := 2*min(cellsWithin(w.stratum, metres), (w.cells.Dx()+siteBand)/2+1) + 1
	return across * across
}
