package render

import (
	"flag"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/testutil/gputest"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/roam"
	"github.com/planet/planet/terrain"
	"github.com/planet/planet/world"
)

var update = flag.Bool("update", false, "write the golden pictures anew")

// A rig renders small pictures of a world.
type rig struct {
	*testing.T
	*Renderer
	method gpu.Method
	target lod.Target
}

func newRig(t *testing.T, w *world.World) *rig {
	r := gputest.Kept(New(gputest.Context(t), w))(t)
	return &rig{t, r, gputest.Kept(r.Scene().Adapt(roam.New(w.Terrain)))(t), lod.Target{Error: 0.5}}
}

func (r *rig) frameAt(s viewpoint.Viewpoint) Frame {
	return Frame{View: lod.View{Camera: s.Camera(r.world.Terrain), Size: image.Pt(160, 90)}, Sun: s.Sun(), Time: s.Time}
}

func (r *rig) place(p viewpoint.Place) viewpoint.Viewpoint { return viewpoint.Find(r.world.Terrain, p) }

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) picture(f Frame) *image.NRGBA {
	r.Helper()
	_, err := gpu.Settle(r.method, f.View, r.target)
	r.must(err)
	r.must(r.Draw(r.method, f))
	return r.Image()
}

// radiance returns the last frame's HDR buffer, four values a pixel from the top left. It must all be finite.
func (r *rig) radiance() []float32 {
	r.Helper()
	values := topDown(gpu.ReadTexels[float32](r.targets.radiance), r.targets.size.Y)
	for i, x := range values {
		if !(x >= 0 && x < 65504) {
			r.Fatalf("pixel %d has the radiance %v", i/4, x)
		}
	}
	return values
}

// difference returns the mean absolute difference of two pictures' channels, from 0 to 255.
func difference(a, b *image.NRGBA) float64 {
	sum := 0.0
	for i := range a.Pix {
		sum += math.Abs(float64(a.Pix[i]) - float64(b.Pix[i]))
	}
	return sum / float64(len(a.Pix)) * 4 / 3
}

func TestTheLookStaysAsItIs(t *testing.T) {
	const tolerance = 1 // Mesa 22 and 26 differ by 0.1; GPUs filter textures more coarsely
	r := newRig(t, testworld.New(t, "earth"))
	dusk := r.place(viewpoint.Valley)
	dusk.SunElevation = 2
	for name, s := range map[string]viewpoint.Viewpoint{"orbit": r.place(viewpoint.Orbit), "coast": r.place(viewpoint.Coast), "peak": r.place(viewpoint.Peak), "dusk": dusk} {
		got, path := r.picture(r.frameAt(s)), filepath.Join("testdata", name+".png")
		if *update {
			r.save(path, got)
		}
		file, err := os.Open(path)
		r.must(err)
		golden, err := png.Decode(file)
		r.must(err)
		r.must(file.Close())
		d := difference(got, &image.NRGBA{Pix: golden.(*image.RGBA).Pix})
		if t.Logf("%s differs by %.2f", name, d); d > tolerance {
			r.save(filepath.Join(t.ArtifactDir(), name+".png"), got)
			t.Errorf("%s has changed: see it with -artifacts, and accept it with -update", name)
		}
	}
}

func (r *rig) save(path string, picture image.Image) {
	file, err := os.Create(path)
	r.must(err)
	r.must(png.Encode(file, picture))
	r.must(file.Close())
}

func TestShadingsAndTilesAgree(t *testing.T) {
	r := newRig(t, testworld.New(t, "earth"))
	f := r.frameAt(r.place(viewpoint.Valley))
	whole := r.picture(f)
	tiled, err := r.tiled(r.method, f, 1, 50)
	r.must(err)
	if d := difference(whole, tiled); d > 1 {
		t.Errorf("tiles differ from the whole by %.2f", d)
	}
	f.Show = Normal
	analytic := r.picture(f)
	for shading, tolerance := range map[Shading]float64{FiniteDifference: 7, Cached: 10} {
		f.Shading = shading
		if d := difference(analytic, r.picture(f)); d == 0 || d > tolerance {
			t.Errorf("%s normals differ from analytic ones by %.2f", shading, d)
		}
	}
}

