package methods_test

import (
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/methods"
	"github.com/planet/planet/internal/testutil/gputest"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/meter"
	"github.com/planet/planet/terrain"
)

var onTheGPU = []string{"stream", "stream-rebuild", "cbt", "tess", "clipmap"}

// A flyer is a method open on a scene, which fails its test on any error.
type flyer struct {
	gpu.Method
	t     testing.TB
	scene *gpu.Scene
}

func named(name string) gpu.Registration {
	all := methods.All()
	return all[slices.IndexFunc(all, func(r gpu.Registration) bool { return r.Name == name })]
}

func openNamed(t testing.TB, scene *gpu.Scene, name string) flyer {
	return flyer{gputest.Kept(named(name).Open(scene, gpu.Options{}))(t), t, scene}
}

func (f flyer) update(view lod.View, target lod.Target) lod.Stats {
	stats, err := f.Update(view, target)
	if f.scene.Finish(); err != nil {
		f.t.Fatal(err)
	}
	return stats
}

func (f flyer) faces() []lod.Face {
	faces, err := f.Capture()
	if err != nil {
		f.t.Fatal(err)
	}
	return faces
}

func (f flyer) settled(view lod.View, target lod.Target) []lod.Face {
	if _, err := gpu.Settle(f, view, target); err != nil {
		f.t.Fatal(err)
	}
	return f.faces()
}

func eachNamed(t *testing.T, ground *terrain.Terrain, names []string, test func(*testing.T, flyer)) {
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, openNamed(t, gputest.Scene(t, ground), name))
		})
	}
}

func TestGPUMethodsStayClosedThroughTeleports(t *testing.T) {
	ground := testworld.New(t, "earth").Terrain
	eachNamed(t, ground, onTheGPU, func(t *testing.T, f flyer) {
		random, view := rand.New(rand.NewPCG(7, 7)), testworld.Descent(ground, size)[3].View
		for _, target := range []lod.Target{
			{Error: 15}, {Error: 1, Budget: 500}, {Error: 2, Budget: 3000},
			{Error: 10, Budget: 3000, Time: time.Microsecond},
		} {
			target.NoCull = true
			var counts []int // a method may report that of a few updates ago
			for update := range 40 {
				wander(random, ground, &view)
				stats, faces := f.update(view, target), f.faces()
				counts = append(counts[max(len(counts)-3, 0):], len(faces))
				err := lod.Weld(faces).CheckClosed()
				if err != nil || !slices.Contains(counts, stats.Triangles) || len(faces) > target.Limit() {
					t.Fatalf("for %+v, update %d has %d triangles and %+v: %v", target, update, len(faces), stats, err)
				}
			}
			f.settled(view, target)
		}
	})
}

func TestGPUMethodsMorphAndKeepThePromiseInFlight(t *testing.T) {
	ground, small := testworld.New(t, "earth").Terrain, image.Pt(128, 72)
	poses := flight.New(ground, flight.Skim)[600:640]
	eachNamed(t, ground, onTheGPU, func(t *testing.T, f flyer) {
		last, worst := f.settled(poses[0].View(small), twoPixels), 0.0
		for i, pose := range poses[1:] {
			f.update(pose.View(small), twoPixels)
			faces := f.faces()
			picture := meter.Draw(faces, pose.View(small), ground.Radius())
			worst, last = max(worst, picture.Pop(ground, last)), faces
			reading, cracks := meter.Read(picture.Errors(ground)), picture.Cracks()
			if !reading.Keeps(2) || len(cracks) > 0 {
				t.Fatalf("frame %d has errors of %+v and %d crack pixels", i, reading, len(cracks))
			}
		}
		if worst == 0 || worst > 0.5 {
			t.Errorf("the surface moves by up to %g px in a frame", worst)
		}
	})
}

