package render

import (
	"image"
	"math"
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

func TestShadingsAndTilesAgree(t *testing.T) {
	r := newRig(t, testworld.New(t, "earth"))
	f := r.frameAt(r.place(viewpoint.Valley))
	whole := r.picture(f)
	tiled, _, err := r.tiled(r.method, f, 1, 50)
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
	// The detail is coarser than a pixel, so that shading drops no octave.
	r := newRig(t, testworld.New(t, "earth", "terrain.detail=2km"))
	f := r.frameAt(viewpoint.Above(r.world.Terrain, r.place(viewpoint.Peak).Latitude,
		r.place(viewpoint.Peak).Longitude, 12e3))
	f.Pitch, f.Show = -90, Material
	fine, projection, depths := r.picture(f), f.Projection(r.world.Terrain.Radius()), r.Depths()
	tints := [][3]float64{
		{0.55, 0.35, 0.2}, {0.62, 0.5, 0.68}, {0.5, 0.78, 0.28}, {0.05, 0.4, 0.18}, {0.95, 0.85, 0.45},
		{0.45, 0.45, 0.45}, {1, 1, 1},
	}
	materialAt := func(picture *image.NRGBA, i int) int {
		c := picture.Pix[4*i:]
		m := slices.IndexFunc(tints, func(tint [3]float64) bool {
			return mgl64.Vec3(tint).Mul(255).Sub(mgl64.Vec3{float64(c[0]), float64(c[1]), float64(c[2])}).Len() < 1
		})
		if m < 0 {
			t.Fatalf("pixel %d has the colour %v, which is no material's", i, c[:3])
		}
		return m
	}
	r.target.Error = 2
	coarse, wrong, changed, seen := r.picture(f), 0, 0, map[int]bool{}
	for i, depth := range depths {
		position := projection.FromCamera(projection.Ray(float64(i%160)+0.5, float64(i/160)+0.5).Mul(float64(depth)))
		var sample [1]terrain.Sample
		r.world.Terrain.Samples([]icosphere.Point{icosphere.Toward(position)}, sample[:])
		got := materialAt(fine, i)
		seen[got] = true
		evaluated := (i%160+89-i/160)%2 == 0 // the other pixels blend the fields of their neighbours
		wrong += int(gpu.Bool(evaluated && got != int(r.world.Spec.Materials.Dominant(&sample[0]))))
		changed += int(gpu.Bool(got != materialAt(coarse, i)))
	}
	t.Logf("of %d pixels in %d materials, %d differ from the CPU's, and %d on a coarse mesh",
		len(depths), len(seen), wrong, changed)
	if len(seen) < 2 || wrong > len(depths)/1000 || changed > len(depths)/30 {
		t.Fail()
	}
}

func TestSupersamplingBlendsNoDataAsColour(t *testing.T) {
	r := newRig(t, testworld.New(t, "earth"))
	f := r.frameAt(r.place(viewpoint.Valley))
	still := func(show Show, size image.Point, supersample int) *image.NRGBA {
		frame := f
		frame.Show, frame.Size = show, size
		picture, err := r.Still(r.method, frame, supersample)
		r.must(err)
		return picture
	}
	r.picture(f)
	for _, show := range []Show{Material, Level, Height, Mask} {
		if d := difference(still(show, f.Size, 1), still(show, f.Size, 3)); d != 0 {
			t.Errorf("supersampling changes %s by %.2f", show, d)
		}
	}
	normalAt := func(picture *image.NRGBA, x, y int) mgl64.Vec3 {
		c := picture.NRGBAAt(x, y)
		return mgl64.Vec3{float64(c.R), float64(c.G), float64(c.B)}.Mul(2.0 / 255).Sub(mgl64.Vec3{1, 1, 1})
	}
	samples, pixels := still(Normal, f.Size.Mul(2), 1), still(Normal, f.Size, 2)
	for i := range f.Size.X * f.Size.Y {
		x, y := i%f.Size.X, i/f.Size.X
		var sum mgl64.Vec3
		for k := range 4 {
			if n := normalAt(samples, 2*x+k%2, 2*y+k/2); n.Len() < 1.1 { // the sky's black is no unit vector
				sum = sum.Add(n)
			}
		}
		if got := normalAt(pixels, x, y); got != (mgl64.Vec3{-1, -1, -1}) && got.Sub(sum.Normalize()).Len() > 0.01 {
			t.Fatalf("pixel %d,%d has the normal %v, but its samples add up to %v", x, y, got, sum)
		}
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
		t.Errorf("twilight has the brightness %.1f, and adapted %.1f",
			difference(fixed, black), difference(adapted, black))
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
	second, day := difference(with(0.5, 0), with(0.5, 1)), difference(with(0.5, 0), with(0.5, 86400))
	if second > 0.2 || day < 3 {
		t.Errorf("clouds change by %.2f in a second and %.2f in a day", second, day)
	}
}
