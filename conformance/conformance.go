// Package conformance checks that a method of level of detail keeps the contract that the viewer and the benchmark
// rely on. It needs an OpenGL driver, but no display. In the method's own package, write:
//
//	func TestConformance(t *testing.T) {
//		if err := conformance.Check(registration); err != nil {
//			t.Error(err)
//		}
//	}
//
// A method with skirts or T-junctions calls [Run] instead.
package conformance

import (
	"errors"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/experiment/selftest"
	"github.com/planet/planet/render"
	"github.com/planet/planet/world"
)

// Options say where a method is tried, and what seams its mesh may have. Gaps are found whatever they allow.
type Options struct {
	// World is the one to try it on, or nil for the preset earth.
	World *world.World
	// Skirts lets an edge be open if it lies on or under the ground beyond it, as the hem of a skirt does. Skirts face
	// away from their chunks, and count toward a budget.
	Skirts bool
	// TJunctions lets an edge be open if it lies on the ground beyond it. It also pardons the pinholes that rounding
	// leaves there: crack pixels within a sixteenth of a pixel of such an edge.
	TJunctions bool
}

// Check is [Run] with no options. It returns an error with a line for each breach that it finds.
func Check(r gpu.Registration) error {
	findings, err := Run(r, Options{})
	var all []error
	for _, f := range findings {
		all = append(all, f.Err)
	}
	return errors.Join(append(all, err)...)
}

// Run tries a method, and returns each breach that it finds. An error means that it could not finish: there is no
// driver, or the method cannot be opened, or it panicked. The findings are then those up to that point.
//
// From orbit down to 2 m, each settled mesh must be closed under NoCull, and in any case show no cracks, keep the
// promise of [lod.Target], be what Draw draws, and stay as it is while the camera does. The promise must also hold in
// flight, and [lod.SettleFrames] after a jump. A budget must be kept, with a whole mesh, and reported. Popping is
// allowed: the benchmark measures it.
func Run(r gpu.Registration, options Options) (findings []Finding, err error) {
	w, err := options.world()
	if err != nil {
		return nil, err
	}
	context, err := gpu.Headless()
	if err != nil {
		return nil, err
	}
	defer context.Release()
	renderer, err := render.New(context, w)
	if err != nil {
		return nil, err
	}
	defer renderer.Release()
	allowed := selftest.Allowed{Skirts: options.Skirts, TJunctions: options.TJunctions}
	found, err := selftest.Conformance(renderer, r, allowed)
	for _, f := range found {
		findings = append(findings, Finding{Breach(f.Breach), f.View, f.Target, f.Err})
	}
	return findings, err
}

func (o Options) world() (*world.World, error) {
	if o.World != nil {
		return o.World, nil
	}
	spec, err := world.Preset("earth")
	if err != nil {
		return nil, err
	}
	return world.Build(spec)
}
