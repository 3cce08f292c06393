package render

import (
	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/sites"
)

// plantsBlock is the block of reach.glsl.
type plantsBlock struct {
	sunAxes                                                     [3][4]float32
	cascades                                                    [cascades][4]float32
	treeReach, nearest, meshRange, wind, texelAngle, shadowSide float32
	clearingCount                                               int32
	_                                                           float32
	clearings                                                   [maxClearings][4]float32
}

// plants hold what stands on the ground around the eye, loose rocks included.
type plants struct {
	block   *gpu.Block[plantsBlock]
	windows siteWindows
	shadows plantShadows

	// These are made when a plant is first near.
	models *modelSet
	lists  *drawLists
}

// Release frees what does not belong to the renderer's resources.
func (p *plants) Release() {
	p.windows.Release()
	p.shadows.Release()
}

// A plantRanges says how far from the eye things are drawn, in metres.
type plantRanges struct {
	trees   float64
	nearest float64 // no ground counts as nearer
	mesh    float64 // for each metre of a plant's size
}

// reach returns the range within which a stratum stands.
func (r plantRanges) reach(s sites.Stratum) float64 {
	return r.trees / [sites.Strata]float64{1, 4, 16, 26}[s]
}

// largest returns about the metres across the largest of a stratum's models.
func largest(s sites.Stratum) float64 { return [sites.Strata]float64{24, 2.5, 0.7, 0.8}[s] }

func (r *Renderer) plantRanges(f *Frame) plantRanges {
	const widest = sites.MaxSide/2 - 2*siteBand // cells from the eye
	// A narrow view would otherwise need sites far around, and see few of them.
	focal, e := min(f.Focal(), 1.5*float64(f.Size.Y)), r.programs.effort
	return plantRanges{
		trees:   min(sites.Trees.Cell()*min(focal/e.sitePixels, widest), 0.3*r.world.Terrain.Radius()),
		nearest: r.altitude(f) / 2, mesh: focal / e.meshPixels,
	}
}

func (r *Renderer) hasPlants(f *Frame) bool {
	return r.world.Spec.Plants.Enabled && !f.NoPlants && !r.underWater(f)
}

// strata returns those that the world has.
func (r *Renderer) strata() (all []sites.Stratum) {
	spec := &r.world.Spec
	forest, sward := spec.Materials.Forest.Cover, spec.Materials.Grass.Cover+spec.Materials.Tundra.Cover
	for s, amount := range [sites.Strata]float64{
		sites.Trees: forest * spec.Plants.Trees, sites.Shrubs: forest*spec.Plants.Shrubs + looseRocks(spec),
		sites.Stones: looseRocks(spec), sites.Herbs: (forest + sward) * spec.Plants.Grass,
	} {
		if amount > 0 {
			all = append(all, sites.Stratum(s))
		}
	}
	return all
}

// drawPlants places those near the eye, finds their shadows, and draws their surfaces in front of the terrain. It
// returns nil if there are none.
func (r *Renderer) drawPlants(f *Frame) *plantTargets {
	if !r.hasPlants(f) {
		return nil
	}
	r.pass("plants")
	p, ranges := &r.plants, r.plantRanges(f)
	if p.block == nil {
		p.block = gpu.Keep(&r.resources, gpu.NewBlock[plantsBlock](r.scene.Context, "Plants"))
	}
	block := plantsBlock{
		treeReach: float32(ranges.trees), nearest: float32(ranges.nearest), meshRange: float32(ranges.mesh),
		texelAngle: float32(float64(r.programs.effort.plantScale()) / f.Focal()),
	}
	if spec := r.world.Spec.Air; spec.Gas+spec.Dust > 0 {
		block.wind = float32(r.world.Spec.Plants.Wind)
	}
	r.formations.listClearings(ranges.trees, &block)
	views := r.aimCascades(f, ranges, &block)
	p.block.Set(&block)
	windows := r.placePlants(f, ranges)
	if len(windows) > 0 && p.models == nil {
		p.models = r.newModelSet()
		p.lists = newDrawLists(&r.resources, p.models)
	}
	r.castShadows(views, windows)
	if len(windows) == 0 {
		return nil
	}

	t := r.targets.plants(r.programs.effort.plantScale())
	r.targets.geometry.CopyDepths(t.drawn)
	gl.ClearColor(1, 1, 1, 1) // which is no model
	gl.Clear(gl.COLOR_BUFFER_BIT)
	whereDepth(gl.GREATER, true, func() {
		// The nearest go first, and hide much of the rest.
		for _, w := range windows {
			metres := ranges.reach(w.stratum)
			if w.stratum != sites.Herbs {
				metres = min(ranges.mesh*largest(w.stratum), metres)
			}
			r.drawMeshes(w, metres)
		}
		for _, w := range windows {
			r.drawImpostors(w, ranges.reach(w.stratum))
		}
	})
	gl.UseProgram(0) // Mesa would keep the next program in the place of the geometry stage
	return t
}

// plantFrameBlock returns the block for passes that use the coarser air in front of plants.
func (r *Renderer) plantFrameBlock(f *Frame) *frameBlock {
	coarse := r.frameBlock(f)
	coarse.aerialScale *= plantAerial
	return coarse
}

// shadePlants lights their texels.
func (r *Renderer) shadePlants(f *Frame, t *plantTargets) {
	r.pass("plants")
	withSurfaces := func(p *gpu.Program) {
		p.SetTexture("drawnDepths", t.drawnDepths)
		p.SetTexture("tints", t.tints)
		p.SetTexture("forms", t.forms)
	}
	whereDepth(gl.ALWAYS, true, func() { r.programs.run(t.lit, "plants/mask.frag", plain, withSurfaces) })
	gl.ClearColor(0, 0, 0, 0)
	gl.Clear(gl.COLOR_BUFFER_BIT)

	r.frame.Set(r.plantFrameBlock(f))
	r.drawAerial(f, t)
	notSky.only(func() {
		r.programs.run(t.lit, "plants/shade.frag", plain, func(p *gpu.Program) {
			withSurfaces(p)
			r.air.bind(p)
			t.aerial.bind(p)
			p.SetTexture("horizons", r.cache.horizons)
			p.SetTexture("plantShadows", r.plants.shadows.Texture)
			p.SetTexture("sunShares", r.targets.sunShares.Texture)
		})
	})
	r.frame.Set(r.frameBlock(f))
}
