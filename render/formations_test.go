package render

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/gpu/stream"
	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/formation"
	"github.com/planet/planet/internal/testutil/gputest"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/patch"
	"github.com/planet/planet/roam"
)

// readBack returns the vertices of a mesh from the GPU, which a query counts.
func readBack(l *feedbackList[outcropVertex], r *Renderer) []outcropVertex {
	var query, triangles uint32
	gl.GenQueries(1, &query)
	defer gl.DeleteQueries(1, &query)
	r.programs.usePipeline(shadowPipeline, "SHADOW")
	gl.Enable(gl.RASTERIZER_DISCARD)
	gl.BeginQuery(gl.PRIMITIVES_GENERATED, query)
	l.draw(gl.TRIANGLES)
	gl.EndQuery(gl.PRIMITIVES_GENERATED)
	gl.Disable(gl.RASTERIZER_DISCARD)
	gl.GetQueryObjectuiv(query, gl.QUERY_RESULT, &triangles)
	vertices := make([]outcropVertex, 3*triangles)
	l.Read(0, vertices)
	return vertices
}

// bindAnyFrame gives shaders the blocks that a frame would.
func (r *Renderer) bindAnyFrame() {
	r.frame.Set(&frameBlock{})
	r.scene.SetView(lod.View{Camera: viewpoint.Viewpoint{FOV: 60}.Camera(r.world.Terrain), Size: image.Pt(1, 1)},
		image.Rect(0, 0, 1, 1))
	gpu.Keep(&r.resources, gpu.NewBlock[formationBlock](r.scene.Context, "Formation")).Set(&formationBlock{})
}

func TestTheGPUMeshesFormationsAsTheCPUDoes(t *testing.T) {
	r := newRig(t, testworld.New(t, "earth"))
	r.bindAnyFrame()
	moon := testworld.New(t, "moon").Terrain
	all := slices.Concat(testworld.Formations(r.world.Terrain, 1), testworld.Formations(moon, 1))
	for i, f := range all {
		for level := min(i, 1); level < formation.Levels; level++ {
			var set gpu.Resources
			waits := r.scene.Calls().Waits
			list := r.march(&set, f, level)
			if r.must(r.programs.err); r.scene.Calls().Waits != waits {
				t.Error("it waits for the GPU")
			}
			got, want := readBack(list, r.Renderer), f.Mesh(level)
			if set.Release(); len(got) != 3*len(want.Triangles) || len(got) == 0 {
				t.Fatalf("level %d of a %s has %d triangles, not %d", level, f.Kind, len(got)/3, len(want.Triangles))
			}
			worst := 0.0
			for j, v := range got {
				position := mgl64.Vec3{float64(v[0][0]), float64(v[0][1]), float64(v[0][2])}
				worst = max(worst, position.Sub(want.Positions[want.Triangles[j/3][j%3]].Wide()).Len())
			}
			if t.Logf("%s, level %d: %d triangles within %.2g mm", f.Kind, level, len(got)/3, 1e3*worst); worst > 1e-3 {
				t.Fail()
			}
		}
	}
}

// rangeToRock marches a ray through a formation's field, and returns the metres at which it first comes near rock or
// ground, and at which it is first well inside them. Either may be the limit. Meshes may stray by some metres, or by
// an angle.
func rangeToRock(f *formation.Formation, eye, ray mgl64.Vec3, limit, metres, angle float64) (near, inside float64) {
	near = limit
	for inside = 0; inside < limit; {
		density, slack := f.Density(eye.Add(ray.Mul(inside))), max(metres, angle*inside)
		if density > -slack {
			near = min(near, inside)
		}
		if density > slack {
			break
		}
		inside += max(-0.4*density, 0.3)
	}
	return near, min(inside, limit)
}

// A passage is a flight through a formation, under one method.
type passage struct {
	*Renderer
	testing.TB
	through *formation.Formation
	method  gpu.Method
	frames  []Frame
}

