package methods_test

import (
	"image"
	"path"
	"strings"
	"testing"

	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/testutil/gputest"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/meter"
)

func TestSteadyFlightNeitherWaitsNorUploadsPiecemeal(t *testing.T) {
	const frames, mostUploads = 8, 30 // a shaded frame adds its uniform blocks to those
	eachMethod(t, testworld.New(t, "earth"), func(r rig) {
		scene, mostWaits := r.renderer.Scene(), 0
		if strings.HasSuffix(r.T.Name(), "rebuild") {
			mostWaits = 1
		}
		for _, name := range []string{flight.Skim, flight.Spin} {
			poses := flight.New(r.Terrain, name)[100:][:1+frames]
			r.settle(poses[0].View(size), twoPixels)
			for frame, pose := range poses[1:] {
				before := scene.Calls()
				_, err := r.method.Update(pose.View(size), twoPixels)
				r.must(err)
				if calls := scene.Calls().Sub(before); calls.Waits > mostWaits || calls.Uploads > mostUploads {
					r.Errorf("frame %d of %s makes %+v", frame, name, calls)
				}
				scene.Finish() // as a swap would
			}
		}
	})
}

func TestNoLensMultipliesTheTriangles(t *testing.T) {
	ground := testworld.New(t, "earth").Terrain
	scene, pose := gputest.Scene(t, ground), flight.New(ground, flight.Skim)[600]
	roam := openNamed(t, scene, "roam")
	for name, most := range map[string]float64{"patch": 2.5, "stream": 2, "cbt": 2} {
		method := openNamed(t, scene, name)
		for _, fov := range []float64{1, 3, 150} {
			view := lod.View{Camera: pose.Camera, Size: image.Pt(1280, 720)}
			view.FOV = fov
			ratio := float64(len(method.settled(view, twoPixels))) / float64(len(roam.settled(view, twoPixels)))
			if ratio > most {
				t.Errorf("through %g°, %s draws %.2f times the triangles of roam", fov, name, ratio)
			}
		}
	}
}

// Ground that swings into view needs its neighbours in sight to be split first, and those must morph.
func TestASteadyTurnMakesNoPatchPop(t *testing.T) {
	ground := testworld.New(t, "earth").Terrain
	spin, small := flight.New(ground, flight.Spin), image.Pt(320, 180)
	const scale = 4 // of the picture that is refined for, over the one that is measured
	eachNamed(t, ground, []string{"patch", "tess"}, func(t *testing.T, f flyer) {
		end := map[string]int{"patch": 91, "tess": 271}[path.Base(t.Name())] // of a turn where it has such ground
		poses := spin[end-5 : end]
		f.settled(poses[0].View(small.Mul(scale)), twoPixels)
		var last []lod.Face
		for i, pose := range poses[1:] {
			if i == len(poses)-2 {
				last = f.faces()
			}
			f.update(pose.View(small.Mul(scale)), twoPixels)
		}
		picture := meter.Draw(f.faces(), poses[len(poses)-1].View(small), ground.Radius())
		pop, reading := scale*picture.Pop(ground, last), meter.Read(picture.Errors(ground))
		if pop > 0.5 || !reading.Keeps(twoPixels.Error/scale) {
			t.Errorf("it pops by %.2f px, with errors of %+v", pop, reading)
		}
	})
}

// High over mountains several levels fall due almost at once. Only a long stretch of flight shows a method lagging.
func TestMorphsKeepUpWithADescent(t *testing.T) {
	for _, c := range []struct {
		world  []string
		pixels float64
	}{{[]string{"earth"}, 2}, {[]string{"earth"}, 6}, {[]string{"terra", "seed=3"}, 2}} {
		ground, target := testworld.New(t, c.world[0], c.world[1:]...).Terrain, lod.Target{Error: c.pixels}
		poses := flight.New(ground, flight.Descent)[400:1000]
		eachNamed(t, ground, []string{"patch", "roam"}, func(t *testing.T, f flyer) {
			f.settled(poses[0].View(size), target)
			for i, pose := range poses {
				if i%50 < 49 {
					f.update(pose.View(size), target)
					continue
				}
				last := f.faces()
				f.update(pose.View(size), target)
				picture := meter.Draw(f.faces(), pose.View(size), ground.Radius())
				pop, reading := picture.Pop(ground, last), meter.Read(picture.Errors(ground))
				if pop > 0.5 || !reading.Keeps(c.pixels) {
					t.Errorf("%v: after %d frames it pops by %.2f px, with errors of %+v", c, i, pop, reading)
				}
			}
		})
	}
}

// From high up, terra's valleys are finer than a patch's cells, so halving those hardly lessens the error.
func TestPatchesKeepThePromiseHighOverValleys(t *testing.T) {
	ground := testworld.New(t, "terra", "seed=3").Terrain
	view := flight.New(ground, flight.Descent)[596].View(image.Pt(320, 180))
	faces := openNamed(t, gputest.Scene(t, ground), "patch").settled(view, twoPixels)
	if reading := meter.Read(meter.Draw(faces, view, ground.Radius()).Errors(ground)); !reading.Keeps(2) {
		t.Errorf("%+v", reading)
	}
}

// A method refines ahead of a moving camera. Once that has stopped, what it added must go again.
func TestASettledMeshHardlyDependsOnTheWayThere(t *testing.T) {
	ground := testworld.New(t, "earth").Terrain
	scene, poses := gputest.Scene(t, ground), flight.New(ground, flight.Skim)
	fresh, flown := openNamed(t, scene, "patch"), openNamed(t, scene, "patch")
	flown.settled(poses[150].View(size), twoPixels)
	view := poses[450].View(size)
	if got, want := len(flown.settled(view, twoPixels)), len(fresh.settled(view, twoPixels)); got > want*112/100 {
		t.Errorf("it has %d triangles, and a fresh one %d", got, want)
	}
}
