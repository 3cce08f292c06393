// Package render draws a world. A method's triangles only fill a depth buffer; all shading is done from that,
// once a pixel, so it is the same whatever the method.
//
// The passes of a shaded frame are:
//
//	terrain   the method draws depth
//	cache     the terrain cache takes in new ground, and its shadows
//	fields    the terrain is evaluated for every second pixel, unless the shading is Cached
//	air       the table of the sky; then air, clouds and water between the eye and each surface
//	shade     land, sea and sky, into a buffer of radiance
//	display   exposure, tone curve and antialiasing
package render

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/world"
)

// A Renderer draws frames of one world.
type Renderer struct {
	// OnPass, if set, is called with the name of each pass of a frame before it starts, and with "" after the last.
	OnPass func(name string)

	world     *world.World
	cloudSpec world.Clouds
	scene     *gpu.Scene
	frame     *gpu.Block[frameBlock]
	programs  programs
	resources gpu.Resources

	// Each of these is made when a frame first needs it.
	targets  targets
	surface  *surface
	air      *air
	clouds   *clouds
	cache    terrainCache
	exposure *exposure
}

// New returns a renderer for a world.
func New(context *gpu.Context, w *world.World) (*Renderer, error) {
	r := &Renderer{world: w, cloudSpec: w.Spec.Clouds}
	r.scene = gpu.Keep(&r.resources, context.NewScene(w.Terrain))
	r.frame = gpu.Keep(&r.resources, gpu.NewBlock[frameBlock](context, "Frame"))
	r.programs = programs{scene: r.scene, palette: paletteDefine(&w.Spec.Materials), built: map[programKey]*gpu.Program{}}
	return r, context.Err()
}

// Scene returns the world's terrain on the GPU, for methods to be built on. The renderer owns it.
func (r *Renderer) Scene() *gpu.Scene { return r.scene }

// SetClouds replaces the world's clouds, from the next frame on.
func (r *Renderer) SetClouds(clouds world.Clouds) { r.cloudSpec = clouds }

// Release frees the renderer and its scene.
func (r *Renderer) Release() {
	r.targets.Release()
	r.cache.Release()
	r.programs.Release()
	r.resources.Release()
}

func (r *Renderer) pass(name string) {
	if r.OnPass != nil {
		r.OnPass(name)
	}
}

// Draw renders a frame with the mesh that a method has now. It does not wait for the GPU.
func (r *Renderer) Draw(method gpu.Method, frame Frame) error {
	return r.drawTile(method, frame, image.Rectangle{Max: frame.Size})
}

func (r *Renderer) drawTile(method gpu.Method, frame Frame, tile image.Rectangle) error {
	e, err := frame.complete()
	if err != nil {
		return err
	}
	if size := tile.Size(); tile.Empty() || max(size.X, size.Y) > r.scene.MaxSize {
		return fmt.Errorf("%s cannot draw %dx%d pixels: a side is from 1 to %d", r.scene.Renderer, size.X, size.Y, r.scene.MaxSize)
	}
	r.targets.fit(tile.Size(), r.aerialScale(&frame))
	if err := r.scene.Err(); err != nil {
		r.targets.Release()
		return err
	}
	r.programs.effort = e
	r.scene.SetView(frame.View, tile)
	r.frame.Set(r.frameBlock(&frame))

	r.pass("terrain")
	r.drawMesh(method, r.targets.geometry)
	switch {
	case frame.Show == Mask:
		r.pass("shade")
		r.programs.run(r.targets.output, "display/mask.frag", plain, r.withDepths)
	case frame.lit():
		r.evaluate(&frame)
		r.light(&frame)
		r.display(&frame)
	default:
		r.evaluate(&frame)
		r.inspect(&frame)
	}
	if frame.Show == Wire {
		r.drawEdges(method)
	}
	r.pass("")
	if r.programs.err != nil {
		return r.programs.err
	}
	return r.scene.Err()
}

func (r *Renderer) drawMesh(method gpu.Method, target *gpu.Framebuffer) {
	target.Bind()
	gl.ClearDepth(0)
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	gl.Enable(gl.CULL_FACE)
	whereDepth(gl.GREATER, true, method.Draw)
	gl.Disable(gl.CULL_FACE)
}

// A pixelKind is a range of the depths that sort.frag writes.
type pixelKind struct {
	test  uint32
	depth float64
}

