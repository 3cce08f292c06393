//go:build !nowindow

package viewer

import (
	"time"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/camera/pilot"
	"github.com/planet/planet/render"
	"github.com/planet/planet/terrain"
	"github.com/planet/planet/world"
)

// A spot is what lies under the cursor. It is that of the terrain at full detail, whatever the mesh.
type spot struct {
	height float64 // metres above the radius
	cover  string  // the material, water or a kind of formation; empty for the sky
}

func (s spot) String() string {
	if s.cover == "" {
		return "–"
	}
	return length(s.height) + ", " + s.cover
}

// followCursor keeps the spot up to date. A ray along the ground takes many samples, so that is done in the background.
func (v *viewer) followCursor() {
	const interval = time.Second / 10
	if !v.input.hovering || v.hideOverlay || !v.spot.Due(interval) {
		return
	}
	w, eye := v.World, pilot.Pilot{Camera: v.pilot.Camera, Terrain: v.World.Terrain}
	at, showsWater := v.cursor(v.input.cursor), v.Frame.Show == render.Shaded || v.Frame.Show == render.Wire
	if showsWater { // as only those views show formations
		eye.Formations = v.pilot.Formations
	}
	v.spot.Start(func() spot { return findSpot(w, &eye, at, showsWater) })
}

// findSpot looks through any water to its bed, unless the picture shows water and the eye is above it.
func findSpot(w *world.World, eye *pilot.Pilot, at pilot.Cursor, showsWater bool) spot {
	showsWater = showsWater && eye.Height > w.Terrain.Floor(eye.Over)
	pick := eye.PickGround
	if showsWater {
		pick = eye.Pick
	}
	position, hit := pick(at)
	if !hit {
		return spot{}
	}
	if f := eye.Formations.Outcrop(position); f != nil {
		return spot{position.Len() - w.Terrain.Radius(), string(f.Kind)}
	}
	point := icosphere.Toward(position)
	if water := w.Terrain.WaterAt(point); showsWater && water.Depth > 0 {
		return spot{float64(water.Level), "water " + length(float64(water.Depth)) + " deep"}
	}
	var samples [1]terrain.Sample
	w.Terrain.Samples([]icosphere.Point{point}, samples[:])
	return spot{float64(samples[0].Height), w.Spec.Materials.Dominant(&samples[0]).String()}
}
