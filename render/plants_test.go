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
	"github.com/planet/planet/internal/sites"
	"github.com/planet/planet/internal/testutil/gputest"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/patch"
	"github.com/planet/planet/render/internal/models"
	"github.com/planet/planet/terrain"
)

// A placed is a plant as the GPU holds it.
type placed struct {
	sites.Site
	stratum       sites.Stratum
	model         int
	height, scale float64
}

// placed places the plants for a view, and reads them back.
func (r *rig) placed(at viewpoint.Viewpoint) (all []placed) {
	f := r.frameAt(at)
	f.Size, f.Quality = image.Pt(320, 180), Medium
	r.must(r.Draw(r.method, f))
	for _, w := range r.placePlants(&f, r.plantRanges(&f)) {
		footings, looks, side := gpu.ReadTexels[float32](w.footings), gpu.ReadTexels[float32](w.looks), w.cells.Dx()
		for i := range side * side {
			if scale := looks[4*i+3]; scale != 0 {
				site, ours := w.lattice.Site(image.Pt(i%side, i/side).Mod(w.cells))
				if !ours || site.Rank >= sites.Fullest {
					r.Fatalf("something stands at %+v, which is on its own face: %v", site, ours)
				}
				model, height := int(footings[4*i+3]), float64(footings[4*i+2])
				all = append(all, placed{site, w.stratum, model, height, float64(scale)})
			}
		}
	}
	return all
}

func TestPlantsStandOnFirmDryGround(t *testing.T) {
	r := newRig(t, testworld.New(t, "terra", "clouds.cover=0"))
	ground := r.world.Terrain
	views := append(viewpoint.Random(ground, 1, 10),
		viewpoint.FindAll(ground, viewpoint.River, viewpoint.Coast, viewpoint.Valley, viewpoint.Forest)...)
	kinds, count, steepest, worst := map[int]bool{}, 0, 0.0, [sites.Strata]float64{}
	for _, at := range views {
		at.Altitude = 2
		for _, p := range r.placed(at) {
			kinds[p.model], count = true, count+1
			// The slope is taken across the plant's cell.
			var around [5]icosphere.Point
			var shapes [len(around)]terrain.Shape
			for i := range around {
				metres := float64(min(i, 1)) * p.stratum.Cell() / 2
				around[i] = p.Travel(90*float64(i), mgl64.RadToDeg(metres/ground.Radius()))
			}
			ground.Shapes(around[:], shapes[:])
			rise := math.Hypot(float64(shapes[1].Height-shapes[3].Height), float64(shapes[2].Height-shapes[4].Height))
			steepest = max(steepest, mgl64.RadToDeg(math.Atan2(rise, p.stratum.Cell())))
			if depth := ground.WaterAt(p.Point).Depth; depth > 0 {
				t.Fatalf("%+v is in %.3f m of water", p, depth)
			}
			if p.model < models.Litter {
				depth, _ := models.All()[p.model].Extent(0)
				worst[p.stratum] = max(worst[p.stratum], p.height+depth*p.scale-float64(shapes[0].Height))
			}
		}
	}
	t.Logf("%d plants of %d models, on slopes up to %.0f°; by stratum, their roots end at most %.3f m above the ground",
		count, len(kinds), steepest, worst)
	if len(kinds) < models.Count*3/4 || slices.Max(worst[:]) > 0.01 || steepest > 55 {
		t.Fail()
	}
}

func TestNoPlacePutsTheEyeInATree(t *testing.T) {
	for _, seed := range []string{"1", "2", "3"} {
		r := newRig(t, testworld.New(t, "earth", "seed="+seed, "clouds.cover=0", "climate.moisture=0.7"))
		ground := r.world.Terrain
		views := viewpoint.FindAll(ground, viewpoint.Forest, viewpoint.Plain, viewpoint.Coast)
		for i, at := range append(views, viewpoint.Random(ground, 1, 3)...) {
			eye, near := at.Camera(ground), 0
			for _, p := range r.placed(at) {
				away := p.Unit().Sub(eye.Over.Unit()).Len() * ground.Radius()
				if p.stratum != sites.Trees || away > 40 {
					continue
				}
				near++
				if slices.ContainsFunc(models.All()[p.model].Vertices, func(v models.Vertex) bool {
					return v.Position.Vec2().Len()*p.scale > away &&
						math.Abs(p.height+v.Position.Z()*p.scale-eye.Height) < 0.5
				}) {
					t.Errorf("seed %s: %+v reaches around the eye at %s", seed, p, at.Flags())
				}
			}
			if i == 0 && near < 40 {
				t.Errorf("seed %s: the forest has %d trees within 40 m", seed, near)
			}
		}
	}
}

