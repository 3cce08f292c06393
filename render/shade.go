package render

import "github.com/planet/planet/gpu"

// light shades land, sea and sky into the buffer of radiance.
func (r *Renderer) light(f *Frame) {
	r.pass("air")
	if r.air == nil {
		r.air = r.newAir()
	}
	r.drawSkyView()
	r.drawAerial(f)

	r.pass("shade")
	t := &r.targets
	withAir := func(p *gpu.Program) {
		r.withDepths(p)
		r.air.bindSky(p)
		p.SetTexture("aerialLight", t.aerialLight)
		p.SetTexture("aerialThrough", t.aerialThrough)
	}
	source, fields := r.pixelSource(f)
	shadeGround := func(v variant) {
		r.programs.run(t.lit, "ground/ground.frag", source+" "+v, func(p *gpu.Program) {
			withAir(p)
			fields.bind(p)
			p.SetTexture("cachedShapes", r.cache.fields.shapes)
			p.SetTexture("horizons", r.cache.horizons)
			p.SetTexture("grainVolume", r.surface.grain)
			p.SetTexture("cellVolume", r.surface.cells)
		})
	}
	switch {
	case !r.world.Terrain.HasSea():
		groundPixels.only(func() { shadeGround("DRY") })
	case f.Height < 0:
		groundPixels.only(func() { shadeGround("UNDER_SEA") })
	default:
		dryPixels.only(func() { shadeGround("DRY") })
		wetPixels.only(func() { shadeGround(plain) })
	}
	skyPixels.only(func() { r.programs.run(t.lit, "air/sky.frag", plain, withAir) })
}
