package testworld

import (
	"slices"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/formation"
	"github.com/planet/planet/terrain"
)

// FormationAmount is the dial at which [Formations] are found.
const FormationAmount = 3

// Formations returns up to some of each kind on a terrain, from places all over it. The rare kinds need steep ground
// or a shore, so it looks farther around those.
func Formations(t *terrain.Terrain, each int) (found []*formation.Formation) {
	atlas, counts := formation.NewAtlas(t, FormationAmount), map[formation.Kind]int{}
	points := icosphere.Spiral(3000)
	samples := make([]terrain.Sample, len(points))
	t.Samples(points, samples)
	for i, at := range samples {
		wanted := func(kinds ...formation.Kind) bool {
			return slices.ContainsFunc(kinds, func(k formation.Kind) bool { return counts[k] < each })
		}
		var metres float64
		switch rugged := at.Ruggedness > 0.1; {
		case !t.HasSea() && i%8 == 0, t.HasSea() && at.Height > 0 && wanted(formation.Bridge, formation.Hoodoos):
			metres = 1000
		case t.HasSea() && rugged && max(at.Height, -at.Height) < 400 && wanted(formation.SeaArch, formation.Stacks),
			t.HasSea() && at.Height > 0 && at.Slope > 20 && wanted(formation.Cave, formation.Crag):
			metres = 6000
		default:
			continue
		}
		for _, f := range atlas.Near(points[i], metres) {
			if counts[f.Kind]++; counts[f.Kind] <= each {
				found = append(found, f)
			}
		}
	}
	return found
}