func TestOnlyRocksStandOnTheMoon(t *testing.T) {
	r := newRig(t, testworld.New(t, "moon"))
	all := r.placed(viewpoint.Random(r.world.Terrain, 1, 1)[0])
	living := slices.ContainsFunc(all, func(p placed) bool {
		return p.model < models.Boulders || p.model >= models.Grasses
	})
	if len(all) < 100 || living {
		t.Errorf("%d things stand there; some are alive: %v", len(all), living)
	}
}

// forest returns a rig, and the frame of the place forest.
func forest(t *testing.T, settings ...string) (*rig, Frame) {
	r := newRig(t, testworld.New(t, "earth", append(settings, "clouds.cover=0")...))
	f := r.frameAt(r.place(viewpoint.Forest))
	f.Size, f.Quality = image.Pt(320, 180), Medium
	return r, f
}

func (r *rig) moved(f Frame, heading, metres, rise float64) Frame {
	f.Over = f.Over.Travel(heading, mgl64.RadToDeg(metres/r.world.Terrain.Radius()))
	f.Height += rise
	return f
}

// At low quality even near trees are impostors, and the eye is far below their middles.
func TestTrunksAreDrawnDownToTheGround(t *testing.T) {
	r, f := forest(t, "plants.shrubs=0", "plants.grass=0", "plants.rocks=0", "plants.wind=0")
	all, radius, seen := r.placed(r.place(viewpoint.Forest)), r.world.Terrain.Radius(), 0
	f.Size, f.Quality = image.Pt(640, 360), Low
	for range 4 {
		f.Heading += 90
		r.picture(f)
		drawn, view := r.targets.plants(efforts[Low].plantScale()), f.Projection(radius)
		forms := gpu.ReadTexels[uint8](drawn.forms)
		depths, texels := gpu.ReadTexels[float32](drawn.drawnDepths), image.Rectangle{Max: drawn.forms.Size()}
		for _, p := range all {
			c := view.ToCamera(p.Unit().Mul(radius + p.height + 0.2))
			pixel := view.Pixel(c).Mul(1 / float64(drawn.scale))
			at := image.Pt(int(pixel[0]), texels.Dy()-1-int(pixel[1])) // rows run from the bottom
			if p.stratum != sites.Trees || c.Z() < 0 || c.Len() > 20 || !at.In(texels.Inset(2)) {
				continue
			}
			seen++
			covered := false
			for x := at.X - 2; x <= at.X+2; x++ {
				i := at.Y*texels.Dx() + x
				covered = covered || forms[4*i+3] < 255 && near/float64(depths[i]) < c.Z()+1 // 255 is no model
			}
			if !covered {
				t.Errorf("nothing is drawn at the foot of %+v", p)
			}
		}
	}
	if seen < 10 {
		t.Errorf("only %d trees are near", seen)
	}
}

func TestPlantsAreTheSameByAnyPathAndMethod(t *testing.T) {
	r, f := forest(t)
	fresh, held := r.picture(f), 0
	for pass, heading := range []float64{50, 200} {
		calls := r.scene.Calls()
		for step := 12; step >= 0; step-- {
			metres := 0.4 * math.Pow(float64(step), 3)
			r.must(r.Draw(r.method, r.moved(f, heading, metres, metres/4)))
		}
		if waits := r.scene.Calls().Sub(calls).Waits; waits > 0 {
			t.Errorf("the flight waited for the GPU %d times", waits)
		}
		if d := difference(fresh, r.Image()); d > 0.05 {
			t.Errorf("from a heading of %v the picture differs by %.3f", heading, d)
		}
		lists := r.plants.lists
		now := len(r.resources) + len(r.programs.Resources) + lists.cells.Cap() + lists.instances.Cap()
		if pass > 0 && now != held {
			t.Errorf("the renderer holds more after another flight: %d, not %d", now, held)
		}
		held = now
	}
	r.method = gputest.Kept(r.Scene().Adapt(patch.New(r.world.Terrain)))(t)
	other := r.picture(f)
	f.NoPlants = true
	if d, bare := difference(fresh, other), difference(fresh, r.picture(f)); d > 0.5 || bare < 10 {
		t.Errorf("another method changes the picture by %.2f, and leaving out the plants by %.2f", d, bare)
	}
}

