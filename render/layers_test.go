package render

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/texturing"
)

const everyLayer = DepthLayer | NormalLayer | LabelLayer | HeightLayer | CloudLayer | RadianceLayer

func (r *rig) layers(f Frame, supersample int) (*image.NRGBA, *Layers) {
	r.Helper()
	_, err := gpu.Settle(r.method, f.View, r.target)
	r.must(err)
	picture, layers, err := r.StillWithLayers(r.method, f, supersample, everyLayer)
	r.must(err)
	return picture, layers
}

func TestLayersLeaveThePictureAloneAndFollowItsPlants(t *testing.T) {
	r := newRig(t, testworld.New(t, "earth"))
	f := r.frameAt(r.place(viewpoint.Forest))
	for _, f.Quality = range []Quality{Low, High} {
		picture, l := r.layers(f, 1)
		if d := difference(picture, r.picture(f)); d != 0 {
			t.Errorf("%s: layers change the picture by %v", f.Quality, d)
		}
		mesh, kinds := r.Depths(), topDown(gpu.ReadTexels[float32](r.targets.kinds), f.Size.Y)
		plants := 0
		for i, depth := range l.Depth {
			drawn := kinds[i] == plantDepth
			plants += int(gpu.Bool(drawn))
			onMesh := depth == mesh[i] || math.Abs(float64(depth/mesh[i])-1) < 1e-6
			if !drawn && (!onMesh || l.Label[i] >= TreeLabel) ||
				drawn && (!onMesh && depth > mesh[i] || l.Label[i] < TreeLabel && l.Label[i] != ForestLabel) {
				t.Fatalf("%s: pixel %d is %v at %v m, before a mesh at %v", f.Quality, i, l.Label[i], depth, mesh[i])
			}
		}
		if plants < len(mesh)/4 {
			t.Errorf("%s: only %d pixels show plants", f.Quality, plants)
		}
	}
}

func TestTheLayersOfTilesAreThoseOfTheWhole(t *testing.T) {
	r := newRig(t, testworld.New(t, "earth"))
	f := r.frameAt(r.place(viewpoint.Coast))
	f.Roll, f.Lens.Shift[0], f.Lens.Shift[1], f.layers = 20, -0.213, 0.1, everyLayer
	picture, whole := r.layers(f, 2)
	inTiles, tiled, err := r.tiled(r.method, f, 2, 50)
	r.must(err)
	near := func(a, b float32) bool { return a == b || math.Abs(float64(a-b)) < 0.01*max(math.Abs(float64(a)), 1) }
	differing := 0
	for i := range whole.Depth {
		differing += int(gpu.Bool(whole.Label[i] != tiled.Label[i] || !near(whole.Depth[i], tiled.Depth[i]) ||
			!near(whole.Cloud[i], tiled.Cloud[i]) || !near(whole.Normal[3*i], tiled.Normal[3*i]) ||
			!near(whole.Radiance[3*i], tiled.Radiance[3*i])))
	}
	if d := difference(picture, inTiles); d > 1 || differing > len(whole.Depth)/100 {
		t.Errorf("the pictures differ by %.2f, and the layers in %d pixels", d, differing)
	}
}

// At low quality nothing but the tone curve and the dither lies between the two.
func TestRadianceTonesToThePicture(t *testing.T) {
	r := newRig(t, testworld.New(t, "earth"))
	f := r.frameAt(r.place(viewpoint.Valley))
	f.Quality = Low
	picture, l := r.layers(f, 1)
	for i, radiance := range slices.Collect(slices.Chunk(l.Radiance, 3)) {
		const exposure = 0.85 * sunIrradiance
		bleach := 0.02 * max(0.33*exposure*float64(radiance[0]+radiance[1]+radiance[2])-0.5, 0)
		var toned texturing.Color
		for c, light := range radiance {
			contrasted := math.Pow(exposure*float64(light)+bleach, 1.22)
			toned[c] = min(1.1*contrasted/(contrasted+0.6), 1)
		}
		for c, want := range toned.SRGB() {
			if math.Abs(255*want-float64(picture.Pix[4*i+c])) > 1.1 {
				t.Fatalf("pixel %d has the radiance %v and the colour %v", i, radiance, picture.Pix[4*i:][:3])
			}
		}
	}
}

// What the sun's disc loses to clouds tells their opacity, since it is far brighter than they are.
func TestCloudsAreAsOpaqueAsTheyAreToTheSun(t *testing.T) {
	r := newRig(t, testworld.New(t, "earth"))
	s := r.place(viewpoint.Plain)
	s.SunElevation, s.Pitch, s.FOV = 30, 30, 4
	clouds, middle := r.world.Spec.Clouds, 45*160+80
	var least, most float32 = 1, 0
	r.picture(r.frameAt(s)) // any mesh will do
	for turn := range 6 {
		s.Heading, s.SunAzimuth = 60*float64(turn), 60*float64(turn)
		with := func(cover float64) *Layers {
			clouds.Cover = cover
			r.SetClouds(clouds)
			f := r.frameAt(s)
			f.NoPlants = true
			_, l, err := r.StillWithLayers(r.method, f, 1, CloudLayer|RadianceLayer)
			r.must(err)
			return l
		}
		cloudless, cloudy := with(0), with(0.75)
		opacity, lost := cloudy.Cloud[middle], 1-cloudy.Radiance[3*middle]/cloudless.Radiance[3*middle]
		if least, most = min(least, opacity), max(most, opacity); math.Abs(float64(opacity-lost)) > 0.01 ||
			slices.Max(cloudless.Cloud) != 0 {
			t.Errorf("at heading %v the opacity is %.3f, and the sun loses %.3f", s.Heading, opacity, lost)
		}
	}
	if least > 0.1 || most < 0.5 {
		t.Errorf("the opacities only run from %v to %v", least, most)
	}
}

// Half a sample is a quarter of a pixel, which on this slope would be a hundredth of the depth.
func TestAnEvenNumberOfSamplesGivesTheDepthAtThePixelsCentre(t *testing.T) {
	inverse := func(x, y float64) float32 { // a slope, and a nearer wall on the right
		if x > 4.6 {
			return 9
		}
		return float32(1 + 0.03*x + 0.05*y)
	}
	tile := &stillTile{8, image.Rect(0, 0, 8, 4), image.Rect(0, 0, 16, 8), 2}
	geometry := make([]float32, 4*16*8)
	for i := range 16 * 8 {
		geometry[4*tile.index(image.Pt(i%16, i/16))+3] = inverse((float64(i%16)+0.5)/2, (float64(i/16)+0.5)/2)
	}
	l := newLayers(DepthLayer, 8*4)
	tile.gatherGeometry(l, geometry, make([]uint8, 16*8))
	for i, depth := range l.Depth {
		if want := 1 / inverse(float64(i%8)+0.5, float64(i/8)+0.5); math.Abs(float64(depth/want)-1) > 1e-6 {
			t.Errorf("pixel %d has the depth %v, want %v", i, depth, want)
		}
	}
}

func TestLabelsKeepTheOrderOfTheMaterials(t *testing.T) {
	if SnowLabel-SoilLabel+1 != texturing.Count || ForestLabel.String() != "forest" {
		t.Error("a new material needs a label of its own, after all the others")
	}
}
