package mesher

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/input/coords"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/uniform"
	"github.com/planet/planet/terrain"
)

// check measures a mesh at random points, the same number in each triangle.
func check(test *testing.T, t *terrain.Terrain, mesh *lod.Mesh, metres float64) {
	test.Helper()
	const samples = 100_000
	random, points, flat := rand.New(rand.NewPCG(1, 2)), make([]icosphere.Point, samples), make([]float64, samples)
	for i := range points {
		c, u, v := mesh.Triangles[i%len(mesh.Triangles)], random.Float64(), math.Sqrt(random.Float64())
		p := mesh.Vertices[c[0]].Position(t.Radius()).Mul(1 - v).Add(mesh.Vertices[c[1]].Position(t.Radius()).Mul(v * u)).Add(mesh.Vertices[c[2]].Position(t.Radius()).Mul(v - v*u))
		points[i], flat[i] = icosphere.Toward(p), p.Len()-t.Radius()
	}
	shapes := make([]terrain.Shape, samples)
	t.Shapes(points, shapes)
	worst, beyond := 0.0, 0
	for i, s := range shapes {
		stray := math.Abs(float64(s.Height) - flat[i])
		if worst = max(worst, stray); stray > metres {
			beyond++
		}
	}
	test.Logf("%d triangles stray by %.0f m, and %d points by more than %v m", len(mesh.Triangles), worst, beyond, metres)
	if beyond > 0 || worst < metres/3 {
		test.Fail()
	}
}

func TestWholePlanetsAreClosedAndMeetTheirError(t *testing.T) {
	for preset, metres := range map[string]float64{"earth": 10e3, "moon": 7000, "tiny": 50, "sphere": 3000} {
		t.Run(preset, func(t *testing.T) {
			ground := testworld.New(t, preset).Terrain
			mesh := uniform.Build(ground, 2)
			if err := errors.Join(Refine(ground, mesh, metres, func(float64) {}), mesh.CheckClosed()); err != nil {
				t.Fatal(err)
			}
			check(t, ground, mesh, metres)
		})
	}
}

func TestARegionMeetsItsErrorWithinItsBorders(t *testing.T) {
	earth := testworld.New(t, "earth").Terrain
	peak := viewpoint.Find(earth, viewpoint.Peak)
	region := coords.Region{South: peak.Latitude, West: peak.Longitude, North: peak.Latitude + 0.05, East: peak.Longitude + 0.05}
	mesh := Grid(earth, region, 32)
	if err := Refine(earth, mesh, 40, func(float64) {}); err != nil {
		t.Fatal(err)
	}
	check(t, earth, mesh, 40)
	for _, v := range mesh.Vertices {
		if latitude, _ := v.Point.LatLon(); latitude < region.South-1e-6 || latitude > region.North+1e-6 {
			t.Fatalf("a vertex lies at latitude %v", latitude)
		}
	}
}

func TestAGridOfTheGlobeIsClosed(t *testing.T) {
	if err := Grid(testworld.New(t, "sphere").Terrain, coords.Region{South: -90, West: 10.5, North: 90, East: 370.5}, 2).CheckClosed(); err != nil {
		t.Error(err)
	}
}