var (
	skyPixels    = pixelKind{gl.EQUAL, 0}
	wetPixels    = pixelKind{gl.EQUAL, 0.5} // sea, and land that may be at its shore
	dryPixels    = pixelKind{gl.EQUAL, 1}
	groundPixels = pixelKind{gl.LESS, 0}
)

// only keeps a pass to the pixels of the kind.
func (k pixelKind) only(draw func()) {
	gl.DepthRange(k.depth, k.depth)
	whereDepth(k.test, false, draw)
	gl.DepthRange(0, 1)
}

func whereDepth(test uint32, write bool, draw func()) {
	gl.Enable(gl.DEPTH_TEST)
	gl.DepthFunc(test)
	gl.DepthMask(write)
	draw()
	gl.DepthMask(true)
	gl.Disable(gl.DEPTH_TEST)
}

func (r *Renderer) withDepths(p *gpu.Program) { p.SetTexture("depths", r.targets.depths) }

// evaluate finds the terrain's fields, for the terrain cache and for the pixels of checker.glsl.
func (r *Renderer) evaluate(f *Frame) {
	if r.surface == nil {
		r.surface = r.newSurface()
	}
	r.pass("cache")
	r.updateCache(f)

	r.pass("fields")
	whereDepth(gl.ALWAYS, true, func() { r.programs.run(r.targets.sorted, "frame/sort.frag", plain, r.withDepths) })
	if f.Shading == Cached {
		return
	}
	variant := plain
	if f.Shading == FiniteDifference {
		variant = "FINITE_DIFFERENCE"
	}
	fields := r.targets.pixelFields().buffer
	fields.Bind()
	gl.ClearColor(0, 0, 0, 0)
	gl.Clear(gl.COLOR_BUFFER_BIT)
	whereDepth(gl.ALWAYS, true, func() { r.programs.run(r.targets.sortedChecker, "frame/sort.frag", "CHECKER", r.withDepths) })
	groundPixels.only(func() {
		r.programs.run(fields, "fields/fields.frag", variant, func(p *gpu.Program) {
			r.withDepths(p)
			p.SetInt("level", -1)
		})
	})
}

// pixelSource returns the variant of pixel.glsl for a frame, and the fields that it reads.
func (r *Renderer) pixelSource(f *Frame) (variant, *fields) {
	if f.Shading == Cached {
		return "CACHED", r.cache.fields
	}
	return plain, r.targets.pixelFields()
}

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

func (r *Renderer) inspect(f *Frame) {
	r.pass("shade")
	source, fields := r.pixelSource(f)
	r.programs.run(r.targets.output, "display/inspect.frag", source+" "+variant(strings.ToUpper(string(f.Show))), func(p *gpu.Program) {
		r.withDepths(p)
		fields.bind(p)
		p.SetTexture("levels", r.targets.levels)
		p.SetFloat("summit", math.Max(r.world.Terrain.Bounds().Max/4, 1))
	})
}

func (r *Renderer) drawEdges(method gpu.Method) {
	r.pass("edges")
	depths, buffer := r.targets.edges()
	gl.PolygonMode(gl.FRONT_AND_BACK, gl.LINE)
	r.drawMesh(method, buffer)
	gl.PolygonMode(gl.FRONT_AND_BACK, gl.FILL)
	gl.Enable(gl.BLEND)
	gl.BlendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE)
	r.programs.run(r.targets.output, "display/wire.frag", plain, func(p *gpu.Program) {
		r.withDepths(p)
		p.SetTexture("edgeDepths", depths)
	})
	gl.Disable(gl.BLEND)
}

// Present stretches the last frame over a part of the window, whose origin is at the bottom left.
func (r *Renderer) Present(to image.Rectangle) { r.targets.output.Present(to) }

// Image returns the last frame.
func (r *Renderer) Image() *image.NRGBA {
	size := r.targets.size
	return &image.NRGBA{Pix: topDown(gpu.ReadTexels[uint8](r.targets.picture), size.Y), Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
}

// Depths returns the metres ahead of the terrain at each pixel of the last frame, row by row from the top left,
// and +Inf where there is none.
func (r *Renderer) Depths() []float32 {
	const near = 0.01 // as in eye.glsl
	depths := topDown(gpu.ReadTexels[float32](r.targets.depths), r.targets.size.Y)
	for i, d := range depths {
		depths[i] = near / d
	}
	return depths
}

// topDown reverses the order of a picture's rows.
func topDown[C gpu.Channel](texels []C, rows int) []C {
	slices.Reverse(texels)
	for row := range slices.Chunk(texels, len(texels)/rows) {
		slices.Reverse(row)
	}
	return texels
}
