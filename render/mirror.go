package render

import (
	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/gpu"
)

// mirrors reports whether water mirrors land and clouds in a frame, besides the sky.
func (r *Renderer) mirrors(f *Frame) bool {
	const highest = 1.5 // scale heights of the air; the counterpart is aloof in sea.glsl
	return f.lit() && r.world.Terrain.HasSea() && !r.programs.effort.lowQuality &&
		f.Height < highest*float64(airOf(r.world).gasHeight)
}

// fillAppearances finds how the land looks on those parts of a level of the terrain cache that are new.
func (r *Renderer) fillAppearances(level int) {
	c, held := &r.cache, &r.cache.levels[level]
	bands := newBands(held.mirrored, held.window, cacheBand)
	if held.mirrored = held.window; len(bands) == 0 {
		return
	}
	c.appearances.buffer.BindLayer(level)
	r.programs.runIn(c.appearances.buffer, bands, "fields/appearance.frag", plain, func(p *gpu.Program) {
		c.fields.bind(p)
		p.SetTexture("patchLayers", c.patches.Texture)
		p.SetInt("level", level)
	})
}

// addReflections mends the radiance of water, for what it mirrors in place of the sky.
func (r *Renderer) addReflections() {
	v := plain
	if r.cloudSpec.Cover > 0 {
		v = "CLOUDS"
	}
	gl.Enable(gl.BLEND)
	gl.BlendFunc(gl.ONE, gl.ONE)
	r.programs.run(r.targets.lit, "sea/mirror.frag", v, func(p *gpu.Program) {
		r.air.bindSky(p)
		p.SetTexture("mirrors", r.targets.mirrors)
		p.SetTexture("horizons", r.cache.horizons)
		p.SetTexture("cachedShapes", r.cache.fields.shapes)
		p.SetTexture("appearances", r.cache.appearances.Texture)
		if r.clouds != nil {
			r.clouds.bind(p)
		}
	})
	gl.Disable(gl.BLEND)
}
