// Package metric offers the rule by which planet's own methods decide where to refine, for methods written elsewhere.
package metric

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/internal/refine"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/terrain"
)

// A Piece is a part of a mesh, such as a triangle or an edge with its surroundings. All lengths are in metres.
type Piece struct {
	Centre mgl64.Vec3 // in the planet's frame
	Radius float64    // of a ball around the centre that holds the piece's corners
	Top    float64    // height of its highest corner
	Curve  float64    // by which the planet's curve lifts the surface off it: its longest edge squared, over 6 radii
	Relief float64    // by which the terrain strays from it besides, in all but a few places; see [terrain.Roughness]
}

// A Metric says, for one view, how badly pieces need refining. It is safe for concurrent use.
type Metric struct{ rule refine.Metric }

// New returns the metric for a view of a terrain and a target.
func New(t *terrain.Terrain, view lod.View, target lod.Target) *Metric {
	return &Metric{refine.NewMetric(t, view, target)}
}

// Priority estimates a piece's error on screen over the target's: above 1 it needs refining. It is 0 beside the view
// and behind the horizon.
func (m *Metric) Priority(p Piece) float64 {
	return m.rule.Rate(&refine.Piece{
		Centre: p.Centre, Radius: p.Radius, Top: p.Top, Curve: p.Curve, Relief: p.Relief,
	}).Priority
}
