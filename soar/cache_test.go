package soar

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/terrain"
)

// anywhere returns a view from 2 m to 200 km up.
func anywhere(random *rand.Rand, ground *terrain.Terrain) lod.View {
	at := viewpoint.Above(ground, random.Float64()*180-90, random.Float64()*360, 2*math.Pow(1e5, random.Float64()))
	return lod.View{Camera: at.Camera(ground), Size: image.Pt(128, 72)}
}

// cached returns the vertices that halve an edge and are not evicted.
func (r *Refiner) cached() (list []index) {
	spare := slices.Sorted(slices.Values(r.spare))
	for i := index(firstRoot); int(i) < len(r.vertices); i++ {
		if _, evicted := slices.BinarySearch(spare, i); !evicted {
			list = append(list, i)
		}
	}
	return list
}

// Steep relief presses on the spheres, and coasts and cliffs on the errors.
func TestTheCacheStaysNestedAndSaturated(t *testing.T) {
	ground := testworld.New(t, "earth", "terrain.relief=5").Terrain
	r, random := New(ground), rand.New(rand.NewPCG(1, 2))
	at := func(i index) lod.Vertex {
		return lod.Vertex{Point: r.mesh.Vertices[i].Point, Height: r.vertices[i].ground.Height}
	}
	for range 8 {
		r.Refine(anywhere(random, ground), lod.Target{Error: 4})
		for _, i := range r.cached() {
			v := &r.vertices[i]
			own, a, b := at(i), at(v.ends[0]), at(v.ends[1])
			if own.Point != icosphere.Midpoint(a.Point, b.Point) {
				t.Fatalf("vertex %d does not halve its base", i)
			}
			bulge := math.Abs(float64(own.Height - (a.Height+b.Height)/2))
			if v.errors[ofEdges] > 0 && float64(v.errors[ofGround]) < probeWeight*bulge {
				t.Fatalf("vertex %d lies %g m off its base, but its bound is %+v", i, bulge, v.bound)
			}
			for _, p := range v.parents {
				parent, above := &r.vertices[p], at(p)
				apart := own.Position(ground.Radius()).Sub(above.Position(ground.Radius())).Len()
				nested := apart+float64(v.radius) <= float64(parent.radius)
				for m := range measures {
					nested = nested && v.errors[m] <= parent.errors[m]
				}
				if !nested {
					t.Fatalf("the bound %+v is %g m from that of its parent, %+v", v.bound, apart, parent.bound)
				}
			}
		}
	}
}

// The recursion looks only below active vertices. Thanks to nesting, that finds as many as looking at all.
func TestTheRecursionMissesNoActiveVertex(t *testing.T) {
	ground := testworld.New(t, "moon").Terrain
	r, random := New(ground), rand.New(rand.NewPCG(3, 4))
	for range 8 {
		view := anywhere(random, ground)
		r.Refine(view, lod.Target{Error: 1}) // which leaves the cache finer than is needed next
		r.begin(view, lod.Target{Error: 2})
		r.screen = newScreen(ground, &r.metric, false, 1)
		r.pass(lod.MaxTriangles)
		found := len(r.active)
		r.active = r.active[:0]
		for _, i := range r.cached() {
			r.judge(i, &r.vertices[i])
		}
		if found == 0 || found != len(r.active) {
			t.Errorf("the recursion finds %d active vertices of %d", found, len(r.active))
		}
	}
}

func TestTheCacheIsBoundedByTheLargestMesh(t *testing.T) {
	ground := testworld.New(t, "moon").Terrain
	r, random, most := New(ground), rand.New(rand.NewPCG(5, 6)), 0
	for range 60 {
		mesh, _ := r.Refine(anywhere(random, ground), lod.Target{Error: 4, NoCull: true})
		most = max(most, mesh.Size())
	}
	// A mesh needs up to two vertices a triangle. After a jump, those of the last one are still there.
	if len(r.vertices) > 4*most {
		t.Errorf("it has room for %d vertices, and the largest mesh had %d triangles", len(r.vertices), most)
	}
}
