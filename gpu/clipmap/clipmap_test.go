package clipmap

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/testutil/gputest"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/meter"
)

func TestAWholeLevelIsTheSubdividedIcosahedron(t *testing.T) {
	const depth = 6
	ground := testworld.New(t, "sphere").Terrain
	sorted := func(a, b, c icosphere.Point) [3]icosphere.Point { // but still counter-clockwise
		for slices.Compare(a[:], b[:]) > 0 || slices.Compare(a[:], c[:]) > 0 {
			a, b, c = b, c, a
		}
		return [3]icosphere.Point{a, b, c}
	}
	points, triangles := icosphere.Subdivide(depth)
	want := map[[3]icosphere.Point]bool{}
	for _, f := range triangles {
		want[sorted(points[f[0]], points[f[1]], points[f[2]])] = true
	}
	for _, side := range []int{minSide, 8, maxSide} {
		c, everywhere := newClipmap(ground, DefaultTransition), rings{lift: 1}
		c.view, c.pyramid = above(ground, icosphere.At(10, 20), 1), newPyramid(ground, newGrid(side).withPatterns())
		everywhere.rim[depth] = 3 * ground.Radius()
		c.choose(everywhere, limits{triangles: lod.MaxTriangles})
		faces := c.faces()
		if len(faces) != len(want) || slices.ContainsFunc(faces, func(f lod.Face) bool {
			return !want[sorted(f[0].Point, f[1].Point, f[2].Point)]
		}) {
			t.Errorf("blocks of %d cells give %d triangles, which are not the icosphere's %d", side, len(faces),
				len(want))
		}
	}
}

// Windows and the nesting of rings rest on these bounds.
func TestCellsKeepWithinTheirBounds(t *testing.T) {
	ground := testworld.New(t, "sphere").Terrain
	for _, side := range []int{4, 16, 128} {
		p := newPyramid(ground, newGrid(side))
		for _, root := range p.roots {
			at := p.verticesOf(root)
			for _, v := range p.grid.square(0, 0, side-1, 1) {
				a, b := at[v].point.Unit(), at[v+1].point.Unit()
				c, d := at[v+side+1].point.Unit(), at[v+side+2].point.Unit()
				edge := max(b.Sub(a).Len(), c.Sub(a).Len(), c.Sub(b).Len(), d.Sub(b).Len(), d.Sub(c).Len())
				across := b.Sub(a).Cross(c.Sub(a)).Len() / max(b.Sub(a).Len(), c.Sub(a).Len())
				n := float64(side)
				if n*edge > longestEdge || n*d.Sub(a).Len() > longestAcross || n*across < shortestAcross {
					t.Fatalf("in a grid of %d, a cell has an edge of %g, a diagonal of %g and a width of %g",
						side, n*edge, n*d.Sub(a).Len(), n*across)
				}
			}
		}
	}
}

func TestRingsAreClosedAcrossRhombiAndPoles(t *testing.T) {
	ground := testworld.New(t, "moon").Terrain
	corners := rhombusCorners()[0]
	for name, over := range map[string]icosphere.Point{
		"a tip of five rhombi": corners[0], "a corner of three": corners[1],
		"a border":       icosphere.Midpoint(corners[1], corners[3]),
		"beside a tip":   corners[0].Travel(40, 0.01),
		"the north pole": icosphere.At(90, 0), "the south pole": icosphere.At(-90, 0),
	} {
		for transition, pixels := range map[float64]float64{MinTransition: 3, MaxTransition: 10} {
			view := above(ground, over, 300)
			faces := settle(t, newClipmap(ground, transition), view, lod.Target{Error: pixels, NoCull: true})
			reading := meter.Read(meter.Draw(faces, view, ground.Radius()).Errors(ground))
			if err := lod.Weld(faces).CheckClosed(); err != nil || reading.Pixels == 0 || !reading.Keeps(pixels) {
				t.Errorf("over %s at %g px, the errors are %+v: %v", name, pixels, reading, err)
			}
		}
	}
}

func TestAFlightOverABorderMorphsAndKeepsThePromise(t *testing.T) {
	const frames, altitude = 60, 300
	ground, target := testworld.New(t, "moon").Terrain, lod.Target{Error: 2}
	c, tip := newClipmap(ground, DefaultTransition), rhombusCorners()[0][0]
	view, worst := above(ground, tip, altitude), 0.0
	for frame := range frames {
		view.Over = tip.Travel(0, float64(frame-frames/2)*3/ground.Radius()*180/math.Pi) // 180 m/s
		if frame%6 < 5 {
			c.update(view, target)
			continue
		}
		last := c.faces()
		c.update(view, target)
		picture := meter.Draw(c.faces(), view, ground.Radius())
		worst = max(worst, picture.Pop(ground, last))
		reading, cracks := meter.Read(picture.Errors(ground)), len(picture.Cracks())
		if !reading.Keeps(2) || cracks > 0 {
			t.Errorf("frame %d has errors of %+v and %d crack pixels", frame, reading, cracks)
		}
	}
	if worst == 0 || worst > 0.5 {
		t.Errorf("the surface moves by up to %g px in a frame", worst)
	}
}

