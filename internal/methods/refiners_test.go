package methods_test

import (
	"image"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/methods"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/meter"
	"github.com/planet/planet/terrain"
)

// refiners returns the adaptive methods that run on the CPU.
func refiners() []gpu.Registration {
	return slices.DeleteFunc(methods.Adaptive(), func(r gpu.Registration) bool { return r.NewRefiner == nil })
}

func eachRefiner(t *testing.T, ground *terrain.Terrain, test func(*testing.T, lod.Refiner)) {
	for _, r := range refiners() {
		t.Run(r.Name, func(t *testing.T) { test(t, r.NewRefiner(ground, gpu.Options{})) })
	}
}

func settle(t testing.TB, refiner lod.Refiner, view lod.View, target lod.Target) (mesh *lod.Mesh) {
	t.Helper()
	if _, err := lod.Settle(func() (stats lod.Stats, _ error) {
		mesh, stats = refiner.Refine(view, target)
		return stats, nil
	}); err != nil {
		t.Fatal(err)
	}
	return mesh
}

// A mirror follows an array through its changed ranges alone, as the GPU does.
type mirror[T comparable] []T

func (m *mirror[T]) follow(elements []T, changed []lod.Range) (copied int) {
	*m = append(*m, make([]T, max(len(elements)-len(*m), 0))...)
	for _, r := range changed {
		copied += copy((*m)[r.From:], elements[r.From:r.To])
	}
	return copied
}

// wander moves a view as a reckless pilot would, with a teleport now and then.
func wander(random *rand.Rand, ground *terrain.Terrain, view *lod.View) {
	altitude := view.Height - ground.Floor(view.Over)
	if random.IntN(50) == 0 {
		view.Camera = viewpoint.Above(ground, random.Float64()*180-90, random.Float64()*360,
			2*math.Pow(1e6, random.Float64())).Camera(ground)
		return
	}
	view.Heading += random.NormFloat64()
	view.Over = view.Over.Travel(view.Heading, 3*random.Float64()*altitude/(ground.Radius()+altitude))
	view.Height = ground.Floor(view.Over) + altitude*(1+0.03*random.NormFloat64())
}

func TestRefinersStayClosedThroughTeleports(t *testing.T) {
	for name, c := range map[string]struct {
		relief  string
		updates int
		target  lod.Target
	}{
		"no budget":            {"1", 60, lod.Target{Error: 10}},
		"a loose budget":       {"1", 1000, lod.Target{Error: 30, Budget: 20000}},
		"a budget of 500":      {"1", 1000, lod.Target{Error: 1, Budget: 500}},
		"a budget of 9000":     {"1", 200, lod.Target{Error: 1, Budget: 9000}},
		"a budget of 200000":   {"1", 3, lod.Target{Error: 0.1, Budget: 200000}},
		"ten times the relief": {"10", 60, lod.Target{Error: 40}},
		"too little time":      {"1", 300, lod.Target{Error: 10, Budget: 9000, Time: 100 * time.Microsecond}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ground := testworld.New(t, "earth", "terrain.relief="+c.relief).Terrain
			eachRefiner(t, ground, func(t *testing.T, refiner lod.Refiner) {
				var vertices mirror[lod.Vertex]
				var triangles mirror[icosphere.Triangle]
				random, view := rand.New(rand.NewPCG(7, 7)), testworld.Descent(ground, size)[3].View
				target := c.target
				target.NoCull = true
				for update := range c.updates {
					wander(random, ground, &view)
					mesh, stats := refiner.Refine(view, target)
					vertices.follow(mesh.Vertices, mesh.ChangedVertices)
					triangles.follow(mesh.Triangles, mesh.ChangedTriangles)
					if !slices.Equal(vertices, mesh.Vertices) ||
						!slices.Equal(triangles[:len(mesh.Triangles)], mesh.Triangles) {
						t.Fatalf("update %d leaves a change unreported", update)
					}
					err := mesh.CheckClosed()
					if err != nil || stats.Triangles != mesh.Size() || stats.Triangles > c.target.Limit() {
						t.Fatalf("update %d has %d triangles and %+v: %v", update, mesh.Size(), stats, err)
					}
				}
				target.Time = 0
				checkOnTheGround(t, ground, settle(t, refiner, view, target))
			})
		})
	}
}

func checkOnTheGround(t *testing.T, ground *terrain.Terrain, mesh *lod.Mesh) {
	t.Helper()
	vertices := lod.Weld(mesh.Faces()).Vertices
	points, shapes := make([]icosphere.Point, len(vertices)), make([]terrain.Shape, len(vertices))
	for i, v := range vertices {
		points[i] = v.Point
	}
	ground.Shapes(points, shapes)
	for i, v := range vertices {
		if v.Height != shapes[i].Height {
			t.Fatalf("the settled vertex %+v is off the ground, which is at %g", v, shapes[i].Height)
		}
	}
}

