package viewpoint_test

import (
	"slices"
	"testing"

	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/formation"
	"github.com/planet/planet/internal/testutil/testworld"
)

func TestTheArchAndTheCaveHaveFairWeather(t *testing.T) {
	const clearing = 0.008 // radii, as in weather.frag
	for _, preset := range []string{"earth", "terra"} {
		ground := testworld.New(t, preset).Terrain
		sunny := viewpoint.FindAll(ground, viewpoint.Sunny()...)
		for _, place := range []viewpoint.Place{viewpoint.Arch, viewpoint.Cave} {
			up := viewpoint.FindFormation(ground, formation.NewAtlas(ground, 1), place).Over.Unit()
			near := func(v viewpoint.Viewpoint) bool { return v.Point().Unit().Sub(up).Len() < clearing }
			if !slices.ContainsFunc(sunny, near) {
				t.Errorf("the %s of %s is in no clearing", place, preset)
			}
		}
	}
}
