package pilot

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/internal/formation"
)

// room returns the metres that the pace goes by: to the ground or the water, or else to any nearer rock.
func (p *Pilot) room() float64 {
	eye, metres := p.Eye(p.Terrain.Radius()), math.Abs(p.Altitude())
	if f := p.Formations.Around(eye); f != nil {
		return min(metres, -f.Density(f.FromPlanet(eye)))
	}
	return metres
}

// Underground reports whether the eye is in a cave.
func (p *Pilot) Underground() bool { return p.Formations.InCave(p.Eye(p.Terrain.Radius())) }

// cast returns the metres along a ray to the first ground or rock, and whether it meets any.
func (p *Pilot) cast(origin, direction mgl64.Vec3) (metres float64, hit bool) {
	if p.Formations.Empty() {
		return p.Terrain.Cast(origin, direction)
	}
	return p.Formations.Cast(origin, direction)
}

// toRock returns the metres from the eye to a formation's rock in a direction, or +Inf if ground or sky comes first.
func (p *Pilot) toRock(direction mgl64.Vec3) float64 {
	eye := p.Eye(p.Terrain.Radius())
	if metres, hit := p.cast(eye, direction); hit && p.Formations.Outcrop(eye.Add(direction.Mul(metres))) != nil {
		return metres
	}
	return math.Inf(1)
}

// amidRock returns where the eye gets to when it is moved to a position in a formation's box. It slides along the
// rock, or else stays where it is. On foot, it stands on what is below.
func (p *Pilot) amidRock(f *formation.Formation, eye mgl64.Vec3) mgl64.Vec3 {
	const margin, headroom, knee = 1, 0.4, 0.6 // metres
	from, to := f.FromPlanet(p.Eye(p.Terrain.Radius())), f.FromPlanet(eye)
	var free bool
	if p.Walking {
		shin := to.Sub(mgl64.Vec3{0, 0, EyeHeight - knee})
		to[2] = f.Drop(shin) + EyeHeight
		free = f.Density(shin) < 0 && f.Density(to) < -headroom
	} else {
		to, free = f.Repel(to, margin)
	}
	if !free && f.Density(from) < 0 { // one who is in the rock already may leave it
		to = from
	}
	return f.ToPlanet(to)
}

// riseFromRock lifts an eye that is in a formation until it stands on top.
func (p *Pilot) riseFromRock() {
	eye := p.Eye(p.Terrain.Radius())
	f := p.Formations.Around(eye)
	if f == nil || f.Density(f.FromPlanet(eye)) < 0 {
		return
	}
	from := f.FromPlanet(eye)
	p.Height += f.Drop(mgl64.Vec3{from[0], from[1], float64(f.Field.High.Z)}) + EyeHeight - from[2]
}