func TestPlantsStayOutOfMasksAndDepths(t *testing.T) {
	r, f := forest(t)
	r.picture(f)
	depths := r.Depths()
	f.Show = Mask
	mask := r.picture(f)
	if f.NoPlants = true; difference(mask, r.picture(f)) != 0 || !slices.Equal(depths, r.Depths()) {
		t.Error("they differ")
	}
}

func TestOnlyTheWindMovesPlants(t *testing.T) {
	for wind, moves := range map[string]bool{"0": false, "6": true} {
		r, f := forest(t, "plants.wind="+wind)
		before := r.picture(f)
		f.Time = 1
		if d := difference(before, r.picture(f)); d > 0.5 != moves {
			t.Errorf("in a wind of %s m/s, a second changes the picture by %.2f", wind, d)
		}
	}
}

// Windows of sites and cascades move in steps, and strata are taken up at certain heights. An eye that crosses such a
// border by a hair must see the same.
func TestNothingAppearsAtOnce(t *testing.T) {
	r, start := forest(t)
	r.picture(start)
	type state struct {
		cells    [sites.Strata]image.Rectangle
		cascades [cascades]cascadeView
	}
	stateOf := func(f Frame) (s state) {
		ranges := r.plantRanges(&f)
		for _, w := range r.placePlants(&f, ranges) {
			s.cells[w.stratum] = w.cells
		}
		s.cascades = r.aimCascades(&f, ranges, new(plantsBlock))
		return s
	}
	start.Pitch = -35
	along := func(metres float64) Frame { return r.moved(start, 20, metres, metres) }
	worst := 0.0
	for low := 0.5; low < 600; low *= 1.3 {
		from, to := low, 1.3*low
		for before := stateOf(along(from)); to-from > 1e-5; {
			if middle := (from + to) / 2; stateOf(along(middle)) == before {
				from = middle
			} else {
				to = middle
			}
		}
		r.plants.Release() // stateOf placed them for another camera
		first := r.picture(along(from))
		r.must(r.Draw(r.method, along(to)))
		worst = max(worst, difference(first, r.Image()))
	}
	if t.Logf("pictures differ by at most %.3f", worst); worst > 0.2 {
		t.Fail()
	}
}

// On the way down to a forest, its colour is taken over that of the flat canopy from the same place, which leaves out
// the haze. It is found where all is canopy, where trees have come in, and where those have become meshes.
func TestTheCanopyKeepsItsColour(t *testing.T) {
	r, f := forest(t)
	colour := func(f Frame) (sum mgl64.Vec3) {
		r.must(r.Draw(r.method, f))
		for i, x := range r.radiance() {
			if i%4 < 3 {
				sum[i%4] += float64(x)
			}
		}
		return sum
	}
	compare := func(what string, f Frame, change func(f *Frame)) {
		var a, b mgl64.Vec3
		for i := range 4 { // several stands of trees
			here := r.moved(f, 90*float64(i), 150, 0)
			here.Height += r.world.Terrain.Height(here.Over) - r.world.Terrain.Height(f.Over)
			usual := efforts[Medium]
			r.picture(here)
			a = a.Add(colour(here))
			change(&here)
			b, efforts[Medium] = b.Add(colour(here)), usual
		}
		ratios := mgl64.Vec3{a[0] / b[0], a[1] / b[1], a[2] / b[2]}
		if t.Logf("%s: %.3f", what, ratios); slices.Max(ratios[:]) > 1.05 || slices.Min(ratios[:]) < 0.95 {
			t.Fail()
		}
	}
	f.Size = image.Pt(480, 270)
	for _, pitch := range []float64{-90, -45} {
		f.Pitch = pitch
		for _, metres := range []float64{10e3, 300, 220, 150} {
			compare("trees over canopy", r.moved(f, 0, 0, metres), func(f *Frame) { f.NoPlants = true })
		}
		compare("impostors over meshes", r.moved(f, 0, 0, 45), func(*Frame) {
			e := efforts[Medium]
			e.meshPixels = 40
			efforts[Medium] = e
		})
	}
}
