// Package pilot moves a camera by the user's controls. It knows nothing of windows.
package pilot

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/formation"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/terrain"
)

// Altitudes in metres.
const (
	Clearance = 2   // the least in flight, except among formations
	EyeHeight = 1.7 // on foot
)

const (
	ceiling   = 20  // radii
	pace      = 0.8 // altitudes a second, so that the ground seems to pass at one speed from any height
	stroll    = 1.6 // metres a second
	sprint    = 5
	tick      = 1.0 / 120 // seconds: motion is cut into steps this short, so it does not depend on the frame rate
	longStall = 1         // seconds: no more than this is made up for after a stall
)

// Controls are the keys that are held. Each axis runs from −1 to 1.
type Controls struct {
	Ahead, Right, Up float64 // ahead is where the camera looks; up is away from the planet
	Fast             bool
}

// A Pilot moves a camera over a terrain, and keeps it out of the ground. It also keeps it above water, unless it
// is under that already or the control Up sinks it.
type Pilot struct {
	lod.Camera
	Terrain    *terrain.Terrain
	Formations *formation.Atlas // that it collides with; may be nil
	Walking    bool
	glide      *glide
}

// Altitude returns the metres from the ground or the water up to the eye. It is negative under water.
func (p *Pilot) Altitude() float64 { return p.Height - p.Terrain.Floor(p.Over) }

// levelRight returns the camera's right as it would be without any roll.
func (p *Pilot) levelRight() mgl64.Vec3 {
	unrolled := p.Camera
	unrolled.Roll = 0
	return unrolled.Rotation().Row(0)
}

// Turn changes the direction of view by degrees to the right and up.
func (p *Pilot) Turn(right, up float64) {
	p.Heading = math.Mod(math.Mod(p.Heading+right, 360)+360, 360)
	p.Pitch = mgl64.Clamp(p.Pitch+up, -90, 90)
}

// Move advances the camera by some seconds. Any control ends a glide.
func (p *Pilot) Move(c Controls, seconds float64) {
	seconds = min(seconds, longStall)
	if c.Ahead == 0 && c.Right == 0 && c.Up == 0 {
		p.advanceGlide(seconds)
		return
	}
	p.glide = nil
	p.Walking = p.Walking && c.Up <= 0
	steps := math.Ceil(seconds / tick)
	for range int(steps) {
		p.step(c, seconds/steps)
	}
}

func (p *Pilot) step(c Controls, seconds float64) {
	right, up := p.levelRight(), p.Over.Unit()
	ahead, speed := p.Rotation().Row(2), pace*max(p.room(), 2*Clearance)
	if p.Walking {
		ahead, speed, c.Up = up.Cross(right), stroll, 0
	}
	if c.Fast {
		speed *= sprint
	}
	move := ahead.Mul(c.Ahead).Add(right.Mul(c.Right)).Add(up.Mul(c.Up))
	p.moveTo(p.Eye(p.Terrain.Radius()).Add(move.Mul(speed*seconds/max(move.Len(), 1))), c.Up < 0)
}

// moveTo puts the eye at a position, or above it if that is too low.
func (p *Pilot) moveTo(eye mgl64.Vec3, diving bool) {
	right, radius, altitude := p.levelRight(), p.Terrain.Radius(), p.Altitude()
	rock := p.Formations.Around(eye)
	if rock != nil {
		eye = p.amidRock(rock, eye)
	}
	p.Over = icosphere.Toward(eye)
	// Carry the camera's own right hand along, not its heading, so that it goes straight over a pole.
	p.Heading = viewpoint.Bearing(p.Over, p.Over.Unit().Cross(right))
	height, water := min(eye.Len()-radius, max(ceiling*radius, p.Height)), p.Terrain.WaterAt(p.Over)
	level, ground := float64(water.Level), float64(water.Level)-float64(water.Depth)
	switch {
	case rock != nil:
	case p.Walking:
		height = ground + EyeHeight
	default:
		height = max(height, ground+Clearance)
	}
	switch {
	case height < ground: // in a cave, whatever lies over it
	case water.Depth > 0 && p.Walking:
		height = max(height, level+EyeHeight)
	case water.Depth > 0 && !diving && altitude > 0:
		height = max(height, level+min(altitude, Clearance))
	}
	p.Height = height
}

// Place puts the camera somewhere at once, lifting it out of any ground or rock.
func (p *Pilot) Place(c lod.Camera) {
	if p.Camera, p.glide = c, nil; !p.Underground() {
		p.Height = max(c.Height, p.Terrain.Height(c.Over)+EyeHeight)
		p.riseFromRock()
	}
}

// SetWalking lands the camera at eye height, or lets it fly again.
func (p *Pilot) SetWalking(walking bool) {
	eye := p.Eye(p.Terrain.Radius())
	if p.Walking = walking; walking && p.Formations.Around(eye) != nil { // a glide would pass through the rock
		p.glide = nil
		p.moveTo(eye, false)
	} else if walking {
		to := p.Camera
		to.Height, to.Pitch = p.Terrain.Floor(p.Over)+EyeHeight, -5
		p.GlideTo(to)
		p.Walking = true
	}
}
