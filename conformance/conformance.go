// Package conformance checks that a method of level of detail keeps the contract that the viewer and the benchmark
// rely on. It needs an OpenGL driver, but no display. In the method's own package, write:
//
//	func TestConformance(t *testing.T) {
//		if err := conformance.Check(registration); err != nil {
//			t.Error(err)
//		}
//	}
package conformance

import (
	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/experiment/selftest"
	"github.com/planet/planet/render"
	"github.com/planet/planet/world"
)

// Check tries a method on the preset earth, and returns an error with a line for each breach that it finds.
//
// From orbit down to 2 m, each settled mesh must be closed under NoCull, and in any case show no cracks, keep the
// promise of [lod.Target], be what Draw draws, and stay as it is while the camera does. The promise must also hold in
// flight, and [lod.SettleFrames] after a jump. A budget must be kept, with a whole mesh, and reported. Popping is
// allowed: the benchmark measures it.
func Check(r gpu.Registration) error {
	spec, err := world.Preset("earth")
	if err != nil {
		return err
	}
	w, err := world.Build(spec)
	if err != nil {
		return err
	}
	context, err := gpu.Headless()
	if err != nil {
		return err
	}
	defer context.Release()
	renderer, err := render.New(context, w)
	if err != nil {
		return err
	}
	defer renderer.Release()
	return selftest.Conformance(renderer, r)
}
