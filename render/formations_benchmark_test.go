package render

import (
	"image"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/formation"
	"github.com/planet/planet/internal/testutil/gputest"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/patch"
)

// BenchmarkPassages flies every frame through an arch and into a cave. It reports the pixels that show sky through
// rock, and the most by which one frame's change exceeds the mean of the changes before and after it.
func BenchmarkPassages(b *testing.B) {
	eachPassage(b, "terra", image.Pt(256, 144), func(name string, p passage) {
		var last *image.NRGBA
		var changes []float64
		sky, wrong, tried, jump, when := 0, 0, 0, 0.0, 0
		for i, f := range p.frames {
			f.Lamp = true
			p.draw(f, i == 0)
			picture := p.Image()
			if i > 0 {
				changes = append(changes, difference(last, picture))
			}
			if last = picture; i%30 == 0 {
				s, w, n := p.misses(f, 397)
				sky, wrong, tried = sky+s, wrong+w, tried+n
			}
		}
		for i := 1; i+1 < len(changes); i++ {
			if excess := changes[i] - (changes[i-1]+changes[i+1])/2; excess > jump {
				jump, when = excess, i+1
			}
		}
		slices.Sort(changes)
		b.Logf("%s: %d frames; %d sky and %d wrong of %d rays; the median change is %.2f of 255, and the largest jump "+
			"%.2f, at frame %d", name, len(p.frames), sky, wrong, tried, changes[len(changes)/2], jump, when)
	})
}

// fastest runs some work in turns, and returns the least seconds that each took, with the GPU's part.
func fastest(b *testing.B, r *Renderer, work ...func()) []float64 {
	seconds := slices.Repeat([]float64{math.Inf(1)}, len(work))
	for b.Loop() {
		for i, do := range work {
			r.scene.Finish()
			start := time.Now()
			do()
			r.scene.Finish()
			seconds[i] = min(seconds[i], time.Since(start).Seconds())
		}
	}
	return seconds
}

// BenchmarkFormations times frames with formations and without.
func BenchmarkFormations(b *testing.B) {
	w := testworld.New(b, "terra")
	find := func(place viewpoint.Place) *formation.Formation {
		return viewpoint.FindFormation(w.Terrain, formation.NewAtlas(w.Terrain, w.Spec.Formations.Amount), place)
	}
	cave := find(viewpoint.Cave)
	atMouth := cave.ToPlanet(cave.Way[0].Mul(0.3).Add(cave.Way[1].Mul(0.7))) // from where it fills the picture
	mouth := viewpoint.Looking(w.Terrain, atMouth, cave.ToPlanet(cave.Way[2]))
	before := viewpoint.Before(w.Terrain, cave)
	mouth.SunAzimuth, mouth.SunElevation = before.SunAzimuth, before.SunElevation
	for name, s := range map[string]viewpoint.Viewpoint{
		"plain": viewpoint.Find(w.Terrain, viewpoint.Plain), "peak": viewpoint.Find(w.Terrain, viewpoint.Peak),
		"arch": viewpoint.Before(w.Terrain, find(viewpoint.Arch)), "cave": before, "mouth": mouth,
	} {
		b.Run(name, func(b *testing.B) {
			for _, quality := range []Quality{Low, High} {
				b.Run(string(quality), func(b *testing.B) {
					r := gputest.Kept(New(gputest.Context(b), w))(b)
					p := passage{Renderer: r, TB: b, method: gputest.Kept(r.Scene().Adapt(patch.New(w.Terrain)))(b)}
					view := lod.View{Camera: s.Camera(w.Terrain), Size: image.Pt(1280, 720)}
					with := Frame{View: view, Sun: s.Sun(), Quality: quality}
					without, inView := with, 0
					without.NoFormations = true
					p.draw(with, true)
					for _, seen := range r.formations.near {
						inView += int(gpu.Bool(!seen.shadow.Empty()))
					}
					seconds := fastest(b, r, func() { p.draw(with, false) }, func() { p.draw(without, false) })
					b.ReportMetric(float64(inView), "in-view")
					b.ReportMetric(1e3*seconds[1], "without-ms")
					b.ReportMetric(seconds[0]/seconds[1], "with/without")
				})
			}
		})
	}
}

// BenchmarkMarchingCubes times the finest level of a formation on the CPU and by the geometry shader. Both include
// sampling the terrain's heights, on the CPU.
func BenchmarkMarchingCubes(b *testing.B) {
	w := testworld.New(b, "terra")
	for _, place := range []viewpoint.Place{viewpoint.Arch, viewpoint.Cave} {
		b.Run(string(place), func(b *testing.B) {
			r := gputest.Kept(New(gputest.Context(b), w))(b)
			r.bindAnyFrame()
			f, triangles := viewpoint.FindFormation(w.Terrain, r.formations.atlas, place), 0
			seconds := fastest(b, r, func() { triangles = len(f.Mesh(0).Triangles) }, func() {
				var set gpu.Resources
				r.march(&set, f, 0)
				set.Release()
			})
			b.ReportMetric(float64(f.Lattice(0).Nodes()), "nodes")
			b.ReportMetric(float64(triangles), "triangles")
			b.ReportMetric(1e3*seconds[0], "cpu-ms")
			b.ReportMetric(1e3*seconds[1], "shader-ms")
		})
	}
}