func eachPassage(t testing.TB, preset string, size image.Point, fly func(name string, p passage)) {
	w := testworld.New(t, preset)
	r := gputest.Kept(New(gputest.Context(t), w))(t)
	for _, place := range []viewpoint.Place{viewpoint.Arch, viewpoint.Cave} {
		p := passage{Renderer: r, TB: t, through: viewpoint.FindFormation(w.Terrain, r.formations.atlas, place)}
		if p.through == nil {
			continue
		}
		for _, pose := range flight.Along(w.Terrain, p.through) {
			p.frames = append(p.frames, Frame{View: pose.View(size), Sun: pose.Sun, Quality: Medium, NoPlants: true})
		}
		for name, method := range map[string]gpu.Method{
			"patch":  gputest.Kept(r.Scene().Adapt(patch.New(w.Terrain)))(t),
			"roam":   gputest.Kept(r.Scene().Adapt(roam.New(w.Terrain)))(t),
			"stream": gputest.Kept(stream.New(r.Scene()))(t),
		} {
			p.method = method
			fly(string(place)+"/"+name, p)
		}
	}
}

func (p passage) draw(f Frame, settle bool) {
	p.Helper()
	_, err := p.method.Update(f.View, lod.Target{Error: 2})
	if settle && err == nil {
		_, err = gpu.Settle(p.method, f.View, lod.Target{Error: 2})
	}
	if err == nil {
		err = p.Draw(p.method, f)
	}
	if err != nil {
		p.Fatal(err)
	}
}

// misses counts the pixels of the last frame that show sky where a ray is well inside rock. Among some others,
// it counts those whose depth is not the field's.
func (p passage) misses(f Frame, every int) (sky, wrong, tried int) {
	const limit, slack, pixels = 70, 0.8, 3 // metres, metres, and what both meshes may be off by
	depths, view := topDown(gpu.ReadTexels[float32](p.targets.depths), f.Size.Y), f.Projection(p.world.Terrain.Radius())
	eye := p.through.FromPlanet(view.Eye)
	isSky := func(i int) bool { return i < 0 || i >= len(depths) || depths[i] == 0 }
	for i, depth := range depths {
		// A hole has a rim, so the middle of the sky needs few rays.
		rim := depth == 0 && (!isSky(i-1) || !isSky(i+1) || !isSky(i-f.Size.X) || !isSky(i+f.Size.X))
		if !rim && i%every != 0 {
			continue
		}
		ray := view.Ray(float64(i%f.Size.X)+0.5, float64(i/f.Size.X)+0.5)
		along := p.through.FromPlanet(view.FromCamera(ray.Normalize())).Sub(eye)
		first, last := rangeToRock(p.through, eye, along, limit, slack, pixels/view.Focal)
		switch drawn := min(near/float64(depth)*ray.Len(), limit); {
		case depth == 0 && last < limit:
			sky++
		case drawn < first-slack || drawn > last+slack:
			wrong++
		}
		tried++
	}
	return sky, wrong, tried
}

func TestFormationsJoinTheGroundUnderEveryMethod(t *testing.T) {
	eachPassage(t, "earth", image.Pt(160, 90), func(name string, p passage) {
		for i := 0; i < len(p.frames); i += len(p.frames)/4 + 1 {
			p.draw(p.frames[i], true)
			if sky, wrong, tried := p.misses(p.frames[i], 131); sky > 0 || wrong > tried/100 {
				t.Errorf("%s, frame %d: of %d pixels, %d show sky through rock and %d have another depth",
					name, i, tried, sky, wrong)
			}
		}
	})
}

func meanRadiance(values []float32) (mean float64) {
	for i := 1; i < len(values); i += 4 {
		mean += 4 * float64(values[i]) / float64(len(values))
	}
	return mean
}

func TestACaveGrowsDarkAndIsOnlyInShadedPictures(t *testing.T) {
	r := newRig(t, testworld.New(t, "earth"))
	r.target.Error = 2
	poses := flight.Along(r.world.Terrain, viewpoint.FindFormation(r.world.Terrain, r.formations.atlas, viewpoint.Cave))
	frameOf := func(i int) Frame {
		return Frame{View: poses[i].View(image.Pt(160, 90)), Sun: poses[0].Sun, Quality: Medium, NoPlants: true}
	}
	light := func(f Frame) float64 {
		r.picture(f)
		return meanRadiance(r.radiance())
	}
	deep := frameOf(len(poses) - 1)
	outside, halfway, dark := light(frameOf(0)), light(frameOf(len(poses)/2)), light(deep)
	deep.Lamp = true
	if lit := light(deep); !(halfway < outside/4 && dark < halfway/4 && dark > 0 && lit > 20*dark) {
		t.Errorf("outside %.2g, halfway %.2g, at the end %.2g, and with the lamp %.2g", outside, halfway, dark, lit)
	}
	_, layers, err := r.StillWithLayers(r.method, deep, 1, LabelLayer)
	if r.must(err); slices.ContainsFunc(layers.Label, func(l Label) bool { return l != FormationLabel }) {
		t.Error("not all of the inside is labelled as a formation")
	}

	with, without := frameOf(0), frameOf(0)
	without.NoFormations = true
	for show, differs := range map[Show]bool{Shaded: true, Mask: false, Height: false} {
		with.Show, without.Show = show, show
		if d := difference(r.picture(with), r.picture(without)); d > 0 != differs {
			t.Errorf("formations change --show %s by %.2f", show, d)
		}
	}
}

