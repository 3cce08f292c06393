// Package selftest tries a method of level of detail against its contract.
package selftest

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/experiment"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/meter"
	"github.com/planet/planet/render"
)

// Conformance returns an error with a line for each breach that it finds. The package conformance lists them.
func Conformance(renderer *render.Renderer, r gpu.Registration) error {
	return run(renderer, r, func(e *tester) error {
		return errors.Join(e.stills(), e.budget(), e.flying())
	})
}

// Quick is a quick part of [Conformance], which shows whether a method works on a driver: from 2 m up, it must draw the
// triangles that it captures, with no cracks. Unless it is adaptive, the view is from orbit and the promise is waived.
func Quick(renderer *render.Renderer, r gpu.Registration, adaptive bool) error {
	return run(renderer, r, func(e *tester) error {
		if adaptive {
			return e.still(len(e.descent)-1, target)
		}
		return e.still(0, lod.Target{Error: float64(size.X)})
	})
}

var (
	size   = image.Pt(192, 108)
	target = lod.Target{Error: 2}
)

// A tester has a method open, and flies it down a descent.
type tester struct {
	renderer *render.Renderer
	method   gpu.Method
	base     int
	descent  flight.Flight
}

func run(renderer *render.Renderer, r gpu.Registration, checks func(*tester) error) error {
	if err := r.Check(); err != nil {
		return err
	}
	return experiment.Recovering(renderer.Scene().Context, func() error {
		method, err := r.Open(renderer.Scene(), gpu.Options{Level: 4})
		if err != nil {
			return err
		}
		defer method.Release()
		return checks(&tester{renderer, method, r.BaseTriangles, flight.New(renderer.Scene().Terrain, flight.Descent)})
	})
}

func (e *tester) view(frame int) lod.View { return e.descent[frame].View(size) }

// about says where a breach was found.
func (e *tester) about(frame int, what string, err error) error {
	if err == nil {
		return nil
	}
	pose := e.descent[frame]
	return fmt.Errorf("%s, %.0f m up: %w", what, pose.Height-e.renderer.Scene().Terrain.Floor(pose.Over), err)
}

func (e *tester) stills() (err error) {
	last := len(e.descent) - 1
	for _, frame := range []int{0, last * 4 / 9, last * 2 / 3, last} {
		whole := target
		whole.NoCull = true
		err = errors.Join(err, e.about(frame, "settled", e.still(frame, target)),
			e.about(frame, "settled with NoCull", e.still(frame, whole)))
	}
	return err
}

func (e *tester) still(frame int, target lod.Target) error {
	if _, err := gpu.Settle(e.method, e.view(frame), target); err != nil {
		return err
	}
	before, err := e.inspect(frame, target)
	if err != nil {
		return err
	}
	if _, err := e.method.Update(e.view(frame), target); err != nil {
		return err
	}
	after, err := e.method.Capture()
	ground := e.renderer.Scene().Terrain
	if pop := meter.Draw(after, e.view(frame), ground.Radius()).Pop(ground, before); err == nil && pop > 0 {
		return fmt.Errorf("it reports that it is settled, but another update moves the surface by %.2g px", pop)
	}
	return err
}

// inspect checks the mesh as it is, and returns it.
func (e *tester) inspect(frame int, target lod.Target) ([]lod.Face, error) {
	faces, err := e.method.Capture()
	if err != nil {
		return nil, err
	}
	if err := e.renderer.Draw(e.method, render.Frame{View: e.view(frame), Show: render.Mask}); err != nil {
		return nil, err
	}
	ground := e.renderer.Scene().Terrain
	picture := meter.Draw(faces, e.view(frame), ground.Radius())
	slits, disagreement := picture.Against(e.renderer.Depths())
	cracks, reading := slices.Concat(picture.Cracks(), slits), meter.Read(picture.Errors(ground))
	switch {
	case picture.Coverage(ground) < experiment.MinCoverage:
		return nil, fmt.Errorf("it %s, or next to nothing", experiment.Empty)
	case disagreement > experiment.MaxDisagreement:
		return nil, fmt.Errorf("it %s, in %.0f%% of the pixels", experiment.Misdrawn, 100*disagreement)
	case len(cracks) > 0:
		return nil, fmt.Errorf("%d pixels see through cracks", len(cracks))
	case !reading.Keeps(target.Error):
		return nil, fmt.Errorf("it %s of %v px: the 99th percentile is %.2f px and the worst %.2f",
			experiment.Coarse, target.Error, reading.P99, reading.Max)
	case target.NoCull:
		return faces, closed(faces)
	}
	return faces, nil
}

func closed(faces []lod.Face) error {
	if err := lod.Weld(faces).CheckClosed(); err != nil {
		return fmt.Errorf("the mesh is not closed: %w", err)
	}
	return nil
}

func (e *tester) budget() error {
	frame, tight := len(e.descent)-1, lod.Target{Error: 0.1, Budget: max(3000, e.base), NoCull: true}
	stats, err := gpu.Settle(e.method, e.view(frame), tight)
	var faces []lod.Face
	if err == nil {
		faces, err = e.method.Capture()
	}
	switch {
	case err != nil:
	case len(faces) > tight.Budget:
		err = fmt.Errorf("it draws %d triangles", len(faces))
	case !stats.OverBudget:
		err = errors.New("it does not report OverBudget")
	default:
		err = closed(faces)
	}
	return e.about(frame, fmt.Sprint("with a budget of ", tight.Budget), err)
}

// flying jumps from orbit into the descent, and follows it.
func (e *tester) flying() error {
	if _, err := gpu.Settle(e.method, e.view(0), target); err != nil {
		return err
	}
	from := len(e.descent) * 3 / 5
	for i := range lod.SettleFrames + 10 {
		_, err := e.method.Update(e.view(from+i), target)
		if err == nil && i >= lod.SettleFrames && i%3 == 0 {
			_, err = e.inspect(from+i, target)
		}
		if err != nil {
			return e.about(from+i, fmt.Sprintf("in flight, %d frames after a jump", i), err)
		}
	}
	return nil
}
