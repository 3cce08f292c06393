package methods_test

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/methods"
	"github.com/planet/planet/internal/testutil/gputest"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/meter"
	"github.com/planet/planet/render"
	"github.com/planet/planet/world"
)

var size = image.Pt(256, 144)

// A rig is a method open on a world.
type rig struct {
	*testing.T
	*world.World
	gpu.Registration
	renderer *render.Renderer
	method   gpu.Method
}

// eachMethod runs a test on every adaptive method.
func eachMethod(t *testing.T, w *world.World, test func(rig)) {
	for _, registration := range methods.Adaptive() {
		t.Run(registration.Name, func(t *testing.T) {
			t.Parallel()
			renderer := gputest.Kept(render.New(gputest.Context(t), w))(t)
			test(rig{t, w, registration, renderer, gputest.Kept(registration.Open(renderer.Scene(), gpu.Options{}))(t)})
		})
	}
}

func (r rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r rig) capture() []lod.Face {
	r.Helper()
	faces, err := r.method.Capture()
	r.must(err)
	return faces
}

func (r rig) settle(view lod.View, target lod.Target) lod.Stats {
	r.Helper()
	stats, err := gpu.Settle(r.method, view, target)
	r.must(err)
	return stats
}

// depths draws the mesh as it is with OpenGL.
func (r rig) depths(view lod.View) []float32 {
	r.Helper()
	r.must(r.renderer.Draw(r.method, render.Frame{View: view, Show: render.Mask}))
	return r.renderer.Depths()
}

func (r rig) above(p icosphere.Point, altitude float64) lod.View {
	latitude, longitude := p.LatLon()
	return lod.View{Camera: viewpoint.Above(r.Terrain, latitude, longitude, altitude).Camera(r.Terrain), Size: size}
}

// checkPromise measures the triangles really drawn against the height function.
func (r rig) checkPromise(view testworld.View, target lod.Target) {
	r.Helper()
	reading := meter.Read(meter.Draw(r.capture(), view.View, r.Terrain.Radius()).Errors(r.Terrain))
	if reading.Pixels == 0 || !reading.Keeps(target.Error) {
		r.Errorf("from %s the errors are %+v, against a target of %g", view.Name, reading, target.Error)
	}
}

func (r rig) checkClosed(name string) {
	r.Helper()
	if err := lod.Weld(r.capture()).CheckClosed(); err != nil {
		r.Errorf("from %s: %v", name, err)
	}
}

func TestMeshesAreClosedAndKeepThePromise(t *testing.T) {
	worlds := [][]string{{"earth", "seed=1"}, {"earth", "seed=2"}}
	for _, preset := range world.Presets() {
		worlds = append(worlds, []string{preset})
	}
	if testing.Short() {
		worlds = [][]string{{"earth"}, {"moon"}, {"tiny"}, {"sphere"}}
	}
	for _, words := range worlds {
		t.Run(strings.Join(words, " "), func(t *testing.T) {
			eachMethod(t, testworld.New(t, words[0], words[1:]...), func(r rig) {
				target := lod.Target{Error: 2, NoCull: true}
				for _, view := range testworld.Descent(r.Terrain, size) {
					r.settle(view.View, target)
					r.checkClosed(view.Name)
					r.checkPromise(view, target)
				}
			})
		})
	}
}

// stream-rebuild does not probe an edge, and on this world a spire of an island fits between two points of
// the sea floor.
func TestAnIslandIsFoundBetweenPointsOfTheSeaFloor(t *testing.T) {
	ground := testworld.New(t, "earth", "radius=1km", "terrain.relief=10").Terrain
	at := viewpoint.Viewpoint{
		Latitude: -6.771701, Longitude: -167.530123, Altitude: 84.1, Heading: 180, Pitch: -24.7, FOV: 60,
	}
	view := lod.View{Camera: at.Camera(ground), Size: image.Pt(128, 72)}
	faces := openNamed(t, gputest.Scene(t, ground), "stream-rebuild").settled(view, twoPixels)
	if reading := meter.Read(meter.Draw(faces, view, ground.Radius()).Errors(ground)); !reading.Keeps(2) {
		t.Errorf("the errors are %+v", reading)
	}
}

func TestABudgetLeavesAWholeMesh(t *testing.T) {
	eachMethod(t, testworld.New(t, "earth"), func(r rig) {
		views := testworld.Descent(r.Terrain, image.Pt(1280, 720))
		if testing.Short() {
			views = append(views[:1], views[len(views)-1])
		}
		for _, view := range views {
			for _, budget := range []int{9000, r.BaseTriangles} {
				stats := r.settle(view.View, lod.Target{Error: 0.25, Budget: budget, NoCull: true})
				drawn := len(r.capture())
				if drawn > budget || drawn < budget/4 || drawn != stats.Triangles || !stats.OverBudget {
					r.Errorf("from %s a budget of %d gives %d triangles and %+v", view.Name, budget, drawn, stats)
				}
				r.checkClosed(view.Name)
			}
		}
	})
}

