package render

import (
	"image"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/formation"
)

var (
	outcropPipeline = pipeline{files: "formations/mesh.vert formations/mesh.frag", depthTested: true}
	shadowPipeline  = pipeline{files: "formations/mesh.vert formations/caster.frag"}
)

// formationBlock is the block of formation.glsl.
type formationBlock struct {
	axes, toShadow [3][4]float32
	origin         [3]float32
	cell           float32
	shadowCentre   [3]float32
	shadowDepth    float32
	shadowLength   float32
	_              [3]float32
}

// formations hold the arches, caves and the like around the eye.
type formations struct {
	atlas *formation.Atlas

	// These are made when one is first in sight.
	mesher *mesher
	block  *gpu.Block[formationBlock]
	meshes map[meshKey]*formationMesh
	draws  int // frames or tiles so far that had any in sight

	// Of the frame being drawn.
	near    []sighting
	outline image.Rectangle // holds all their pixels
}

type meshKey struct {
	place icosphere.Point
	level int
}

// A formationMesh is one level of a formation, with its shadow map.
type formationMesh struct {
	owner
	vertices *feedbackList[outcropVertex]
	shadow   table
	sun      mgl64.Vec3 // that the map was drawn for
	used     int        // the last of formations.draws
}

// Release frees the meshes.
func (fs *formations) Release() {
	for _, m := range fs.meshes {
		m.Release()
	}
	clear(fs.meshes)
}

// evict frees the meshes that have gone unused for longest, until the rest fit their budget.
func (fs *formations) evict() {
	const budget = 128 << 20 // bytes
	bytes := 0
	for _, key := range slices.SortedFunc(maps.Keys(fs.meshes), func(a, b meshKey) int {
		return fs.meshes[b].used - fs.meshes[a].used
	}) {
		m := fs.meshes[key]
		bytes += m.vertices.Bytes() + 4*shadowSide(key.level)*shadowSide(key.level)
		if bytes > budget && m.used < fs.draws {
			m.Release()
			delete(fs.meshes, key)
		}
	}
}

func (r *Renderer) formationMesh(f *formation.Formation, level int) *formationMesh {
	fs, key := &r.formations, meshKey{f.Over, level}
	if fs.meshes[key] == nil {
		m := &formationMesh{used: fs.draws}
		m.vertices = r.march(&m.Resources, f, level)
		fs.meshes[key] = m
		fs.evict()
	}
	fs.meshes[key].used = fs.draws
	return fs.meshes[key]
}

// place sets the block of formation.glsl.
func (fs *formations) place(s *sighting, sun mgl64.Vec3) {
	toward := s.Axes.Transpose().Mul3x1(sun)
	east, north := icosphere.Toward(toward).Compass()
	low, high := s.Field.Low.Wide(), s.Field.High.Wide()
	half := high.Sub(low).Mul(0.5)
	extent := func(way mgl64.Vec3) float64 { // of the box, from its centre
		return math.Abs(way[0])*half[0] + math.Abs(way[1])*half[1] + math.Abs(way[2])*half[2]
	}
	fitted := func(way mgl64.Vec3) mgl64.Vec3 { return way.Mul(1 / extent(way)) }
	fs.block.Set(&formationBlock{
		axes: gpu.Mat3(s.Axes), toShadow: gpu.Mat3(mgl64.Mat3FromRows(fitted(east), fitted(north), fitted(toward))),
		origin: gpu.Vec3(s.origin), cell: s.Lattice(s.level).Cell * float32(1+s.coarser),
		shadowCentre: gpu.Vec3(low.Add(half)), shadowDepth: float32(extent(toward)),
		shadowLength: float32(s.shadowLength),
	})
}

// drawFormations adds their depths to the terrain's, and records their surfaces.
func (r *Renderer) drawFormations(f *Frame, tile image.Rectangle) {
	fs := &r.formations
	fs.near, fs.outline = r.sight(f, tile), image.Rectangle{}
	if !slices.ContainsFunc(fs.near, func(s sighting) bool { return !s.shadow.Empty() }) {
		return
	}
	r.pass("formations")
	if fs.draws++; fs.block == nil {
		fs.block = gpu.Keep(&r.resources, gpu.NewBlock[formationBlock](r.scene.Context, "Formation"))
		fs.meshes = map[meshKey]*formationMesh{}
	}
	for i := range fs.near {
		if s := &fs.near[i]; !s.shadow.Empty() {
			if s.meshes[0] = r.formationMesh(s.Formation, s.level); s.coarser > 0 {
				s.meshes[1] = r.formationMesh(s.Formation, s.level+1)
			}
			fs.outline = fs.outline.Union(s.outline)
		}
	}
	t := r.targets.outcrops()
	t.buffer.Bind()
	gl.ClearDepth(0)
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	gl.Enable(gl.CULL_FACE)
	whereDepth(gl.GREATER, true, func() {
		for i := range fs.near {
			r.drawOutcrop(&fs.near[i], f.Sun)
		}
	})
	gl.Disable(gl.CULL_FACE)
	r.mergeFormations(f, t)
}

