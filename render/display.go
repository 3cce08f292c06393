package render

import (
	"math"

	"github.com/planet/planet/gpu"
)

// exposure is the adapted exposure: two texels that take turns as the old value and the new.
type exposure struct {
	old, current table
	started      bool
}

// display turns radiance into the picture.
func (r *Renderer) display(f *Frame) {
	r.pass("display")
	if r.exposure == nil {
		r.exposure = &exposure{old: r.newTable(gpu.RGBA32F, 1, 1), current: r.newTable(gpu.RGBA32F, 1, 1)}
		gpu.WriteTexels(r.exposure.current.Texture, make([]float32, 4))
	}
	t, e := &r.targets, r.exposure
	if f.Adapt > 0 {
		r.adapt(f.Adapt)
	}
	toned := t.toned
	if r.programs.effort.lowQuality {
		toned = t.output
	}
	r.programs.run(toned, "display/tone.frag", plain, func(p *gpu.Program) {
		p.SetTexture("radiance", t.radiance)
		p.SetTexture("adapted", e.current.Texture)
		p.SetFloat("adaptedShare", float64(gpu.Bool(f.Adapt > 0)))
		p.SetFloat("stops", f.Exposure)
	})
	if toned != t.output {
		r.programs.run(t.output, "display/antialias.frag", plain, func(p *gpu.Program) {
			p.SetTexture("picture", t.aliased)
		})
	}
}

func (r *Renderer) adapt(seconds float64) {
	const lag = 0.8 // seconds in which the exposure goes 63% of the way
	e := r.exposure
	if !e.started {
		e.started, seconds = true, math.Inf(1)
	}
	e.old, e.current = e.current, e.old
	r.programs.run(e.current.buffer, "display/exposure.frag", plain, func(p *gpu.Program) {
		p.SetTexture("radiance", r.targets.radiance)
		p.SetTexture("previous", e.old.Texture)
		p.SetFloat("adaptation", 1-math.Exp(-seconds/lag))
	})
}