func TestAStillCameraStopsChangingTheMesh(t *testing.T) {
	eachMethod(t, testworld.New(t, "earth"), func(r rig) {
		view, target := testworld.Descent(r.Terrain, size)[2].View, lod.Target{Error: 4}
		r.settle(view, target)
		before := r.depths(view)
		stats, err := r.method.Update(view, target)
		r.must(err)
		differing := differ(before, r.depths(view), 0)
		if differing > 0 || stats.Splits+stats.Merges+stats.UploadedBytes > 0 {
			r.Errorf("another update changes %d pixels: %+v", differing, stats)
		}
	})
}

func TestABadViewIsRefusedAndHarmsNothing(t *testing.T) {
	eachMethod(t, testworld.New(t, "earth"), func(r rig) {
		views, target := testworld.Descent(r.Terrain, size), lod.Target{Error: 4}
		for round := range 2 { // before the first mesh, and after
			for want, spoil := range map[string]func(*lod.View, *lod.Target){
				"Size":      func(v *lod.View, _ *lod.Target) { v.Size = image.Point{} },
				"Error":     func(_ *lod.View, t *lod.Target) { *t = lod.Target{} },
				"is NaN":    func(_ *lod.View, t *lod.Target) { t.Error = math.NaN() },
				"Criterion": func(_ *lod.View, t *lod.Target) { t.Criterion = 7 },
				"Height":    func(v *lod.View, _ *lod.Target) { v.Height = math.NaN() },
				"Inf":       func(v *lod.View, _ *lod.Target) { v.Pitch = math.Inf(1) },
				"FOV":       func(v *lod.View, _ *lod.Target) { v.FOV = 0 },
				"Over":      func(v *lod.View, _ *lod.Target) { v.Over = icosphere.At(math.NaN(), 0) },
			} {
				view, target := views[round].View, target
				spoil(&view, &target)
				if _, err := r.method.Update(view, target); err == nil || !strings.Contains(err.Error(), want) {
					r.Fatalf("want an error with %q, got %v", want, err)
				}
			}
			r.settle(views[round].View, target)
			r.checkPromise(views[round], target)
		}
	})
}

func TestTheEdgeCriterionIgnoresTheGround(t *testing.T) {
	eachMethod(t, testworld.New(t, "sphere"), func(r rig) {
		view := r.above(icosphere.At(35, 45), 1000)
		view.Pitch = -90
		r.settle(view, lod.Target{Error: 3, Criterion: lod.ByEdge})
		projection, longest := view.Projection(r.Terrain.Radius()), 0.0
		for _, face := range r.capture() {
			for i := range face {
				a := projection.ToCamera(face[i].Position(projection.Radius))
				b := projection.ToCamera(face[(i+1)%3].Position(projection.Radius))
				at := projection.Pixel(a)
				if a[2] > 0 && a[2] < 1001 && image.Pt(int(at[0]),
					int(at[1])).In(image.Rectangle{Max: size}.Inset(30)) {
					longest = max(longest, projection.Pixel(b).Sub(at).Len())
				}
			}
		}
		if want := 3.0 * lod.EdgePerError; longest < want/3 || longest > want*2 {
			r.Errorf("the longest edge has %.1f pixels, want about %g", longest, want)
		}
	})
}

// differ counts the pixels whose depths differ by more than a share.
func differ[A, B float32 | float64](a []A, b []B, share float64) (n int) {
	for i := range a {
		if x, y := float64(a[i]), float64(b[i]); x != y && math.Abs(x-y) > share*min(x, y) {
			n++
		}
	}
	return n
}

func TestNoSlitsOverTheBaseMesh(t *testing.T) {
	points, faces := icosphere.Icosahedron()
	corner, other := points[faces[7][0]], points[faces[7][1]]
	eachMethod(t, testworld.New(t, "earth"), func(r rig) {
		for _, over := range []icosphere.Point{corner, icosphere.Midpoint(corner, other), icosphere.At(90, 0)} {
			for _, altitude := range []float64{100e3, 1000, 2} {
				view := r.above(over, 0)
				view.Height, view.Pitch = r.Terrain.Height(over)+altitude, -90
				r.settle(view, lod.Target{Error: 2})
				for i, depth := range r.depths(view) {
					if math.IsInf(float64(depth), 0) {
						r.Fatalf("%g m over %v, pixel %d shows the background", altitude, over.Unit(), i)
					}
				}
			}
		}
	})
}

