package render

import "github.com/planet/planet/gpu"

// distant reports whether the eye is so far out that float32 has steps of ten metres or more along its rays.
func (r *Renderer) distant(f *Frame) bool { return f.Height > max(1e8, 3*r.world.Terrain.Radius()) }

// drawAerial finds the aerial perspective: the air, clouds and water between the eye and each surface, which
// is that of the ground or else of some plants.
func (r *Renderer) drawAerial(f *Frame, plants *plantTargets) {
	v := plain
	if r.cloudSpec.Cover > 0 {
		if v = "CLOUDS"; r.clouds == nil {
			r.clouds = r.newClouds()
		}
		if f.Time != 0 && !r.clouds.seasonal {
			r.addSeason(r.clouds)
		}
		r.clouds.block.Set(r.cloudBlock(f))
	}
	fragment := "air/aerial.frag"
	if r.distant(f) {
		fragment = "air/distant.frag"
	}
	target, plantDepths := &r.targets.aerial, r.targets.depths
	if plants != nil {
		target, plantDepths = &plants.aerial, plants.depths
	}
	buffer := target.buffer
	if r.recordsClouds(f) {
		buffer = r.targets.withOpacity(target)
	}
	r.programs.run(buffer, fragment, v, func(p *gpu.Program) {
		r.withDepths(p)
		p.SetBool("toPlants", plants != nil)
		p.SetTexture("plantDepths", plantDepths)
		r.air.bind(p)
		p.SetTexture("horizons", r.cache.horizons)
		if r.clouds != nil {
			r.clouds.bind(p)
		}
	})
}

// aerialScale is finer from space, where clouds are small and cheap, and in pictures that are coarse already.
func (r *Renderer) aerialScale(f *Frame) int {
	scale := efforts[f.Quality].aerialScale
	if f.Height > r.world.Terrain.Radius()/30 {
		return (scale + 1) / 3
	}
	return min(scale, 2+f.Size.Y/200)
}
