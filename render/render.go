// Package render draws a world. A method's triangles only fill a depth buffer; all shading is done from that,
// once a pixel, so it is the same whatever the method.
package render

import (
	"fmt"
	"image"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/texturing"
	"github.com/planet/planet/world"
)

// A Renderer draws frames of one world.
type Renderer struct {
	// OnPass, if set, is called with the name of each pass of a frame before it starts, and with "" after the last.
	OnPass func(name string)

	world     *world.World
	scene     *gpu.Scene
	palette   *gpu.Block[paletteBlock]
	programs  map[string]*gpu.Program
	resources gpu.Resources
	targets   targets
}

// targets are the textures that have the size of the picture.
type targets struct {
	gpu.Resources
	size                    image.Point
	depths, levels, picture *gpu.Texture
	geometry, output        *gpu.Framebuffer
}

type paletteBlock [texturing.Count]struct {
	color               [3]float32
	cover               float32
	accent              [3]float32
	_                   float32
	low, high, softness [4]float32
}

// New returns a renderer for a world.
func New(context *gpu.Context, w *world.World) (*Renderer, error) {
	r := &Renderer{world: w, programs: map[string]*gpu.Program{}}
	r.scene = gpu.Keep(&r.resources, context.NewScene(w.Terrain))
	r.palette = gpu.Keep(&r.resources, gpu.NewBlock[paletteBlock](context, "Palette"))
	var palette paletteBlock
	for m, layer := range w.Spec.Materials.Layers() {
		p, edges := &palette[m], layer.Edges()
		p.color, p.cover, p.accent = gpu.Vec3(layer.Color), float32(layer.Cover), gpu.Vec3(layer.Accent)
		for i := range 4 {
			p.low[i], p.high[i], p.softness[i] = float32(edges.Low[i]), float32(edges.High[i]), float32(edges.Softness[i])
		}
	}
	r.palette.Set(&palette)
	return r, context.Err()
}

// Scene returns the world's terrain on the GPU, for methods to be built on. The renderer owns it.
func (r *Renderer) Scene() *gpu.Scene { return r.scene }

// Release frees the renderer and its scene.
func (r *Renderer) Release() {
	r.targets.Release()
	r.resources.Release()
}

func (r *Renderer) pass(name string) {
	if r.OnPass != nil {
		r.OnPass(name)
	}
}

func (r *Renderer) use(fragment string) (*gpu.Program, error) {
	if r.programs[fragment] == nil {
		p, err := r.scene.NewProgram(gpu.Stages{Files: []string{"screen.vert", fragment}})
		if err != nil {
			return nil, err
		}
		r.programs[fragment] = gpu.Keep(&r.resources, p)
	}
	r.programs[fragment].Use()
	return r.programs[fragment], nil
}

// Draw renders a frame with the mesh that a method has now. It does not wait for the GPU.
func (r *Renderer) Draw(method gpu.Method, frame Frame) error {
	if size := frame.Size; min(size.X, size.Y) < 1 || max(size.X, size.Y) > r.scene.MaxSize {
		return fmt.Errorf("%s cannot draw %dx%d pixels: a side is from 1 to %d", r.scene.Renderer, size.X, size.Y, r.scene.MaxSize)
	}
	t := &r.targets
	if t.size != frame.Size {
		t.Release()
		t.size = frame.Size
		t.depths = gpu.Keep(&t.Resources, gpu.NewTexture(gpu.Depth, t.size))
		t.levels = gpu.Keep(&t.Resources, gpu.NewTexture(gpu.R8, t.size))
		t.picture = gpu.Keep(&t.Resources, gpu.NewTexture(gpu.RGBA8, t.size))
		t.geometry = gpu.Keep(&t.Resources, gpu.NewFramebuffer(t.depths, t.levels))
		t.output = gpu.Keep(&t.Resources, gpu.NewFramebuffer(t.picture))
	}
	r.scene.SetView(frame.View)
	r.palette.Bind()
	r.pass("terrain")
	t.geometry.Bind()
	gl.ClearDepth(0)
	gl.Clear(gl.DEPTH_BUFFER_BIT | gl.COLOR_BUFFER_BIT)
	gl.Enable(gl.DEPTH_TEST)
	gl.DepthFunc(gl.GREATER)
	gl.Enable(gl.CULL_FACE)
	method.Draw()
	gl.Disable(gl.CULL_FACE)
	gl.Disable(gl.DEPTH_TEST)

	r.pass("shade")
	fragment := "shade.frag"
	if frame.Show == Mask {
		fragment = "mask.frag"
	}
	p, err := r.use(fragment)
	if err != nil {
		return err
	}
	t.output.Bind()
	p.SetTexture("depths", t.depths)
	p.SetTexture("levels", t.levels)
	p.SetVec3("sun", frame.Sun)
	p.SetInt("show", slices.Index(Shows(), frame.Show))
	p.SetBool("sea", r.world.Terrain.HasSea())
	r.scene.Fill()
	r.pass("")
	return r.scene.Err()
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
	const near = 0.01 // as in view.glsl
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
