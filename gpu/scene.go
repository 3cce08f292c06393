package gpu

import (
	"image"
	"maps"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/metric"
	"github.com/planet/planet/terrain"
)

// A Scene is a terrain on the GPU: its height function, and the uniform blocks that methods and passes share.
type Scene struct {
	*Context
	Terrain *terrain.Terrain

	noiseSource string
	words       *Block[[4096]int32]
	data        *Texture // nil if the terrain has none
	roughness   *Block[[terrain.RoughnessLevels][terrain.RoughnessClasses]float32]
	view        *Block[tiledEye]
	metric      *Block[metricBlock]
	scratch     *Framebuffer
	resources   Resources
}

// eye is the struct of eye.glsl.
type eye struct {
	hi            [3]int32
	height        float32
	lo            [3]int32
	heightRest    float32
	up            [3]float32
	radius        float32
	tangent, size [2]float32
	rotation      [3][4]float32
}

// tiledEye is the block of view.glsl.
type tiledEye struct {
	eye
	origin, size [2]float32
}

// metricBlock is the block of metric.glsl.
type metricBlock struct {
	eye
	perRadian, coreDepth, horizon float32
	aboveSea, byEdge              int32
	_                             [3]int32
}

// NewScene uploads a terrain.
func (c *Context) NewScene(t *terrain.Terrain) *Scene {
	shader := t.Shader()
	s := &Scene{Context: c, Terrain: t, noiseSource: noiseDialect(c.Renderer) + shader.Source}
	s.words = Keep(&s.resources, NewBlock[[4096]int32](c, "NoiseWords"))
	s.roughness = Keep(&s.resources,
		NewBlock[[terrain.RoughnessLevels][terrain.RoughnessClasses]float32](c, "Roughness"))
	s.view = Keep(&s.resources, NewBlock[tiledEye](c, "View"))
	s.metric = Keep(&s.resources, NewBlock[metricBlock](c, "Metric"))
	s.scratch = Keep(&s.resources, NewFramebuffer(Keep(&s.resources, NewTexture(R8, image.Pt(1, 1)))))
	if shader.Data != nil {
		s.data = Keep(&s.resources, newNoiseData(*shader.Data))
	}
	s.words.Set(shader.Words)
	s.roughness.Set(&t.Roughness().Ratio)
	return s
}

// noiseDialect returns the line that suits a terrain's shader to a renderer's compiler. The heights are the same.
func noiseDialect(renderer string) string {
	switch {
	case strings.HasPrefix(renderer, "llvmpipe"):
		return "#define NOISE_KEEP_ALL\n"
	case strings.Contains(renderer, "radeonsi") && strings.Contains(renderer, "LLVM"):
		return "#define NOISE_HOLD_IN_LOOP\n"
	}
	return ""
}

// Release frees the scene, but not its context.
func (s *Scene) Release() { s.resources.Release() }

// NewProgram builds a program whose shaders may include terrain.glsl.
func (s *Scene) NewProgram(stages Stages) (*Program, error) {
	text := map[string]string{"noise.glsl": s.noiseSource}
	maps.Copy(text, stages.Library.Text)
	stages.Library.Text = text
	program, err := s.Context.NewProgram(stages)
	if err == nil && s.data != nil {
		gl.ProgramUniform1i(program.id, program.location("noiseData"), noiseDataUnit)
	}
	return program, err
}

func (s *Scene) eyeOf(view lod.View) eye {
	p := view.Projection(s.Terrain.Radius())
	e := eye{
		height: float32(view.Height), up: Vec3(view.Over.Unit()), radius: float32(p.Radius), rotation: Mat3(p.Rotation),
	}
	e.heightRest = float32(view.Height - float64(e.height))
	for axis, x := range view.Over {
		e.hi[axis], e.lo[axis] = int32(x>>24), int32(x&(1<<24-1))
	}
	for axis, half := range view.Extent() {
		e.tangent[axis], e.size[axis] = float32(view.Tangent()[axis]), float32(2*half)
	}
	return e
}

// SetView sets the camera of view.glsl, which frames are drawn from, and binds the terrain.
// The framebuffer holds one tile of its picture, counted from the top left; usually that is all of it.
func (s *Scene) SetView(view lod.View, tile image.Rectangle) {
	s.bindTerrain()
	// To shaders, the picture of a shifted lens is a part of a larger one, whose middle is the principal point.
	extent, centre := view.Extent(), view.Projection(s.Terrain.Radius()).Centre
	left, bottom := extent[0]-centre[0]+float64(tile.Min.X), extent[1]+centre[1]-float64(tile.Max.Y)
	s.view.Set(&tiledEye{
		s.eyeOf(view), [2]float32{float32(left), float32(bottom)}, [2]float32{float32(tile.Dx()), float32(tile.Dy())},
	})
}

// SetMetric sets the camera and target of metric.glsl, which meshes are refined for. Like [Scene.Prepare], it
// readies the scene for work that draws no pixels.
func (s *Scene) SetMetric(view lod.View, target lod.Target) {
	s.Prepare()
	s.roughness.Bind()
	m := *metric.New(s.Terrain, view, target)
	s.metric.Set(&metricBlock{
		eye: s.eyeOf(view), perRadian: float32(m.PerRadian), coreDepth: float32(m.Radius - m.Core),
		horizon: float32(m.Horizon), aboveSea: Bool(m.AboveSea), byEdge: Bool(m.Criterion == lod.ByEdge),
	})
}

// Prepare binds the terrain, and a framebuffer: drawing needs one even when it makes no pixels, and a headless
// context has none of its own.
func (s *Scene) Prepare() {
	s.bindTerrain()
	s.view.Bind() // a program that captures may also have it, and an active block must have a buffer
	s.scratch.Bind()
}