func TestIncrementalUpdatesEndAsAFreshBuild(t *testing.T) {
	ground, target := testworld.New(t, "earth").Terrain, lod.Target{Error: 3}
	poses := slices.Concat(flight.New(ground, flight.Descent)[1100:1200], flight.New(ground, flight.Skim)[:300])
	flown := newClipmap(ground, DefaultTransition)
	var uploaded []vertex
	computed := make([]int, len(poses))
	for i, pose := range poses {
		computed[i] = flown.update(pose.View(size), target).Splits
		p := flown.pyramid
		uploaded = append(uploaded, make([]vertex, len(p.vertices)-len(uploaded))...)
		for _, r := range p.changed {
			copy(uploaded[r.From:], p.vertices[r.From:r.To])
		}
	}
	if !slices.Equal(uploaded, flown.pyramid.vertices) {
		t.Error("a change went unreported")
	}
	if most := slices.Max(computed[101:]); most == 0 || most > computed[0]/20 {
		t.Errorf("an update in level flight fills up to %d blocks of %d", most, computed[0])
	}
	view := poses[len(poses)-1].View(size)
	if !slices.Equal(settle(t, flown, view, target), settle(t, newClipmap(ground, DefaultTransition), view, target)) {
		t.Error("the mesh differs from a fresh one")
	}
}

func TestASecondTurnComputesNothing(t *testing.T) {
	ground := testworld.New(t, "earth").Terrain
	c, view := newClipmap(ground, DefaultTransition), testworld.Descent(ground, size)[2].View
	var computed [2]int
	for step := range 24 {
		view.Heading = float64(step % 12 * 30)
		computed[step/12] += c.update(view, lod.Target{Error: 3}).Splits
	}
	if computed[0] == 0 || computed[1] > 0 {
		t.Errorf("two turns fill %v blocks", computed)
	}
}

// A search for the target that gives some measured error relies on this. The targets span a change of block size.
func TestTheErrorFollowsTheTargetInSmallSteps(t *testing.T) {
	ground := testworld.New(t, "earth").Terrain
	c, view := newClipmap(ground, DefaultTransition), testworld.Descent(ground, size)[2].View
	var errors []float64
	for pixels := 1.6; pixels < 4; pixels *= 1.15 {
		faces := settle(t, c, view, lod.Target{Error: pixels})
		errors = append(errors, meter.Read(meter.Draw(faces, view, ground.Radius()).Errors(ground)).P99)
	}
	for i := 1; i < len(errors); i++ {
		if growth := errors[i] / errors[i-1]; growth <= 1 || growth > 1.3 {
			t.Fatalf("targets that grow by 15%% give errors of %.2f", errors)
		}
	}
}

func TestWithNoTimeLevelsArriveOneByOne(t *testing.T) {
	ground := testworld.New(t, "earth").Terrain
	view, target := testworld.Descent(ground, size)[2].View, lod.Target{Error: 8, NoCull: true}
	want := settle(t, newClipmap(ground, DefaultTransition), view, target)
	c := newClipmap(ground, DefaultTransition)
	target.Time = time.Nanosecond
	stats := c.update(view, target)
	if err := lod.Weld(c.faces()).CheckClosed(); err != nil || !stats.Unsettled || stats.Triangles > len(want)/4 {
		t.Errorf("the first update gives %+v: %v", stats, err)
	}
	if !slices.Equal(settle(t, c, view, target), want) {
		t.Error("it ends with another mesh than it would have had")
	}
}

func TestTheShaderBlendsAsFloat64Does(t *testing.T) {
	ground := testworld.New(t, "earth").Terrain
	m := gputest.Kept(New(gputest.Scene(t, ground), DefaultTransition))(t)
	for _, pose := range flight.New(ground, flight.Skim)[:20] {
		if _, err := m.Update(pose.View(size), lod.Target{Error: 3}); err != nil {
			t.Fatal(err)
		}
	}
	got, err := m.Capture()
	c := m.(*method).clipmap
	want, eye := c.faces(), c.metric.Eye
	if err != nil || len(got) != len(want) {
		t.Fatalf("it captures %d triangles of %d: %v", len(got), len(want), err)
	}
	for i := range got {
		for corner, v := range got[i] {
			w := want[i][corner]
			allowed := 0.001 + 1e-6*w.Position(ground.Radius()).Sub(eye).Len() // metres
			if v.Point != w.Point || v.Level != w.Level || math.Abs(float64(v.Height-w.Height)) > allowed {
				t.Fatalf("a vertex is %+v, want %+v", v, w)
			}
		}
	}
}

func TestATransitionOutOfRangeIsRefused(t *testing.T) {
	for _, transition := range []float64{0, 0.5, math.NaN()} {
		if _, err := New(nil, transition); err == nil {
			t.Errorf("a transition of %v is taken", transition)
		}
	}
}