func (r *Renderer) drawOutcrop(s *sighting, sun mgl64.Vec3) {
	p := r.programs.usePipeline(outcropPipeline, plain)
	if p == nil || s.outline.Empty() {
		return
	}
	r.formations.place(s, sun)
	for i, share := range []mgl64.Vec2{{s.coarser, 1}, {0, s.coarser}} {
		if s.meshes[i] != nil {
			p.SetVec2("share", share)
			s.meshes[i].vertices.draw(gl.TRIANGLES)
		}
	}
}

// mergeFormations lets them show in front of the terrain, and behind it at their openings.
func (r *Renderer) mergeFormations(f *Frame, t *outcropTargets) {
	fs, copied := &r.formations, false
	for i := range fs.near {
		s := &fs.near[i]
		openings := s.openings.Intersect(s.outline)
		if openings.Empty() {
			continue
		}
		if !copied {
			r.targets.geometry.CopyDepths(t.terrainBuffer)
			copied = true
		}
		fs.place(s, f.Sun)
		fs.mesher.field.Set(new(s.Field))
		whereDepth(gl.ALWAYS, true, func() {
			r.programs.runIn(t.merged, only(openings), "formations/merge.frag", "OPENING", func(p *gpu.Program) {
				t.bind(p)
				p.SetTexture("depths", t.terrainDepths)
			})
		})
	}
	whereDepth(gl.GREATER, true, func() {
		r.programs.runIn(t.merged, only(fs.outline), "formations/merge.frag", plain, t.bind)
	})
}

// shadeByFormations finds the share of the sunlight that they leave to each pixel.
func (r *Renderer) shadeByFormations(f *Frame, plants *plantTargets) {
	t := &r.targets
	if t.shadowed {
		t.sunShares.buffer.Bind()
		gl.ClearColor(1, 1, 1, 1)
		gl.Clear(gl.COLOR_BUFFER_BIT)
		t.shadowed = false
	}
	for i := range r.formations.near {
		s := &r.formations.near[i]
		if s.shadow.Empty() {
			continue
		}
		if !t.shadowed {
			r.pass("formations")
		}
		t.shadowed = true
		r.formations.place(s, f.Sun)
		r.drawShadowMap(s, f.Sun)
		gl.Enable(gl.BLEND)
		gl.BlendFunc(gl.ZERO, gl.SRC_COLOR)
		r.programs.runIn(t.sunShares.buffer, only(s.shadow), "formations/shadow.frag", plain, func(p *gpu.Program) {
			r.withOutcrops(p)
			p.SetTexture("shadowMap", s.meshes[0].shadow.Texture)
			p.SetTexture("plantDepths", t.depths)
			if p.SetBool("hasPlants", plants != nil); plants != nil {
				p.SetTexture("plantDepths", plants.drawnDepths)
			}
		})
		gl.Disable(gl.BLEND)
	}
}

// shadowSide returns the texels across the shadow map of a level.
func shadowSide(level int) int { return 1024 >> level }

// drawShadowMap draws it again if the sun has moved. The backs of triangles cast too: so a cave's ceiling shades it.
func (r *Renderer) drawShadowMap(s *sighting, sun mgl64.Vec3) {
	m := s.meshes[0]
	if m.shadow.Texture == nil {
		m.shadow.Texture = m.texture(gpu.Depth, image.Pt(shadowSide(s.level), shadowSide(s.level)))
		m.shadow.buffer = m.buffer(m.shadow.Texture)
	} else if m.sun == sun {
		return
	}
	m.sun = sun
	m.shadow.buffer.Bind()
	gl.ClearDepth(0)
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	if r.programs.usePipeline(shadowPipeline, "SHADOW") != nil {
		whereDepth(gl.GREATER, true, func() { m.vertices.draw(gl.TRIANGLES) })
	}
}

func (r *Renderer) withOutcrops(p *gpu.Program) {
	r.withDepths(p)
	r.targets.outcrops().bind(p)
}

// maxClearings is the most that keep plants away at once. The nearest count.
const maxClearings = 32

// listClearings tells the plants where not to stand.
func (fs *formations) listClearings(reach float64, block *plantsBlock) {
	for _, s := range fs.near {
		for _, c := range s.Clearings {
			if s.distance < reach && block.clearingCount < maxClearings {
				block.clearings[block.clearingCount] = ballVector(s.origin.Add(s.Axes.Mul3x1(c.Centre)), c.Radius)
				block.clearingCount++
			}
		}
	}
}
