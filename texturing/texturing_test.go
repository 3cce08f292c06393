package texturing_test

import (
	"math"
	"testing"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/terrain"
	"github.com/planet/planet/texturing"
)

func TestClimateZonesLieWhereTheyBelong(t *testing.T) {
	points := icosphere.Spiral(20_000)
	samples := make([]terrain.Sample, len(points))
	var share [9][texturing.Count]float64 // of the land, by ten degrees of latitude
	var land [9]float64
	for _, seed := range []string{"seed=42", "seed=1", "seed=2"} {
		w := testworld.New(t, "earth", seed)
		w.Terrain.Samples(points, samples)
		for i, p := range points {
			latitude, _ := p.LatLon()
			zone, total := int(math.Abs(latitude)/10), 0.0
			for m, weight := range w.Spec.Materials.Weights(&samples[i]) {
				if total += weight; samples[i].Height > 0 {
					share[zone][m], land[zone] = share[zone][m]+weight, land[zone]+weight
				}
			}
			if math.Abs(total-1) > 1e-6 {
				t.Fatalf("the weights at %+v add up to %v", samples[i], total)
			}
		}
	}
	for _, want := range []struct {
		zone      int
		materials []texturing.Material
		least     float64
	}{
		{0, []texturing.Material{texturing.Forest}, 0.5},
		{2, []texturing.Material{texturing.Soil, texturing.Sand}, 0.4},
		{4, []texturing.Material{texturing.Grass, texturing.Forest}, 0.6},
		{6, []texturing.Material{texturing.Tundra}, 0.25},
		{8, []texturing.Material{texturing.Snow}, 0.9},
	} {
		got := 0.0
		for _, m := range want.materials {
			got += share[want.zone][m] / land[want.zone]
		}
		if got < want.least {
			t.Errorf("%v cover %.2f of the land from %d0°, not %v or more", want.materials, got, want.zone, want.least)
		}
	}
}