func TestNoMorphPutsEveryVertexOnTheGroundAtOnce(t *testing.T) {
	ground := testworld.New(t, "earth").Terrain
	poses := flight.New(ground, flight.Skim)[600:606]
	eachNamed(t, ground, []string{"roam", "patch", "stream", "stream-rebuild", "cbt", "tess", "clipmap"},
		func(t *testing.T, f flyer) {
			aloft := func(target lod.Target) (share float64) {
				for _, pose := range poses {
					f.update(pose.View(size), target)
				}
				vertices := lod.Weld(f.faces()).Vertices
				for _, v := range vertices {
					if math.Abs(float64(v.Height)-ground.Height(v.Point)) > lod.Negligible {
						share += 1 / float64(len(vertices))
					}
				}
				return share
			}
			// What stays off the ground in stream-rebuild is the vertices of its slivers.
			morphing, instant := aloft(lod.Target{Error: 4}), aloft(lod.Target{Error: 4, NoMorph: true})
			if instant >= morphing || instant > 0 && !strings.HasSuffix(t.Name(), "rebuild") {
				t.Errorf("a share of %g of the vertices is off the ground with morphs, and %g without",
					morphing, instant)
			}
		})
}

func TestAMethodStopsAfterAFailedAllocation(t *testing.T) {
	eachMethod(t, testworld.New(t, "sphere"), func(r rig) {
		views := testworld.Descent(r.Terrain, size)
		r.settle(views[0].View, twoPixels)
		buffer := gputest.Kept(gpu.NewBuffer[byte](), nil)(r.T)
		buffer.Reserve(1 << 50)
		for _, view := range views[1:3] {
			if _, err := r.method.Update(view.View, twoPixels); !errors.Is(err, gpu.ErrMemory) {
				r.Errorf("from %s the update gives %v", view.Name, err)
			}
		}
		if nearest := slices.Min(r.depths(views[0].View)); !math.IsInf(float64(nearest), 1) {
			r.Errorf("it still draws, %g m away", nearest)
		}
	})
}

// The two share a metric and nothing else, so each checks the other's splits. Only the rounding of what stream
// stores sets them apart.
func TestStreamAndCBTFindTheSameMesh(t *testing.T) {
	ground := testworld.New(t, "earth").Terrain
	scene, view := gputest.Scene(t, ground), testworld.Descent(ground, size)[2].View
	found := map[icosphere.Point]int{}
	for _, name := range []string{"stream", "cbt"} {
		for _, v := range lod.Weld(openNamed(t, scene, name).settled(view, lod.Target{Error: 3})).Vertices {
			found[v.Point]++
		}
	}
	lone := 0
	for _, methods := range found {
		lone += 2 - methods
	}
	if len(found) < 1000 || lone > len(found)/100 {
		t.Errorf("%d of %d vertices are in only one mesh", lone, len(found))
	}
}

func TestSettledGPUVerticesAreOnTheGround(t *testing.T) {
	ground := testworld.New(t, "earth").Terrain
	poses := flight.New(ground, flight.Skim)[:10]
	eachNamed(t, ground, []string{"stream", "cbt", "tess"}, func(t *testing.T, f flyer) {
		target := lod.Target{Error: 8}
		for _, pose := range poses {
			f.update(pose.View(size), target)
		}
		for _, v := range lod.Weld(f.settled(poses[len(poses)-1].View(size), target)).Vertices {
			if want := ground.Height(v.Point); math.Abs(float64(v.Height)-want) > lod.Negligible {
				t.Fatalf("the vertex %+v is off the ground, which is at %g", v, want)
			}
		}
	})
}

// These two learn their counts late, and must make room before they need it.
func TestBuffersGrowWithoutWaitingForTheGPU(t *testing.T) {
	ground := testworld.New(t, "earth").Terrain
	eachNamed(t, ground, []string{"stream", "cbt"}, func(t *testing.T, f flyer) {
		view := testworld.Descent(ground, size)[2].View
		view.FOV = 120
		first := f.update(view, twoPixels)
		var last lod.Stats
		const updates = 40
		before := f.scene.Calls()
		for range updates {
			view.FOV *= 0.96
			last = f.update(view, twoPixels)
		}
		if waits := f.scene.Calls().Sub(before).Waits; waits != updates {
			t.Errorf("there were %d waits, and only %d are the test's own", waits, updates)
		}
		if err := lod.Weld(f.faces()).CheckClosed(); err != nil || last.GPUBytes <= first.GPUBytes || last.OverBudget {
			t.Errorf("zooming in leads from %+v to %+v: %v", first, last, err)
		}
		reading := meter.Read(meter.Draw(f.settled(view, twoPixels), view, ground.Radius()).Errors(ground))
		if !reading.Keeps(2) {
			t.Errorf("the errors are %+v", reading)
		}
	})
}