func TestAnArchShadesWhatRaysSayItDoes(t *testing.T) {
	r := newRig(t, testworld.New(t, "earth"))
	all := testworld.Formations(r.world.Terrain, 1)
	bridge := all[slices.IndexFunc(all, func(f *formation.Formation) bool { return f.Kind == formation.Bridge })]
	r.formations.atlas = formation.NewAtlas(r.world.Terrain, testworld.FormationAmount)
	s := viewpoint.Looking(r.world.Terrain, bridge.ToPlanet(mgl64.Vec3{5, 40, 45}), bridge.Origin())
	s.SunAzimuth, s.SunElevation = s.Heading+30, 40
	f := r.frameAt(s)
	f.Quality, f.NoPlants, f.Size, r.target.Error = Medium, true, image.Pt(400, 225), 2
	r.picture(f)
	shares := topDown(gpu.ReadTexels[uint8](r.targets.sunShares.Texture), f.Size.Y)
	depths, view := topDown(gpu.ReadTexels[float32](r.targets.depths), f.Size.Y), f.Projection(r.world.Terrain.Radius())
	shaded, wrong, sun := 0, 0, bridge.Axes.Transpose().Mul3x1(f.Sun)
	for i := 0; i < len(depths); i += 61 {
		ray := view.Ray(float64(i%f.Size.X)+0.5, float64(i/f.Size.X)+0.5)
		point := bridge.FromPlanet(view.FromCamera(ray.Mul(near / float64(max(depths[i], 1e-6)))))
		switch grazes, enters := rangeToRock(bridge, point.Add(sun.Mul(2)), sun, 50, 0.7, 0); {
		case enters < 50:
			shaded++
			wrong += int(gpu.Bool(shares[i] > 128))
		case grazes == 50:
			wrong += int(gpu.Bool(shares[i] < 128))
		}
	}
	if shaded < 100 || wrong > shaded/20 {
		t.Errorf("%d points are in its shadow, and %d are wrongly lit or shaded", shaded, wrong)
	}
}

// In its mouth, a cave's walls pass through the height field where a scarp has buried that.
func TestBuriedTerrainLeavesNoMarkOnACavesWall(t *testing.T) {
	r := newRig(t, testworld.New(t, "earth"))
	cave := viewpoint.FindFormation(r.world.Terrain, r.formations.atlas, viewpoint.Cave)
	f := r.frameAt(viewpoint.Looking(r.world.Terrain, cave.ToPlanet(cave.Way[1]), cave.ToPlanet(cave.Way[2])))
	f.Quality, f.NoPlants, f.FOV, r.target.Error = Medium, true, 90, 2
	r.picture(f) // which settles the mesh
	_, layers, err := r.StillWithLayers(r.method, f, 1, LabelLayer|DepthLayer)
	r.must(err)
	view, crossings, marked := f.Projection(r.world.Terrain.Radius()), 0, 0
	for i, depth := range layers.Depth {
		ray := view.Ray(float64(i%f.Size.X)+0.5, float64(i/f.Size.X)+0.5)
		p := cave.FromPlanet(view.FromCamera(ray.Mul(float64(min(depth, 100)))))
		if depth < 30 && p[2] > 2 && math.Abs(p[2]-cave.Ground(p[0], p[1])) < 0.3 {
			crossings++
			marked += int(gpu.Bool(layers.Label[i] != FormationLabel))
		}
	}
	if crossings < 30 || marked > 0 {
		t.Errorf("of %d pixels of wall at the terrain's height, %d are labelled as terrain", crossings, marked)
	}
}
