package mesher

import (
	"errors"
	"fmt"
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
		p := mesh.Vertices[c[0]].Position(t.Radius()).Mul(1 - v).Add(mesh.Vertices[c[1]].Position(t.Radius()).Mul(v *
			u)).Add(mesh.Vertices[c[2]].Position(t.Radius()).Mul(v - v*u))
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
	test.Logf("%d triangles stray by %.0f m, and %d points by more than %v m",
		len(mesh.Triangles), worst, beyond, metres)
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
	region := coords.Region{
		South: peak.Latitude, West: peak.Longitude, North: peak.Latitude + 0.05, East: peak.Longitude + 0.05,
	}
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
	err := Grid(testworld.New(t, "sphere").Terrain, coords.Region{South: -90, West: 10.5, North: 90, East: 370.5},
		2).CheckClosed()
	if err != nil {
		t.Error(err)
	}
}

// borderOf returns the edges of a mesh that have a triangle on one side only.
func borderOf(mesh *lod.Mesh) map[[2]lod.Vertex]bool {
	edges := map[[2]lod.Vertex]bool{}
	for _, f := range mesh.Faces() {
		for e := range f {
			if back := [2]lod.Vertex{f[(e+1)%3], f[e]}; edges[back] {
				delete(edges, back)
			} else {
				edges[[2]lod.Vertex{f[e], f[(e+1)%3]}] = true
			}
		}
	}
	return edges
}

func TestNeighbouringRegionsShareTheirBorder(t *testing.T) {
	earth := testworld.New(t, "earth").Terrain
	peak := viewpoint.Find(earth, viewpoint.Peak)
	north, east := peak.Latitude, peak.Longitude
	for _, c := range []struct {
		regions [2]string
		metres  float64 // or 0 for the grid alone
	}{
		{[2]string{"39,10,40,11", "40,10,41,11"}, 0},
		{[2]string{"39,10,40,11", "40,10,43,11"}, 0},
		{[2]string{"60,179,61,180", "60,-180,61,-177"}, 0},
		{[2]string{"39,10,40,11", "40,10,41,11"}, 300},
		{[2]string{
			fmt.Sprint(north-0.1, ",", east, ",", north, ",", east+0.1),
			fmt.Sprint(north, ",", east, ",", north+0.05, ",", east+0.1),
		}, 60},
		{[2]string{
			fmt.Sprint(north, ",", east-0.1, ",", north+0.1, ",", east),
			fmt.Sprint(north, ",", east, ",", north+0.1, ",", east+0.02),
		}, 60},
	} {
		// The two together have the outline of one rectangle if, and only if, their border has no gap.
		var faces []lod.Face
		var both [2]coords.Region
		for i, text := range c.regions {
			if err := both[i].UnmarshalText([]byte(text)); err != nil {
				t.Fatal(err)
			}
			mesh := Grid(earth, both[i], 16)
			if c.metres > 0 {
				if err := Refine(earth, mesh, c.metres, func(float64) {}); err != nil {
					t.Fatal(err)
				}
				check(t, earth, mesh, c.metres)
			}
			faces = append(faces, mesh.Faces()...)
		}
		for edge := range borderOf(lod.Weld(faces)) {
			latitude, longitude := icosphere.Midpoint(edge[0].Point, edge[1].Point).LatLon()
			onBorder := math.Abs(math.Remainder(longitude-both[1].West, 360)) < 1e-7
			if both[0].West == both[1].West {
				from, _ := edge[0].Point.LatLon()
				to, _ := edge[1].Point.LatLon()
				onBorder = math.Abs(latitude-both[1].South) < 1e-4 && math.Abs(from-to) < 0.01*degreesAlong(edge)
			}
			if onBorder {
				t.Fatalf("%v at %v m: there is a gap at %v, %v", c.regions, c.metres, latitude, longitude)
			}
		}
	}
}

func degreesAlong(edge [2]lod.Vertex) float64 {
	return edge[0].Point.Unit().Sub(edge[1].Point.Unit()).Len() * 180 / math.Pi
}
