package selftest

import (
	"slices"

	"github.com/planet/planet/internal/experiment"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/meter"
	"github.com/planet/planet/render"
)

// inspect checks the mesh as it is. It returns that, unless the mesh is not fit to be measured.
func (t trial) inspect() (faces []lod.Face, fit bool) {
	faces, err := t.method.Capture()
	if t.failed(err) || t.failed(t.renderer.Draw(t.method, render.Frame{View: t.view(), Show: render.Mask})) {
		return nil, false
	}
	picture := t.picture(faces)
	slits, disagreement := picture.Against(t.renderer.Depths())
	switch {
	case picture.Coverage(t.ground) < experiment.MinCoverage:
		t.report(Empty, "it %s, or next to nothing", experiment.Empty)
		return nil, false
	case disagreement > experiment.MaxDisagreement:
		t.report(Misdrawn, "it %s, in %.0f%% of the pixels", experiment.Misdrawn, 100*disagreement)
		return nil, false
	}
	cracks := slices.Concat(picture.Cracks(), slits)
	if t.TJunctions {
		cracks = picture.WithoutPinholes(cracks)
	}
	if len(cracks) > 0 {
		t.report(Cracked, "%d pixels see through cracks", len(cracks))
	}
	if reading := meter.Read(picture.Errors(t.ground)); !reading.Keeps(t.target.Error) {
		t.report(Coarse, "it %s of %v px: the 99th percentile is %.2f px and the worst %.2f",
			experiment.Coarse, t.target.Error, reading.P99, reading.Max)
	}
	if t.target.NoCull {
		t.checkClosed(faces)
	}
	return faces, true
}

func (t trial) picture(faces []lod.Face) *meter.Picture {
	return meter.Draw(faces, t.view(), t.ground.Radius())
}

// checkClosed wants a sphere, or else only such seams as are allowed.
func (t trial) checkClosed(faces []lod.Face) {
	err := lod.Weld(faces).CheckClosed()
	if err == nil {
		return
	}
	switch seams := meter.ReadSeams(faces, t.ground.Radius()); {
	case seams.Gaping > 0:
		t.report(Open, "the mesh is not closed: %d edges have a gap below or beside them", seams.Gaping)
	case t.Skirts && len(faces) > 0, t.TJunctions && seams.Flush > 0 && seams.Buried == 0:
	case seams.Buried > 0:
		t.report(Open, "the mesh is not closed: %d edges hang under the ground, which needs the option Skirts",
			seams.Buried)
	case seams.Flush > 0:
		t.report(Open, "the mesh is not closed: %d edges lie along others, which needs the option TJunctions",
			seams.Flush)
	default:
		t.report(Open, "the mesh is not closed: %w", err)
	}
}
