package gpu

import (
	"github.com/planet/planet/lod"
	"github.com/planet/planet/terrain"
)

// A Method turns a scene's terrain and a view into triangles, and draws them.
type Method interface {
	// Update refines the mesh for a view, as one frame does. It may change the bound program and framebuffer.
	Update(lod.View, lod.Target) (lod.Stats, error)
	// Draw draws the mesh into the bound framebuffer, from the camera of [Scene.SetView], with a program whose
	// last vertex stage includes surface.glsl and whose fragment shader is surface.frag.
	Draw()
	// Capture returns the very triangles that Draw draws. It may be slow, and may change bindings like Update.
	Capture() ([]lod.Face, error)
	Resource
}

// A Registration offers a method to the commands under a name.
type Registration struct {
	Name          string // as --lod takes it
	Summary       string // one line for the help
	BaseTriangles int    // the size of its coarsest mesh, and so the least budget

	// Set one of these. A refiner also serves commands that have no OpenGL context.
	NewRefiner func(*terrain.Terrain, Options) lod.Refiner
	NewMethod  func(*Scene, Options) (Method, error)
}

// Open builds the method on a scene.
func (r Registration) Open(scene *Scene, options Options) (Method, error) {
	if r.NewRefiner != nil {
		return scene.Adapt(r.NewRefiner(scene.Terrain, options))
	}
	return r.NewMethod(scene, options)
}

// Options are the settings that only some methods have.
type Options struct {
	Level int // of the method uniform
}

// Settle updates a method from one view until its mesh stops changing. It returns the last update's statistics.
func Settle(m Method, view lod.View, target lod.Target) (lod.Stats, error) {
	return lod.Settle(func() (lod.Stats, error) { return m.Update(view, target) })
}
