package render

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/sites"
)

const (
	cascades = 4
	// cascadeSteps is the number of moves in which a cascade crosses its own width.
	cascadeSteps = 12
)

// plantShadows are cascades of depths toward the sun. Each is drawn again only when the sun moves, or the eye has
// moved a step. The wind is left out for that reason.
type plantShadows struct {
	owner
	table
	drawn [cascades]drawnCascade
}

// A cascadeView is where a cascade lies.
type cascadeView struct {
	sun    mgl64.Vec3
	centre mgl64.Vec3 // metres along the sun's axes, from the planet's centre
	reach  float64    // metres from the eye within which it is read, or 0 if it is not
}

type drawnCascade struct {
	cascadeView
	windows []image.Rectangle // of its casters
}

// Release frees the cascades, until they are next needed.
func (s *plantShadows) Release() {
	s.owner.Release()
	*s = plantShadows{}
}

// aimCascades centres each near the eye, on a whole number of texels, so that shadows do not crawl.
func (r *Renderer) aimCascades(f *Frame, ranges plantRanges, block *plantsBlock) (views [cascades]cascadeView) {
	const smallest, greatest = 8, 170 // texels in a step
	s := &r.plants.shadows
	wanted := int(r.programs.effort.shadowSide * float64(f.Size.Y))
	side := cascadeSteps * min(max(wanted/cascadeSteps, smallest), greatest)
	if s.Texture == nil || s.Size().X != side {
		s.Release()
		s.Texture = gpu.Keep(&s.Resources, gpu.NewLayers(gpu.Depth, side, cascades))
		s.table.buffer = s.owner.buffer(s.Texture)
	}
	east, north := icosphere.Toward(f.Sun).Compass()
	axes := mgl64.Mat3FromCols(east, north, f.Sun)
	eye := axes.Transpose().Mul3x1(f.Eye(r.world.Terrain.Radius()))
	block.sunAxes, block.shadowSide = gpu.Mat3(axes), float32(side)
	for i := range views {
		reach := math.Ldexp(ranges.trees, -2*i)
		step := 2 * reach / (cascadeSteps - 1)
		view := cascadeView{sun: f.Sun, reach: reach}
		for axis, x := range eye {
			view.centre[axis] = step * math.Round(x/step)
			block.cascades[i][axis] = float32(x - view.centre[axis])
		}
		if block.cascades[i][3] = float32(step * cascadeSteps / 2); reach > ranges.nearest {
			views[i] = view
		}
	}
	return views
}

// castShadows draws the cascades that have changed. Each holds the strata that stand throughout it.
func (r *Renderer) castShadows(views [cascades]cascadeView, windows []*siteWindow) {
	const longest = 8 // heights of a plant: longer shadows are cut short
	s := &r.plants.shadows
	for i, view := range views {
		casters := slices.DeleteFunc(slices.Clone(windows), func(w *siteWindow) bool {
			return int(w.stratum) > i || w.stratum == sites.Herbs
		})
		var cells []image.Rectangle
		for _, w := range casters {
			cells = append(cells, w.cells)
		}
		if view.reach == 0 || s.drawn[i].cascadeView == view && slices.Equal(s.drawn[i].windows, cells) {
			continue
		}
		s.drawn[i] = drawnCascade{view, cells}
		s.table.buffer.BindLayer(i)
		gl.ClearDepth(0)
		gl.Clear(gl.DEPTH_BUFFER_BIT)
		offCentre := math.Sqrt(3) * view.reach / (cascadeSteps - 1) // the eye, at most
		for _, w := range casters {
			reach := view.reach + offCentre + longest*largest(w.stratum)
			whereDepth(gl.GREATER, true, func() { r.drawCasters(w, i, reach, offCentre) })
		}
	}
}
