package pilot

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/meter"
	"github.com/planet/planet/roam"
)

func at(t *testing.T, place viewpoint.Place) *Pilot {
	ground := testworld.New(t, "earth").Terrain
	return &Pilot{Camera: viewpoint.Find(ground, place).Camera(ground), Terrain: ground}
}

func (p *Pilot) eye() [3]float64 { return p.Eye(p.Terrain.Radius()) }

func (p *Pilot) distanceTo(other lod.Camera) float64 {
	return p.Eye(p.Terrain.Radius()).Sub(other.Eye(p.Terrain.Radius())).Len()
}

func TestMotionDoesNotDependOnTheFrameRate(t *testing.T) {
	slow, fast := at(t, viewpoint.Valley), at(t, viewpoint.Valley)
	start := slow.Camera
	for pilot, rate := range map[*Pilot]int{slow: 3, fast: 144} {
		for range 2 * rate {
			pilot.Move(Controls{Ahead: 1, Up: 0.5}, 1/float64(rate))
		}
	}
	apart, travelled := slow.distanceTo(fast.Camera), slow.distanceTo(start)
	if travelled < 300 || apart > travelled/200 {
		t.Errorf("they end %.1f m apart after %.0f m", apart, travelled)
	}
}

func TestARollDoesNotSteer(t *testing.T) {
	level, rolled := at(t, viewpoint.Valley), at(t, viewpoint.Valley)
	rolled.Roll = 90
	for _, p := range []*Pilot{level, rolled} {
		p.Move(Controls{Ahead: 1, Right: 0.5}, 1)
		p.Zoom(Cursor{}, 1)
	}
	if apart := level.distanceTo(rolled.Camera); apart > 1e-3 || math.Abs(level.Pitch-rolled.Pitch) > 1e-6 {
		t.Errorf("they end %.3f m apart, as %+v and %+v", apart, level.Camera, rolled.Camera)
	}
}

func TestADiveThroughAStallEndsAboveTheTrueAndTheDrawnGround(t *testing.T) {
	p := at(t, viewpoint.Peak)
	p.Pitch = -40
	mesh := roam.New(p.Terrain)
	for range 8 {
		p.Move(Controls{Ahead: 1, Fast: true}, 1)
		view := lod.View{Camera: p.Camera, Size: image.Pt(96, 54)}
		drawn, _ := mesh.Refine(view, lod.Target{Error: 2})
		fromInside := slices.Contains(meter.Draw(drawn.Faces(), view, p.Terrain.Radius()).Back, true)
		if p.Altitude() < Clearance-1e-6 || fromInside {
			t.Fatalf("the altitude is %v m; the mesh is seen from inside: %v", p.Altitude(), fromInside)
		}
	}
	if p.Altitude() > 10 {
		t.Errorf("the dive ended at %v m", p.Altitude())
	}
}

func TestFlightGoesStraightOverAPole(t *testing.T) {
	p := at(t, viewpoint.Orbit)
	p.Camera = viewpoint.Above(p.Terrain, 89.9, 30, 10e3).Camera(p.Terrain)
	p.Pitch = 0
	for range 300 {
		before := p.Rotation()
		p.Move(Controls{Ahead: 1}, 0.01)
		if !p.Rotation().ApproxFuncEqual(before, func(a, b float64) bool { return math.Abs(a-b) < 1e-3 }) {
			t.Fatalf("the camera jerks at %+v", p.Camera)
		}
	}
	if _, longitude := p.Over.LatLon(); math.Abs(longitude+150) > 0.01 || math.Abs(p.Heading-180) > 0.01 {
		t.Errorf("it came out at the longitude %v, heading %v", longitude, p.Heading)
	}
}

func TestThePointUnderTheCursorStaysThere(t *testing.T) {
	from, to := Cursor{0.3, -0.2}, Cursor{-0.1, 0.3}
	for name, c := range map[string]struct {
		place viewpoint.Place
		act   func(*Pilot) Cursor
	}{
		"drag": {viewpoint.Orbit, func(p *Pilot) Cursor { p.Drag(from, to); return to }},
		"zoom": {viewpoint.Valley, func(p *Pilot) Cursor { p.Zoom(from, 3); return from }},
		"approach": {viewpoint.Orbit, func(p *Pilot) Cursor {
			p.Approach(from)
			finishGlide(t, p)
			return Cursor{}
		}},
		"approach, low": {viewpoint.Valley, func(p *Pilot) Cursor {
			p.Approach(from)
			finishGlide(t, p)
			return Cursor{}
		}},
	} {
		p := at(t, c.place)
		start := p.Camera
		want, _ := p.Pick(from)
		got, hit := p.Pick(c.act(p))
		if scale := want.Sub(p.eye()).Len(); !hit || got.Sub(want).Len() > scale/100 || p.distanceTo(start) < scale/10 {
			t.Errorf("%s: the point moved %.0f m, and the camera %.0f m",
				name, got.Sub(want).Len(), p.distanceTo(start))
		}
	}
}

// finishGlide also checks that each frame is clear of the ground, and close to the last.
func finishGlide(t *testing.T, p *Pilot) {
	t.Helper()
	for frame := 0; ; frame++ {
		if _, gliding := p.Gliding(); !gliding {
			return
		}
		before := p.Camera
		p.Move(Controls{}, 1.0/60)
		turn := math.Acos(min(before.Rotation().Row(2).Dot(p.Rotation().Row(2)), 1))
		if frame > 900 || p.Altitude() < 1 || turn > 0.15 {
			t.Fatalf("frame %d is %v m up and turns by %.2f radians", frame, p.Altitude(), turn)
		}
	}
}

func TestGlidesVisitEveryPlaceAndEndInAWalk(t *testing.T) {
	p := at(t, viewpoint.Orbit)
	for _, place := range viewpoint.Places() {
		to := at(t, place).Camera
		p.GlideTo(to)
		if finishGlide(t, p); p.Camera != to {
			t.Errorf("the glide to the %s ended at %+v", place, p.Camera)
		}
	}
	p.SetWalking(true)
	finishGlide(t, p)
	start := p.Camera
	p.Move(Controls{Ahead: 1}, 1)
	if math.Abs(p.Altitude()-EyeHeight) > 1e-6 || math.Abs(p.distanceTo(start)-stroll) > 0.1 {
		t.Errorf("a second's walk went %.2f m, at %.2f m", p.distanceTo(start), p.Altitude())
	}
}

func TestOnlySinkingGoesUnderTheSea(t *testing.T) {
	p := at(t, viewpoint.Coast)
	p.Pitch = -90
	for range 5 {
		p.Move(Controls{Ahead: 1, Fast: true}, 1)
	}
	flown := p.Height
	if p.Move(Controls{Up: -1}, 1); flown != Clearance || p.Height >= 0 {
		t.Errorf("flying down ends at %v m, and sinking at %v m", flown, p.Height)
	}
}

func TestOnlySinkingGoesUnderALake(t *testing.T) {
	ground := testworld.New(t, "terra").Terrain
	p := &Pilot{Camera: viewpoint.Find(ground, viewpoint.Lake).Camera(ground), Terrain: ground}
	p.Pitch = -90
	for range 5 {
		p.Move(Controls{Ahead: 1, Fast: true}, 1)
	}
	flown, water := p.Altitude(), ground.WaterAt(p.Over)
	if p.Move(Controls{Up: -1}, 1); water.Level <= 0 || math.Abs(flown-Clearance) > 0.01 || p.Altitude() >= 0 {
		t.Errorf("over %+v, flying down ends %v m up, and sinking %v m", water, flown, p.Altitude())
	}
}
