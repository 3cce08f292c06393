// Package render draws a world. A method's triangles only fill a depth buffer; all shading is done from that,
// once a pixel, so it is the same whatever the method.
//
// The passes of a shaded frame are:
//
//	terrain     the method draws depth
//	formations  arches and caves are meshed and add their depth; after the plants, they cast their shadows
//	cache       the terrain cache takes in new ground, and its shadows
//	fields      the terrain is evaluated for every second pixel, unless the shading is Cached
//	plants      what stands on the ground is placed, casts its shadows, and is drawn
//	air         the table of the sky; then air, clouds and water between the eye and each surface
//	shade       land, sea, plants and sky, into a buffer of radiance
//	display     exposure, tone curve and antialiasing
//	layers      depths, normals, labels, heights and the opacity of clouds, if a still asks for them
package render

import (
	"fmt"
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/formation"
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
	plants   plants
	exposure *exposure

	formations formations
}

// New returns a renderer for a world.
func New(context *gpu.Context, w *world.World) (*Renderer, error) {
	r := &Renderer{world: w, cloudSpec: w.Spec.Clouds}
	r.formations.atlas = formation.NewAtlas(w.Terrain, w.Spec.Formations.Amount)
	r.scene = gpu.Keep(&r.resources, context.NewScene(w.Terrain))
	r.frame = gpu.Keep(&r.resources, gpu.NewBlock[frameBlock](context, "Frame"))
	r.programs = programs{
		scene: r.scene, palette: []string{paletteDefine(&w.Spec.Materials), growthDefine(&w.Spec)},
		built: map[programKey]*gpu.Program{},
	}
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
	r.plants.Release()
	r.formations.Release()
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
		return fmt.Errorf("%s cannot draw %dx%d pixels: a side is from 1 to %d",
			r.scene.Renderer, size.X, size.Y, r.scene.MaxSize)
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
		r.drawFormations(&frame, tile)
		r.evaluate(&frame)
		plants := r.drawPlants(&frame)
		r.shadeByFormations(&frame, plants)
		r.light(&frame, plants)
		r.display(&frame)
		if frame.layers&(surfaceLayers|CloudLayer) != 0 {
			r.recordLayers(&frame, plants)
		}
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

func (r *Renderer) withDepths(p *gpu.Program) { p.SetTexture("depths", r.targets.depths) }
