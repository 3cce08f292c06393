package terrain

import (
	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/noise"
)

// Water is what lies on the ground at a point: the sea, a lake or a river.
type Water struct {
	Level     float32 // the height of its surface, or of the ground where that is dry
	Depth     float32 // in metres; 0 on dry ground
	Discharge float32 // in m³/s; 0 off rivers
	Cover     float32 // 1 on water and 0 off it; between those for streams that are narrower than a footprint
	Salt      float32 // from 0 to 1: the crust that water has left in a closed basin
	Damp      float32 // from 0 to 1: ground that a river or a lake has wetted at its edge
}

// WaterFields is the number of outputs that [Terrain.Shader] adds for rivers and lakes.
const WaterFields = 5

// HasRivers reports whether there is any water but the sea.
func (t *Terrain) HasRivers() bool { return t.rivers != nil }

// Waters fills waters, which must be as long as points.
func (t *Terrain) Waters(points []icosphere.Point, waters []Water) {
	var raw [(1 + WaterFields) * noise.Batch]noise.Sample
	outputs, fields := 1, new([WaterFields]noise.Sample)
	if t.HasRivers() {
		outputs += WaterFields
	}
	for from := 0; from < len(points); from += noise.Batch {
		batch := points[from:min(from+noise.Batch, len(points))]
		t.water.Eval(batch, raw[:outputs*len(batch)])
		for i, p := range batch {
			if outputs > 1 {
				fields = (*[WaterFields]noise.Sample)(raw[outputs*i+1:])
			}
			if t.setWater(&waters[from+i], raw[outputs*i].Value, fields); p == (icosphere.Point{}) {
				waters[from+i] = Water{Level: nan}
			}
		}
	}
}

// WaterOf makes the water over ground of some height from the last outputs of [Terrain.Shader], or from zeros.
func (t *Terrain) WaterOf(height float32, f *[WaterFields]noise.Sample) Water {
	var w Water
	t.setWater(&w, height, f)
	return w
}

// setWater is WaterOf without a copy, which would take longer than all the rest.
func (t *Terrain) setWater(w *Water, height float32, f *[WaterFields]noise.Sample) {
	w.Level, w.Depth, w.Discharge = height+f[0].Value, f[0].Value, f[1].Value
	w.Cover, w.Salt, w.Damp = f[2].Value, f[3].Value, f[4].Value
	switch {
	case t.HasSea() && w.Level < 0:
		*w = Water{Depth: -height, Cover: 1}
	case w.Depth == 0:
		w.Discharge = 0
	}
}

// WaterAt returns the water at one point. [Terrain.Waters] is much faster for many.
func (t *Terrain) WaterAt(p icosphere.Point) Water {
	var water [1]Water
	t.Waters([]icosphere.Point{p}, water[:])
	return water[0]
}

// Floor returns the height in metres of the ground, or of the water where that covers it.
func (t *Terrain) Floor(p icosphere.Point) float64 { return float64(t.WaterAt(p).Level) }
