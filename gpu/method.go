package gpu

import (
	"github.com/planet/planet/lod"
)

// A Method turns a scene's terrain and a view into triangles, and draws them.
type Method interface {
	// Update refines the mesh for a view, as one frame does. It may change the bound program and framebuffer.
	// A view or target that fails its Check is refused with an error, and changes nothing. After any other error, such
	// as [ErrMemory], the method draws nothing and is only fit to be released.
	Update(lod.View, lod.Target) (lod.Stats, error)
	// Draw draws the mesh into the bound framebuffer, from the camera of [Scene.SetView], with a program whose
	// last vertex stage includes surface.glsl and whose fragment shader is surface.frag.
	Draw()
	// Capture returns the very triangles that Draw draws. It may be slow, and may change bindings like Update.
	Capture() ([]lod.Face, error)
	Resource
}

// Settle updates a method from one view until its mesh stops changing. It returns the last update's statistics.
func Settle(m Method, view lod.View, target lod.Target) (lod.Stats, error) {
	return lod.Settle(func() (lod.Stats, error) { return m.Update(view, target) })
}