// The terrain cache only fills in its edges as the eye moves. That must leave what a fresh one would hold.
func TestAPictureDoesNotDependOnTheWayThere(t *testing.T) {
	r := newRig(t, testworld.New(t, "earth"))
	s := r.place(viewpoint.Valley)
	f := r.frameAt(s)
	f.Quality = Low
	fresh := r.picture(f)
	for step := 12; step >= 0; step-- {
		f.Over = s.Point().Travel(50, 0.002*float64(step))
		r.must(r.Draw(r.method, f))
	}
	if d := difference(fresh, r.Image()); d > 0.3 {
		t.Errorf("they differ by %.2f", d)
	}
}

func TestMaterialsMatchTheCPUsAtAnyLevelOfDetail(t *testing.T) {
	r := newRig(t, testworld.New(t, "earth", "terrain.detail=2km")) // coarser than a pixel, so that shading drops no octave
	f := r.frameAt(viewpoint.Above(r.world.Terrain, r.place(viewpoint.Peak).Latitude, r.place(viewpoint.Peak).Longitude, 12e3))
	f.Pitch, f.Show = -90, Material
	fine, projection, depths := r.picture(f), f.Projection(r.world.Terrain.Radius()), r.Depths()
	tints := [][3]float64{{0.55, 0.35, 0.2}, {0.62, 0.5, 0.68}, {0.5, 0.78, 0.28}, {0.05, 0.4, 0.18}, {0.95, 0.85, 0.45}, {0.45, 0.45, 0.45}, {1, 1, 1}}
	want := image.NewNRGBA(fine.Rect)
	for i, depth := range depths {
		if (i%160+89-i/160)%2 != 0 { // the terrain is not evaluated for this pixel
			copy(want.Pix[4*i:], fine.Pix[4*i:][:4])
			continue
		}
		position := projection.FromCamera(projection.Ray(float64(i%160)+0.5, float64(i/160)+0.5).Mul(float64(depth)))
		var sample [1]terrain.Sample
		r.world.Terrain.Samples([]icosphere.Point{icosphere.Toward(position)}, sample[:])
		var tint mgl64.Vec3
		for m, weight := range r.world.Spec.Materials.Weights(&sample[0]) {
			tint = tint.Add(mgl64.Vec3(tints[m]).Mul(255 * weight))
		}
		copy(want.Pix[4*i:], []uint8{uint8(tint[0] + 0.5), uint8(tint[1] + 0.5), uint8(tint[2] + 0.5), 255})
	}
	r.target.Error = 2
	if counterpart, coarse := difference(fine, want), difference(fine, r.picture(f)); counterpart > 0.25 || coarse > 3 {
		t.Errorf("the GPU's materials differ from the CPU's by %.2f, and on a coarse mesh by %.2f", counterpart, coarse)
	}
}

func TestExposureAdaptsOnlyWhenAsked(t *testing.T) {
	r := newRig(t, testworld.New(t, "earth"))
	s := r.place(viewpoint.Plain)
	s.SunElevation = -3
	f, black := r.frameAt(s), &image.NRGBA{Pix: slices.Repeat([]uint8{0, 0, 0, 255}, 160*90)}
	fixed := r.picture(f)
	f.Adapt = 10
	adapted := r.picture(f)
	f.Adapt = 0
	if difference(adapted, black) < 2*difference(fixed, black) || difference(fixed, r.picture(f)) != 0 {
		t.Errorf("twilight has the brightness %.1f, and adapted %.1f", difference(fixed, black), difference(adapted, black))
	}
}

func TestCloudsFollowTheirCoverAndTheClock(t *testing.T) {
	r := newRig(t, testworld.New(t, "earth"))
	f, clouds := r.frameAt(r.place(viewpoint.Orbit)), r.world.Spec.Clouds
	with := func(cover, time float64) *image.NRGBA {
		clouds.Cover, f.Time = cover, time
		r.SetClouds(clouds)
		return r.picture(f)
	}
	cloudless, last := with(0, 0), 0.0
	for _, cover := range []float64{0.2, 0.5, 1} {
		d := difference(cloudless, with(cover, 0))
		if d < last+1 {
			t.Errorf("a cover of %v changes the picture by %.1f, and less by %.1f", cover, d, last)
		}
		last = d
	}
	if second, day := difference(with(0.5, 0), with(0.5, 1)), difference(with(0.5, 0), with(0.5, 86400)); second > 0.2 || day < 3 {
		t.Errorf("clouds change by %.2f in a second and %.2f in a day", second, day)
	}
}