// OpenGL must show what a float64 rasteriser shows of the same triangles. Only outlines may differ.
func TestDepthFromTheFeetToFarPeaks(t *testing.T) {
	eachMethod(t, testworld.New(t, "earth"), func(r rig) {
		peak := viewpoint.Find(r.Terrain, viewpoint.Peak)
		for _, pixels := range []float64{2, 20} {
			view := r.above(peak.Point(), 0.5)
			r.settle(view, lod.Target{Error: pixels})
			drawn, exact := r.depths(view), meter.Draw(r.capture(), view, r.Terrain.Radius())
			if n := differ(drawn, exact.Depth, 0.01); n > len(drawn)/500 {
				r.Errorf("at an error of %g, %d pixels have the wrong depth", pixels, n)
			}
			if feet := drawn[len(drawn)-size.X/2]; math.IsInf(float64(feet), 0) {
				r.Errorf("at an error of %g there is a hole at the feet", pixels)
			}
		}
	})
}

// A depth that is right to 0.02% at every step leaves the ground within 0.1 px of its float64 projection at 720p.
func TestTheGroundDoesNotShake(t *testing.T) {
	eachMethod(t, testworld.New(t, "earth"), func(r rig) {
		start := icosphere.At(35, 45)
		view := r.above(start, 0)
		view.Height, view.Pitch, view.Size = r.Terrain.Height(start)+2, -60, image.Pt(64, 36)
		r.settle(view, lod.Target{Error: 1})
		faces := r.capture()
		for step := range 200 {
			view.Over = start.Travel(30, float64(step)*0.001/r.Terrain.Radius()*180/math.Pi)
			if n := differ(r.depths(view), meter.Draw(faces, view, r.Terrain.Radius()).Depth, 2e-4); n > 20 {
				r.Fatalf("after %d mm, %d pixels have the wrong depth", step, n)
			}
		}
	})
}

func TestCullingHidesNothingInSight(t *testing.T) {
	eachMethod(t, testworld.New(t, "moon"), func(r rig) {
		random := rand.New(rand.NewPCG(1, 2))
		whole := r
		whole.method = gputest.Kept(r.Open(r.renderer.Scene(), gpu.Options{}))(r.T)
		for pose := range 6 {
			view := r.above(icosphere.At(random.Float64()*160-80, random.Float64()*360), 2*math.Pow(10, float64(pose)))
			view.Heading = random.Float64() * 360
			r.settle(view, lod.Target{Error: 3})
			whole.settle(view, lod.Target{Error: 3, NoCull: true})
			if n := differ(r.depths(view), whole.depths(view), 1e-4); n > 0 {
				r.Errorf("pose %d: culling changes %d pixels", pose, n)
			}
			r.checkPromise(testworld.View{View: view, Name: fmt.Sprint("pose ", pose)}, lod.Target{Error: 3})
		}
	})
}

// The test runs itself again with Mesa told to offer no more than macOS does.
func TestUnderOpenGL41(t *testing.T) {
	if os.Getenv("MESA_GL_VERSION_OVERRIDE") == "" {
		child := exec.Command(os.Args[0], "-test.run=^TestUnderOpenGL41$")
		child.Env = append(os.Environ(), "MESA_GL_VERSION_OVERRIDE=4.1", "MESA_GLSL_VERSION_OVERRIDE=410",
			"MESA_SHADER_CACHE_DISABLE=true",
			"MESA_EXTENSION_OVERRIDE=-GL_ARB_compute_shader -GL_ARB_shader_storage_buffer_object "+
				"-GL_ARB_clip_control -GL_KHR_debug "+
				"-GL_ARB_shading_language_420pack -GL_ARB_shader_image_load_store -GL_ARB_direct_state_access "+
				"-GL_ARB_buffer_storage -GL_ARB_gpu_shader_int64")
		if output, err := child.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
		return
	}
	w := testworld.New(t, "classic")
	renderer := gputest.Kept(render.New(gputest.Context(t), w))(t)
	if driver := renderer.Scene().Driver; strings.Contains(driver.Version, "Mesa") && driver.AtLeast(4, 2) {
		t.Fatalf("the driver still offers %s", driver.Version)
	}
	view, target := testworld.Descent(w.Terrain, size)[3], lod.Target{Error: 3}
	for _, registration := range methods.Adaptive() {
		method, err := registration.Open(renderer.Scene(), gpu.Options{})
		if err != nil && registration.Name == "cbt" && strings.Contains(err.Error(), "4.3") {
			continue // it needs compute shaders, and says so
		}
		r := rig{t, w, registration, renderer, gputest.Kept(method, err)(t)}
		r.settle(view.View, target)
		r.checkPromise(view, target)
		n := differ(r.depths(view.View), meter.Draw(r.capture(), view.View, w.Terrain.Radius()).Depth, 0.01)
		if n > size.X*size.Y/500 {
			t.Errorf("%s: %d pixels have the wrong depth", registration.Name, n)
		}
	}
}
