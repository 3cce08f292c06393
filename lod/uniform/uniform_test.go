package uniform_test

import (
	"testing"

	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/uniform"
)

func TestTheFinestLevelThatFitsIsBuiltOnce(t *testing.T) {
	ground := testworld.New(t, "tiny").Terrain
	refiner := uniform.New(ground, 4)
	for _, c := range []struct{ budget, triangles int }{{0, 5120}, {5119, 1280}, {80, 80}, {79, 20}, {5120, 5120}} {
		mesh, stats := refiner.Refine(lod.View{}, lod.Target{Budget: c.budget})
		if len(mesh.Triangles) != c.triangles || stats.OverBudget != (c.triangles < 5120) ||
			len(mesh.ChangedVertices) == 0 {
			t.Errorf("a budget of %d gives %d triangles and %+v", c.budget, len(mesh.Triangles), stats)
		}
		if err := mesh.CheckClosed(); err != nil {
			t.Error(err)
		}
		if v := mesh.Vertices[len(mesh.Vertices)-1]; float64(v.Height) != ground.Height(v.Point) {
			t.Errorf("%+v is off the ground", v)
		}
		mesh, _ = refiner.Refine(lod.View{}, lod.Target{Budget: c.budget})
		if len(mesh.ChangedVertices)+len(mesh.ChangedTriangles) > 0 {
			t.Error("the same mesh is uploaded again")
		}
	}
}
