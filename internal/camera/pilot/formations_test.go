package pilot

import (
	"math/rand/v2"
	"testing"

	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/formation"
	"github.com/planet/planet/internal/testutil/testworld"
)

func TestACaveIsEnteredAndItsWallsHold(t *testing.T) {
	ground := testworld.New(t, "earth").Terrain
	atlas := formation.NewAtlas(ground, 1)
	cave := viewpoint.FindFormation(ground, atlas, viewpoint.Cave)
	for _, walking := range []bool{false, true} {
		p := Pilot{Terrain: ground, Formations: atlas}
		p.Place(viewpoint.Looking(ground, cave.ToPlanet(cave.Way[1]), cave.ToPlanet(cave.Way[2])).Camera(ground))
		p.SetWalking(walking)
		move := func(c Controls) {
			t.Helper()
			p.Move(c, 0.1)
			if density := cave.Density(cave.FromPlanet(p.Eye(ground.Radius()))); density > -0.3 {
				t.Fatalf("walking %v: the eye is at the density %.2f", walking, density)
			}
		}
		for _, station := range cave.Way[2:] {
			for range 15 {
				if eye := p.Eye(ground.Radius()); eye.Sub(cave.ToPlanet(station)).Len() > 2 {
					toward := viewpoint.Looking(ground, eye, cave.ToPlanet(station))
					p.Heading, p.Pitch = toward.Heading, toward.Pitch
					move(Controls{Ahead: 1, Fast: true})
				}
			}
		}
		if !p.Underground() || p.Altitude() > -15 {
			t.Fatalf("walking %v: it only got to an altitude of %.1f m", walking, p.Altitude())
		}
		random := rand.New(rand.NewPCG(1, 2))
		for range 8 {
			p.Turn(360*random.Float64(), 90*random.NormFloat64())
			for range 8 {
				move(Controls{Ahead: 1, Fast: true})
			}
		}
		if inside := p.Camera; !p.Underground() {
			t.Errorf("walking %v: it left through a wall", walking)
		} else if p.Place(inside); p.Camera != inside {
			t.Errorf("it was lifted out of the cave")
		}
	}
}

func TestAnEyePlacedInRockStandsOnIt(t *testing.T) {
	ground := testworld.New(t, "earth").Terrain
	p := Pilot{Terrain: ground, Formations: formation.NewAtlas(ground, testworld.FormationAmount)}
	for _, f := range testworld.Formations(ground, 1) {
		if len(f.Openings) > 0 { // its first rock may be carved away
			continue
		}
		foot := f.ToPlanet(f.Field.Cones[0].From.Wide())
		p.Place(viewpoint.Looking(ground, foot, f.ToPlanet(f.Way[0])).Camera(ground))
		if eye := f.FromPlanet(p.Eye(ground.Radius())); f.Density(eye) >= 0 || eye[2]-f.Drop(eye) > EyeHeight+0.1 {
			t.Errorf("in a %s, the eye is at the density %.2f", f.Kind, f.Density(eye))
		}
	}
}

func TestTheWheelMovesThroughACaveButNotItsWalls(t *testing.T) {
	ground, random := testworld.New(t, "earth").Terrain, rand.New(rand.NewPCG(3, 4))
	atlas := formation.NewAtlas(ground, 1)
	cave := viewpoint.FindFormation(ground, atlas, viewpoint.Cave)
	last := len(cave.Way) - 1
	inside := viewpoint.Looking(ground, cave.ToPlanet(cave.Way[last]), cave.ToPlanet(cave.Way[last-1])).Camera(ground)
	for i := range 30 {
		p := Pilot{Terrain: ground, Formations: atlas}
		p.Place(inside)
		p.Turn(360*random.Float64(), 40*random.NormFloat64())
		before := p.Eye(ground.Radius())
		if i%3 == 0 {
			p.Approach(Cursor{})
			p.Move(Controls{}, 1)
		} else {
			p.Zoom(Cursor{}, float64(20*(i%3)-30))
		}
		if moved := p.Eye(ground.Radius()).Sub(before).Len(); !p.Underground() || moved < 0.5 {
			t.Errorf("try %d moves it by %.1f m, to an altitude of %.1f m", i, moved, p.Altitude())
		}
	}
}
