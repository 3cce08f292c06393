package render

import (
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/portable"
)

// light shades land, sea, sky and any plants into the buffer of radiance.
func (r *Renderer) light(f *Frame, plants *plantTargets) {
	r.pass("air")
	if r.air == nil {
		r.air = r.newAir()
	}
	r.drawSkyView()
	r.drawAerial(f, nil)
	if plants != nil {
		r.shadePlants(f, plants)
	}

	r.pass("shade")
	t := &r.targets
	withAir := func(p *gpu.Program) {
		r.withDepths(p)
		r.air.bindSky(p)
		t.aerial.bind(p)
	}
	source, fields := r.pixelSource(f)
	r.sortPixels(f, plants)
	if r.hasPlants(f) { // even where none is near, so that coming down to them compiles nothing large
		source += " PLANTS"
	}
	withLight := func(p *gpu.Program) {
		withAir(p)
		r.withGround(p, fields)
		p.SetTexture("horizons", r.cache.horizons)
		p.SetTexture("sunShares", t.sunShares.Texture)
		if r.hasPlants(f) {
			p.SetTexture("plantShadows", r.plants.shadows.Texture)
		}
	}
	shadeGround := func(target *gpu.Framebuffer, v variant) {
		r.programs.run(target, "ground/ground.frag", source+" "+v, withLight)
	}
	formationPixels.only(func() {
		v := source + " DRY FORMATION"
		r.programs.runIn(t.lit, only(r.formations.outline), "ground/ground.frag", v, func(p *gpu.Program) {
			withLight(p)
			t.outcrops().bind(p)
			p.SetFloat("lamp", float64(gpu.Bool(f.Lamp)))
		})
	})
	switch {
	case !r.world.Terrain.HasSea():
		groundPixels.only(func() { shadeGround(t.lit, "DRY") })
	case r.underWater(f):
		groundPixels.only(func() { shadeGround(t.lit, "UNDER_WATER") })
	default:
		dryPixels.only(func() { shadeGround(t.lit, "DRY") })
		wetPixels.only(func() {
			if !r.mirrors(f) {
				shadeGround(t.lit, plain)
				return
			}
			shadeGround(t.withMirrors(), plain)
			r.addReflections()
		})
	}
	share := r.limbShare(f)
	withLimb := func(p *gpu.Program) {
		withAir(p)
		p.SetFloat("limbShare", share)
	}
	skyPixels.only(func() { r.programs.run(t.lit, "air/sky.frag", plain, withLimb) })
	if share > 0 {
		gl.Enable(gl.BLEND)
		gl.BlendFuncSeparate(gl.ONE, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE)
		r.programs.run(t.lit, "air/limb.frag", plain, withLimb)
		gl.Disable(gl.BLEND)
	}
}

// withGround binds what land.glsl finds a pixel's materials from.
func (r *Renderer) withGround(p *gpu.Program, source *fields) {
	source.bind(p)
	p.SetTexture("cachedShapes", r.cache.fields.shapes)
	p.SetTexture("patchLayers", r.cache.patches.Texture)
	p.SetTexture("grainVolume", r.surface.grain)
	p.SetTexture("cellVolume", r.surface.cells)
}

// sortPixels tells the kinds of pixel apart, and copies in the light of any plants.
func (r *Renderer) sortPixels(f *Frame, plants *plantTargets) {
	v, fields := r.pixelSource(f)
	if v += " FIELDS"; !r.world.Terrain.HasRivers() {
		v = plain
	}
	target := r.targets.sorted
	if plants != nil {
		v, target = v+" PLANTS", r.targets.lit
	}
	outcrops := !r.formations.outline.Empty()
	if outcrops {
		v += " FORMATIONS"
	}
	whereDepth(gl.ALWAYS, true, func() {
		r.programs.run(target, "frame/sort.frag", v, func(p *gpu.Program) {
			r.withDepths(p)
			fields.bind(p)
			if plants != nil {
				p.SetTexture("plantLight", plants.light)
			}
			if outcrops {
				r.targets.outcrops().bind(p)
			}
		})
	})
}

// limbShare returns how much of the rim of air limb.frag draws: all of it while that is a few pixels thick.
func (r *Renderer) limbShare(f *Frame) float64 {
	const thin, thick = 10, 20 // pixels, of which the lowest fifth is bright
	spec, thickness := r.world.Spec.Air, float64(airOf(r.world).thickness)
	if f.Height < 2*thickness || spec.Gas+spec.Dust == 0 {
		return 0
	}
	pixels := f.Focal() * thickness / math.Sqrt(f.Height*(2*r.world.Terrain.Radius()+f.Height))
	return portable.Smoothstep((thick - pixels) / (thick - thin))
}
