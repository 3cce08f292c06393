//go:build !nowindow

package viewer

import (
	"fmt"
	"image"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/viewer/errorview"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/render"
	"github.com/planet/planet/world"
)

// A display is a world on the GPU, with the methods that draw it.
type display struct {
	renderer *render.Renderer
	errors   *errorview.Renderer // nil until errors are first shown
	panes    []pane              // one, or two for a split screen
	layout   layout              // of a split screen
	first    int                 // in a split screen, the index of the method on the left
	frozen   *lod.View           // if set, the meshes stay as they were for this view
	altitude float64             // at the last update
}

// A pane is a method, with its part of the window.
type pane struct {
	gpu.Method
	name  string
	stats lod.Stats
	gauge *errorview.Gauge
}

func (s *display) open(context *gpu.Context, w *world.World, method gpu.Registration, options gpu.Options) (err error) {
	if s.renderer, err = render.New(context, w); err == nil {
		if err = s.add(method, options); err != nil {
			s.renderer.Release()
		}
	}
	return err
}

func (s *display) add(method gpu.Registration, options gpu.Options) error {
	opened, err := method.Open(s.renderer.Scene(), options)
	if err == nil {
		s.panes = append(s.panes, pane{Method: opened, name: method.Name, gauge: errorview.NewGauge()})
		s.frozen = nil
	}
	return err
}

func (s *display) remove(index int) {
	s.panes[index].Release()
	s.panes[index].gauge.Release()
	s.panes = append(s.panes[:index], s.panes[index+1:]...)
}

// Release frees the display.
func (s *display) Release() {
	for len(s.panes) > 0 {
		s.remove(0)
	}
	if s.errors != nil {
		s.errors.Release()
	}
	s.renderer.Release()
}

// addNext adds the method that is some steps on from the current one, passing over those that this driver lacks.
func (v *viewer) addNext(step int) (err error) {
	for range v.Methods {
		v.Method = (v.Method + step + len(v.Methods)) % len(v.Methods)
		if err = v.display.add(v.Methods[v.Method], v.MethodOptions); err == nil {
			v.say("%s: %s", v.Methods[v.Method].Name, v.Methods[v.Method].Summary)
			break
		}
		v.complain(err)
	}
	v.pacer.rest()
	return err
}

// switchMethod replaces the method, or that on the right of a split screen.
func (v *viewer) switchMethod(step int) error {
	err := v.addNext(step)
	if err == nil {
		v.display.remove(len(v.display.panes) - 2)
	}
	return err
}

func (v *viewer) toggleFreeze() error {
	if v.display.frozen != nil {
		v.display.frozen = nil
		return nil
	}
	v.display.frozen = new(v.Frame.View)
	v.say("The mesh is frozen. Fly out to see it, and the frustum that it was made for.")
	return nil
}

// draw updates the meshes, and shows the frame and the overlay.
func (v *viewer) draw(seconds float64) error {
	size := v.window.pixels()
	v.Frame.Quality, v.Frame.Size = v.pacer.choose(v.display.picture(0, size).Size())
	v.Frame.Adapt = max(seconds, 1e-3)
	target := v.Target
	// After a plunge, a mesh that lags could lie above the eye.
	if altitude := v.pilot.Altitude(); altitude < v.display.altitude/4 {
		target.Time = 0
	}
	v.display.altitude = v.pilot.Altitude()

	v.meter.begin()
	v.pacer.observe(v.meter.latest() * time.Duration(v.display.pictures()) / time.Duration(len(v.display.panes)))
	v.display.renderer.OnPass = v.meter.mark
	for i := range v.display.panes {
		if err := v.drawPane(i, target, size); err != nil {
			return err
		}
	}
	if err := v.paintOverlay(); err != nil {
		return err
	}
	v.window.SwapBuffers()
	v.meter.mark("")
	v.window.SetTitle(fmt.Sprintf("planet | seed %s | %s | %s | altitude %.1f m | error %.3g px | %dx%d",
		v.World.Spec.Seed, v.Methods[v.Method].Name, v.Frame.Show, v.pilot.Altitude(), v.Target.Error, size.X, size.Y))
	return nil
}

// drawPane updates one method's mesh, and shows it in its part of a window.
func (v *viewer) drawPane(index int, target lod.Target, window image.Point) (err error) {
	p := &v.display.panes[index]
	if v.meter.mark("update"); v.display.frozen == nil {
		if p.stats, err = p.Update(v.Frame.View, target); err != nil {
			return err
		}
	}
	var drawn interface{ Present(to image.Rectangle) }
	if v.Frame.Show == ShowError {
		err = v.drawErrors(p)
		drawn = v.display.errors
	} else {
		err = v.display.renderer.Draw(p, v.Frame)
		drawn = v.display.renderer
	}
	if err != nil {
		return err
	}
	v.meter.beginShowing()
	left := int32(index * window.X / len(v.display.panes))
	gl.Enable(gl.SCISSOR_TEST)
	gl.Scissor(left, 0, int32(window.X)-left, int32(window.Y))
	drawn.Present(v.display.picture(index, window))
	gl.Disable(gl.SCISSOR_TEST)
	return nil
}
