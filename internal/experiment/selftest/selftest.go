// Package selftest tries a method of level of detail against its contract.
package selftest

import (
	"fmt"
	"image"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/experiment"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/meter"
	"github.com/planet/planet/render"
	"github.com/planet/planet/terrain"
)

// Allowed are the seams that a mesh may have.
type Allowed struct{ Skirts, TJunctions bool }

// Conformance returns each breach that it finds, and an error if the method cannot be opened or panics.
func Conformance(renderer *render.Renderer, r gpu.Registration, allowed Allowed) ([]Finding, error) {
	return run(renderer, r, allowed, func(e *tester) {
		e.stills()
		e.budget()
		e.flying()
	})
}

// Quick is a quick part of [Conformance], which shows whether a method works on a driver: from 2 m up, it must draw the
// triangles that it captures, with no cracks. Unless it is adaptive, the view is from orbit and the promise is waived.
// It returns the first breach. A pinhole at a T-junction is no fault of the driver's, and passes.
func Quick(renderer *render.Renderer, r gpu.Registration, adaptive bool) error {
	findings, err := run(renderer, r, Allowed{TJunctions: true}, func(e *tester) {
		if adaptive {
			trial{e, "settled", len(e.descent) - 1, target}.still()
		} else {
			trial{e, "settled", 0, lod.Target{Error: float64(size.X)}}.still()
		}
	})
	if len(findings) > 0 {
		return findings[0].Err
	}
	return err
}

var (
	size   = image.Pt(192, 108)
	target = lod.Target{Error: 2}
)

// A tester has a method open, and flies it down a descent.
type tester struct {
	Allowed
	renderer *render.Renderer
	ground   *terrain.Terrain
	method   gpu.Method
	base     int
	descent  flight.Flight
	findings []Finding
}

func run(renderer *render.Renderer, r gpu.Registration, allowed Allowed, checks func(*tester)) ([]Finding, error) {
	if err := r.Check(); err != nil {
		return nil, err
	}
	scene := renderer.Scene()
	e := &tester{Allowed: allowed, renderer: renderer, ground: scene.Terrain, base: r.BaseTriangles}
	err := experiment.Recovering(scene.Context, func() (err error) {
		if e.method, err = r.Open(scene, gpu.Options{Level: 4}); err != nil {
			return err
		}
		defer e.method.Release()
		e.descent = flight.New(e.ground, flight.Descent)
		checks(e)
		return nil
	})
	return e.findings, err
}

func (e *tester) stills() {
	last, whole := len(e.descent)-1, target
	whole.NoCull = true
	for _, frame := range []int{0, last * 4 / 9, last * 2 / 3, last} {
		trial{e, "settled", frame, target}.still()
		trial{e, "settled with NoCull", frame, whole}.still()
	}
}

func (t trial) settle() (stats lod.Stats, ok bool) {
	stats, err := gpu.Settle(t.method, t.view(), t.target)
	return stats, !t.failed(err)
}

func (t trial) update() (ok bool) {
	_, err := t.method.Update(t.view(), t.target)
	return !t.failed(err)
}

func (t trial) still() {
	if _, ok := t.settle(); !ok {
		return
	}
	before, fit := t.inspect()
	if !fit || !t.update() {
		return
	}
	after, err := t.method.Capture()
	if t.failed(err) {
		return
	}
	if pop := t.picture(after).Pop(t.ground, before); pop > 0 {
		t.report(Restless, "it reports that it is settled, but another update moves the surface by %.2g px", pop)
	}
}

func (e *tester) budget() {
	tight := lod.Target{Error: 0.1, Budget: max(3000, e.base), NoCull: true}
	t := trial{e, fmt.Sprint("with a budget of ", tight.Budget), len(e.descent) - 1, tight}
	stats, ok := t.settle()
	if !ok {
		return
	}
	faces, err := e.method.Capture()
	if t.failed(err) {
		return
	}
	if len(faces) > tight.Budget {
		t.report(OverBudget, "it draws %d triangles", len(faces))
	} else if !stats.OverBudget && !t.keepsPromise(faces) { // on a smooth world, the budget may be enough
		t.report(Unreported, "it does not report OverBudget")
	}
	t.checkClosed(faces)
}

func (t trial) keepsPromise(faces []lod.Face) bool {
	return meter.Read(t.picture(faces).Errors(t.ground)).Keeps(t.target.Error)
}

// flying jumps from orbit into the descent, and follows it up to the first frame with a breach.
func (e *tester) flying() {
	known := len(e.findings)
	trial{e, "before a jump", 0, target}.settle()
	for i := 0; i < lod.SettleFrames+10 && len(e.findings) == known; i++ {
		t := trial{e, fmt.Sprintf("in flight, %d frames after a jump", i), len(e.descent)*3/5 + i, target}
		if t.update() && i >= lod.SettleFrames && i%3 == 0 {
			t.inspect()
		}
	}
}
