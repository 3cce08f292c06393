package terrain

import (
	"github.com/planet/planet/elevation"
	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/terrain/internal/dem"
)

// Data returns the elevation files that the terrain has read, or nil if it has none.
func (t *Terrain) Data() *elevation.Data { return t.data }

// Spread returns n points that stand for the terrain: over the last grid of its data, or else over the planet.
func (t *Terrain) Spread(n int) []icosphere.Point {
	if len(t.inlays) == 0 {
		return icosphere.Spiral(n)
	}
	return t.inlays[len(t.inlays)-1].Spread(n, 0)
}

func demParams(p Params) dem.Params {
	l, c := p.Layers, p.Climate
	return dem.Params{
		Sea: l.Sea, Lunar: l.Kind == Moon, Relief: l.Relief, Finest: l.Detail, Detail: l.DEMDetail,
		Erosion: l.Erosion, Craters: l.Craters, Ground: l.Ground, Stones: l.Stones,
		Equator: c.Equator, Poles: c.Poles, Lapse: c.Lapse, Moisture: c.Moisture,
	}
}
