package render

import (
	"github.com/planet/planet/gpu"
)

// layerTargets hold what layers.glsl writes.
type layerTargets struct {
	geometry, labels, clouds, heights *gpu.Texture
	buffer                            *gpu.Framebuffer
}

func (t *targets) layers() *layerTargets {
	if t.ofLayers == nil {
		l := &layerTargets{
			geometry: t.whole(gpu.RGBA32F), labels: t.whole(gpu.R8), clouds: t.whole(gpu.R32F),
			heights: t.whole(gpu.R32F),
		}
		l.buffer = t.buffer(l.geometry, l.labels, l.clouds, l.heights, t.kinds)
		t.ofLayers = l
	}
	return t.ofLayers
}

// withOpacity returns the target's buffer with one more output, for the opacity of clouds.
func (t *targets) withOpacity(a *aerialTarget) *gpu.Framebuffer {
	if a.opacity == nil {
		a.opacity = t.texture(gpu.R32F, a.light.Size())
		a.withOpacity = t.buffer(a.light, a.through, a.opacity)
	}
	return a.withOpacity
}

// bindOpacity is like bind, for layers.glsl. If no opacity was recorded, what that reads is of no use.
func (a aerialTarget) bindOpacity(p *gpu.Program) {
	if a.bind(p); a.opacity != nil {
		p.SetTexture("aerialLight", a.opacity)
	}
}

// recordsClouds reports whether a frame has a layer of clouds that may be other than 0.
func (r *Renderer) recordsClouds(f *Frame) bool {
	return f.layers&CloudLayer != 0 && r.cloudSpec.Cover > 0 && !r.underWater(f)
}

// recordLayers reads the surfaces of a frame that has been lit, from the very buffers that it was shaded from.
func (r *Renderer) recordLayers(f *Frame, plants *plantTargets) {
	r.pass("layers")
	t := &r.targets
	target := t.layers().buffer
	source, fields := r.pixelSource(f)
	if f.layers&LabelLayer != 0 {
		source += " LABELS"
	}
	recordGround := func(wet bool) {
		r.programs.run(target, "layers/ground.frag", source, func(p *gpu.Program) {
			r.withDepths(p)
			t.aerial.bindOpacity(p)
			r.withGround(p, fields)
			p.SetBool("wet", wet)
		})
	}
	dryPixels.only(func() { recordGround(false) })
	wetPixels.only(func() { recordGround(!r.underWater(f)) })
	if outline := r.formations.outline; !outline.Empty() {
		formationPixels.only(func() {
			recordGround(false)
			r.programs.runIn(target, only(outline), "layers/formations.frag", plain, func(p *gpu.Program) {
				r.withOutcrops(p)
				t.aerial.bindOpacity(p)
			})
		})
	}
	skyPixels.only(func() { r.programs.run(target, "layers/sky.frag", plain, t.aerial.bindOpacity) })
	if plants == nil {
		return
	}
	r.frame.Set(r.plantFrameBlock(f))
	plantPixels.only(func() {
		r.programs.run(target, "layers/plants.frag", plain, func(p *gpu.Program) {
			r.withDepths(p)
			plants.aerial.bindOpacity(p)
			p.SetTexture("plantDepths", plants.depths)
			p.SetTexture("forms", plants.forms)
		})
	})
	r.frame.Set(r.frameBlock(f))
}
