// Package errorview shows a mesh's error in every frame. It is the meter's measure, taken on the GPU from the depth
// that a method draws, so that nothing is captured and no frame waits. Unlike the meter it does not look for cracks.
package errorview

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/meter"
)

// A Renderer draws maps of error.
type Renderer struct {
	scene                 *gpu.Scene
	measure, tint, gather *gpu.Program
	ramp                  *gpu.Texture
	noVertices            *gpu.VertexArray
	resources             gpu.Resources
	targets               targets
}

// New returns a renderer for the methods of a scene. It compiles the terrain, which may take seconds.
func New(scene *gpu.Scene) (*Renderer, error) {
	r := &Renderer{scene: scene}
	for program, stages := range map[**gpu.Program]gpu.Stages{
		&r.measure: {Files: []string{"screen.vert", "measure.frag"}},
		&r.tint:    {Files: []string{"screen.vert", "tint.frag"}},
		&r.gather:  {Files: []string{"gather.vert"}, Feedback: []string{"error"}},
	} {
		stages.Library = shaderLibrary
		built, err := scene.NewProgram(stages)
		if err != nil {
			r.Release()
			return nil, err
		}
		*program = gpu.Keep(&r.resources, built)
	}
	r.ramp, r.noVertices = gpu.Keep(&r.resources, newRamp()), gpu.Keep(&r.resources, gpu.NewVertexArray(0, 0))
	return r, nil
}

// Release frees the renderer, but not its scene.
func (r *Renderer) Release() {
	r.targets.Release()
	r.resources.Release()
}

// Worst is the multiple of the target beyond which all errors have one colour.
const Worst = 4

// shades is the number of colours for each multiple of the target.
const shades = 64

// newRamp returns the colours of [meter.ErrorColor], from no error to one just beyond the worst.
func newRamp() *gpu.Texture {
	colours := image.NewNRGBA(image.Rect(0, 0, Worst*shades+2, 1))
	for x := range colours.Rect.Dx() {
		colours.SetNRGBA(x, 0, meter.ErrorColor(float64(x)/shades))
	}
	ramp := gpu.NewTexture(gpu.RGBA8, colours.Rect.Size())
	gpu.WriteTexels(ramp, colours.Pix)
	return ramp
}

// Draw maps the errors of the mesh that a method has now, against a target in pixels. It does not wait for the GPU.
func (r *Renderer) Draw(method gpu.Method, view lod.View, target float64) error {
	t := &r.targets
	t.fit(view.Size)
	r.scene.SetView(view, image.Rectangle{Max: view.Size})
	t.drawDepths(method)

	t.measured.Bind()
	gl.ClearBufferfv(gl.COLOR, 0, &[]float32{meter.Unmeasured, 0, 0, 0}[0])
	r.measure.Use()
	r.measure.SetTexture("depths", t.depths)
	r.measure.SetBool("hasSea", r.scene.Terrain.HasSea())
	r.scene.Fill()

	t.tinted.Bind()
	r.tint.Use()
	r.tint.SetTexture("depths", t.depths)
	r.tint.SetTexture("errors", t.errors)
	r.tint.SetTexture("ramp", r.ramp)
	r.tint.SetFloat("target", target)
	r.scene.Fill()
	return r.scene.Err()
}

// Present stretches the last map over a part of the window, whose origin is at the bottom left.
func (r *Renderer) Present(to image.Rectangle) { r.targets.tinted.Present(to) }
