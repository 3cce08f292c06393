package app

import (
	"image"
	"math"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/lod"
)

// A rig is one camera or a stereo pair, and their meshes. A pair shares one mesh, so that both see the very same
// surface, unless its cameras are too far apart for one mesh to suit both.
type rig struct {
	baseline, radius float64 // metres; the first is 0 for one camera
	altitude         float64 // the least over the ground of any pose, in metres
	target           lod.Target
	methods          []gpu.Method // one for all cameras, or one each
}

// newRig returns the rig for some poses, as yet without meshes.
func (s *session) newRig(w choice, poses flight.Flight, baseline float64, target lod.Target) *rig {
	t, atlas := w.Terrain, w.atlas()
	r := &rig{baseline: baseline, radius: t.Radius(), altitude: math.Inf(1), target: target}
	if baseline == 0 {
		return r
	}
	buried := false
	for _, p := range poses {
		r.altitude = min(r.altitude, p.Height-t.Height(p.Over))
		buried = buried || burial(t, atlas, r.aside(p.Camera, baseline)) > 0
	}
	if buried {
		s.note("warning: the right camera goes under the ground, which cannot be seen from below; shorten --stereo")
	}
	if r.sharesMesh() { // either camera may be that much nearer to the ground than their midpoint is
		r.target.Error *= 1 - baseline/2/r.altitude
	}
	return r
}

func (r *rig) sharesMesh() bool { return r.baseline > 0 && r.baseline <= r.altitude/2 }

// aside returns a parallel camera some metres to the right of another.
func (r *rig) aside(c lod.Camera, metres float64) lod.Camera {
	return c.Moved(c.Eye(r.radius).Add(c.Rotation().Row(0).Mul(metres)), r.radius)
}

// cameras returns each of the rig's, given the first.
func (r *rig) cameras(left lod.Camera) []lod.Camera {
	if r.baseline == 0 {
		return []lod.Camera{left}
	}
	return []lod.Camera{left, r.aside(left, r.baseline)}
}

// meshViews returns the view that each mesh is refined for.
func (r *rig) meshViews(left lod.Camera, size image.Point) (views []lod.View) {
	if !r.sharesMesh() {
		for _, camera := range r.cameras(left) {
			views = append(views, lod.View{Camera: camera, Size: size})
		}
		return views
	}
	// From the midpoint, widened by half the disparity of the nearest ground. That is taken to be half the altitude
	// away, in a corner of the picture.
	view := lod.View{Camera: r.aside(left, r.baseline/2), Size: size}
	nearest, projection := r.altitude/2/math.Hypot(1, view.Tangent().Len()), view.Projection(r.radius)
	view.Size.X = 2 * int(math.Ceil(view.Extent()[0]+projection.FocalX()*r.baseline/2/nearest))
	view.Lens.Shift[0] = 0
	return []lod.View{view}
}

// open makes the meshes, and settles them for a view.
func (r *rig) open(s *session, m meshing, scene *gpu.Scene, left lod.View) error {
	m.target = r.target
	for _, view := range r.meshViews(left.Camera, left.Size) {
		method, err := s.settled(m, scene, view)
		if err != nil {
			return err
		}
		r.methods = append(r.methods, method)
	}
	return nil
}

// refine takes each mesh through a step, which is [gpu.Settle] or an update, for a view.
func (r *rig) refine(left lod.View, step func(gpu.Method, lod.View, lod.Target) (lod.Stats, error)) error {
	for i, view := range r.meshViews(left.Camera, left.Size) {
		if _, err := step(r.methods[i], view, r.target); err != nil {
			return err
		}
	}
	return nil
}

// method returns what draws the mesh of a camera.
func (r *rig) method(camera int) gpu.Method { return r.methods[camera%len(r.methods)] }
