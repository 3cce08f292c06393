package app

import (
	"math"
	"slices"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/export/mesher"
	"github.com/planet/planet/internal/formation"
	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/input/coords"
	"github.com/planet/planet/lod"
)

func (c *meshCommand) checkFormations() error {
	switch {
	case !c.Formations:
	case c.Shot.View.At == nil && c.Region == nil:
		return badinput.Errorf("--formations needs --at or --region; a planet has millions")
	case c.Region != nil && endingOf(c.Output) == ".stl":
		return badinput.Errorf("--formations cannot go into a region's .stl, which must be one solid; use .ply or .glb")
	}
	return nil
}

// addFormations adds those of the view or the region to a mesh. It returns the number of the ground's triangles, which
// stay first.
func (c *meshCommand) addFormations(s *session, sh shot, mesh *lod.Mesh) (ground int, err error) {
	if ground = len(mesh.Triangles); !c.Formations {
		return ground, nil
	}
	radius := sh.world.Terrain.Radius()
	var found []*formation.Formation
	var cell func(*formation.Formation) float64 // the metres across a cube that will do
	if c.Region == nil {
		found, cell = formationsInView(sh)
	} else if found, err = formationsIn(sh.world, *c.Region); err != nil {
		return 0, err
	} else {
		cell = func(*formation.Formation) float64 { return 2 * float64(given(c.MaxError, 0)) }
	}
	for _, f := range found {
		level := int(max(min(math.Log2(cell(f)/float64(f.Lattice(0).Cell)), formation.Levels-1), 0))
		ground = mesher.AddFormation(mesh, ground, radius, f, level)
		if len(mesh.Triangles) > lod.MaxTriangles {
			return 0, badinput.Errorf("with its %d formations the mesh has over %d triangles; choose a smaller "+
				"--region, or a larger --max-error", len(found), lod.MaxTriangles)
		}
	}
	s.note("formations added: %d", len(found))
	return ground, nil
}

func formationsInView(sh shot) (found []*formation.Formation, cell func(*formation.Formation) float64) {
	view := sh.frame.Projection(sh.world.Terrain.Radius())
	distance := func(f *formation.Formation) float64 {
		return max(f.ToPlanet(f.Bounds().Centre).Sub(view.Eye).Len()-f.Bounds().Radius, 0)
	}
	found = sh.world.atlas().Near(sh.frame.Over, formation.Farthest)
	found = slices.DeleteFunc(found, func(f *formation.Formation) bool {
		centre, tangent := view.ToCamera(f.ToPlanet(f.Bounds().Centre)), sh.frame.Tangent()
		beside := func(axis int) bool {
			return math.Abs(centre[axis])-centre[2]*tangent[axis] > f.Bounds().Radius*math.Hypot(1, tangent[axis])
		}
		return distance(f) > f.Range(view.Focal) || !sh.mesh.target.NoCull && (beside(0) || beside(1))
	})
	// A mesh strays from its field by about a third of a cell.
	return found, func(f *formation.Formation) float64 { return 3 * sh.mesh.target.Error * distance(f) / view.Focal }
}

func formationsIn(w choice, region coords.Region) ([]*formation.Formation, error) {
	const widest = 30e3 // metres
	centre, reach := icosphere.At(region.Centre().Latitude, region.Centre().Longitude), 0.0
	for _, latitude := range []float64{region.South, region.North} {
		reach = max(reach, icosphere.At(latitude, region.West).Unit().Sub(centre.Unit()).Len()*w.Terrain.Radius())
	}
	if 2*reach > widest {
		return nil, badinput.Errorf("--formations takes a --region of at most %.0f km from corner to corner, not %.0f",
			widest/1e3, 2*reach/1e3)
	}
	width, _ := region.Extent()
	return slices.DeleteFunc(w.atlas().Near(centre, reach), func(f *formation.Formation) bool {
		latitude, longitude := f.Over.LatLon()
		return latitude < region.South || latitude > region.North || math.Mod(longitude-region.West+720, 360) > width
	}), nil
}
