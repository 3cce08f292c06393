// Package pilot moves a camera by the user's controls. It knows nothing of windows.
package pilot

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/spot"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/terrain"
)

// Clearance is the least altitude in metres.
const Clearance = 2

const (
	ceiling   = 20  // radii
	pace      = 0.8 // altitudes a second, so that the ground seems to pass at one speed from any height
	sprint    = 5
	tick      = 1.0 / 120 // seconds: motion is cut into steps this short, so it does not depend on the frame rate
	longStall = 1         // seconds: no more than this is made up for after a stall
)

// Controls are the keys that are held. Each axis runs from −1 to 1.
type Controls struct {
	Ahead, Right, Up float64 // ahead is where the camera looks; up is away from the planet
	Fast             bool
}

// A Pilot flies a camera over a terrain, and keeps it above the ground and the sea.
type Pilot struct {
	lod.Camera
	Terrain *terrain.Terrain
}

// Altitude returns the metres from the ground or the sea up to the eye.
func (p *Pilot) Altitude() float64 { return p.Height - p.Terrain.Floor(p.Over) }

// Turn changes the direction of view by degrees to the right and up.
func (p *Pilot) Turn(right, up float64) {
	p.Heading = math.Mod(math.Mod(p.Heading+right, 360)+360, 360)
	p.Pitch = mgl64.Clamp(p.Pitch+up, -90, 90)
}

// Fly moves the camera for some seconds.
func (p *Pilot) Fly(c Controls, seconds float64) {
	if c.Ahead == 0 && c.Right == 0 && c.Up == 0 {
		return
	}
	seconds = min(seconds, longStall)
	steps := math.Ceil(seconds / tick)
	for range int(steps) {
		p.step(c, seconds/steps)
	}
}

func (p *Pilot) step(c Controls, seconds float64) {
	distance := pace * max(p.Altitude(), 2*Clearance) * seconds
	if c.Fast {
		distance *= sprint
	}
	radius, axes := p.Terrain.Radius(), p.Rotation()
	move := axes.Row(2).Mul(c.Ahead).Add(axes.Row(0).Mul(c.Right)).Add(p.Over.Unit().Mul(c.Up))
	eye := p.Eye(radius).Add(move.Mul(distance / max(move.Len(), 1)))
	p.Over = icosphere.Toward(eye)
	p.Height = mgl64.Clamp(eye.Len()-radius, p.Terrain.Floor(p.Over)+Clearance, ceiling*radius)
	// Carry the camera's own right hand along, not its heading, so that it flies straight over a pole.
	p.Heading = spot.Bearing(p.Over, p.Over.Unit().Cross(axes.Row(0)))
}