func TestRefinersReportLittleChangeInFlight(t *testing.T) {
	ground := testworld.New(t, "earth").Terrain
	poses := flight.New(ground, flight.Skim)[:50]
	eachRefiner(t, ground, func(t *testing.T, refiner lod.Refiner) {
		var vertices mirror[lod.Vertex]
		copied := make([]int, len(poses))
		for i, pose := range poses {
			mesh, _ := refiner.Refine(pose.View(size), lod.Target{Error: 1})
			copied[i] = vertices.follow(mesh.Vertices, mesh.ChangedVertices)
		}
		if most := slices.Max(copied[1:]); most == 0 || most > copied[0]/4 {
			t.Errorf("an update changes up to %d vertices of %d", most, copied[0])
		}
	})
}

// However little time it gets, a refiner does a part of the work and ends with about the mesh that it would have had.
func TestRefinersSpreadTheirWorkOverUpdates(t *testing.T) {
	ground := testworld.New(t, "earth").Terrain
	view := testworld.Descent(ground, size)[3].View
	for _, r := range refiners() {
		want := settle(t, r.NewRefiner(ground, gpu.Options{}), view, lod.Target{Error: 2}).Size()
		refiner, hurried := r.NewRefiner(ground, gpu.Options{}), lod.Target{Error: 2, Time: time.Nanosecond}
		_, stats := refiner.Refine(view, hurried)
		if !stats.Unsettled || stats.Triangles > want/4 {
			t.Errorf("%s: with no time, the first update gives %+v", r.Name, stats)
		}
		for stats.Unsettled {
			time.Sleep(100 * time.Microsecond) // as drawing would, which leaves workers their turn
			_, stats = refiner.Refine(view, hurried)
		}
		if math.Abs(float64(stats.Triangles-want)) > 0.05*float64(want) {
			t.Errorf("%s: it ends with %d triangles, want about %d", r.Name, stats.Triangles, want)
		}
	}
}

// circuit returns the views of part of the flight skim, there and back, so that it can be flown for ever.
func circuit(ground *terrain.Terrain, frames int, size image.Point) func(frame int) lod.View {
	poses := flight.New(ground, flight.Skim)
	return func(frame int) lod.View {
		frame %= 2 * frames
		return poses[min(frame, 2*frames-frame)].View(size)
	}
}

// heldBytes returns the memory in use.
func heldBytes() float64 {
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	return float64(memory.HeapAlloc)
}

func TestRefinersAllocateNothingInSteadyFlight(t *testing.T) {
	ground := testworld.New(t, "earth").Terrain
	viewAt := circuit(ground, 200, size)
	eachRefiner(t, ground, func(t *testing.T, refiner lod.Refiner) {
		frame := 0
		lap := func() {
			for end := frame + 400; frame < end; frame++ {
				refiner.Refine(viewAt(frame), lod.Target{Error: 4})
			}
		}
		// A lap to warm up comes first. In the next the mesh may still reach a new size, and its arrays grow.
		if allocations := testing.AllocsPerRun(1, lap); allocations > 8 {
			t.Errorf("400 updates allocate %g times", allocations)
		}
	})
}

// Each stretch of flight is long enough for morphs to be under way everywhere, and its last frames are measured.
func TestRefinersMorphAndKeepThePromiseInFlight(t *testing.T) {
	const frames, measured = 60, 4
	ground := testworld.New(t, "earth").Terrain
	for _, name := range []string{flight.Skim, flight.Walk, flight.Descent} {
		poses := flight.New(ground, name)
		poses = poses[len(poses)*7/8:][:frames]
		t.Run(name, func(t *testing.T) {
			eachRefiner(t, ground, func(t *testing.T, refiner lod.Refiner) {
				var last []lod.Face
				for frame, pose := range poses {
					mesh, _ := refiner.Refine(pose.View(size), twoPixels)
					if frame < frames-measured-1 {
						continue
					}
					faces := mesh.Faces()
					if last != nil {
						picture := meter.Draw(faces, pose.View(size), ground.Radius())
						pop, reading := picture.Pop(ground, last), meter.Read(picture.Errors(ground))
						if cracks := len(picture.Cracks()); pop > 0.5 || cracks > 0 || !reading.Keeps(twoPixels.Error) {
							t.Errorf("frame %d has a pop of %.2f pixels, %d cracks, and errors of %+v",
								frame, pop, cracks, reading)
						}
					}
					last = faces
				}
			})
		})
	}
}
