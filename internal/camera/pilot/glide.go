package pilot

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/portable"
	"github.com/planet/planet/lod"
)

// A glide is a smooth journey along a great circle. It climbs until both ends are in sight, and covers the ground
// while it is high, so the picture moves at about one speed throughout.
type glide struct {
	from, to          lod.Camera
	axis              mgl64.Vec3 // of the great circle
	arc               float64    // radians
	start, end, arch  float64    // logarithms of the altitudes, and what the middle adds
	covered           [glideSteps + 1]float64
	elapsed, duration float64
	share             float64 // of the arc, so far
}

const glideSteps = 128

// Gliding reports whether the camera is on its way somewhere, and the share of the ground that it has covered.
func (p *Pilot) Gliding() (share float64, gliding bool) {
	if p.glide == nil {
		return 1, false
	}
	return p.glide.share, true
}

// GlideTo starts a journey of a few seconds, which [Pilot.Move] advances.
func (p *Pilot) GlideTo(to lod.Camera) {
	g := &glide{from: p.Camera, to: to, axis: p.Over.Unit().Cross(to.Over.Unit())}
	g.arc = math.Atan2(g.axis.Len(), p.Over.Unit().Dot(to.Over.Unit()))
	if g.axis.Len() < 1e-12 {
		g.axis = p.levelRight()
	}
	g.axis = g.axis.Normalize()
	g.start, g.end = math.Log(max(p.Altitude(), 1)), math.Log(max(to.Height-p.Terrain.Floor(to.Over), 1))
	if top := math.Log(0.4 * g.arc * p.Terrain.Radius()); top > max(g.start, g.end) {
		g.arch = math.Pow(math.Sqrt(top-g.start)+math.Sqrt(top-g.end), 2) // the parabola that just reaches it
	}
	for i := range glideSteps {
		g.covered[i+1] = g.covered[i] + g.altitude((float64(i)+0.5)/glideSteps)
	}
	g.duration = 1.5 + 0.2*(math.Abs(g.start-g.end)+g.arch/2)
	p.glide, p.Walking = g, false
}

func (g *glide) altitude(u float64) float64 {
	return math.Exp(g.start + (g.end-g.start)*u + g.arch*u*(1-u))
}

// overlook returns a pitch that keeps the planet in the picture from an altitude.
func (p *Pilot) overlook(altitude float64) float64 {
	radius := p.Terrain.Radius()
	return max(-12-1.4*mgl64.RadToDeg(math.Acos(radius/(radius+max(altitude, 0)))), -90)
}

// course returns the heading of the great circle at a point on it.
func (g *glide) course(at icosphere.Point) float64 {
	return viewpoint.Bearing(at, g.axis.Cross(at.Unit()))
}

func (p *Pilot) advanceGlide(seconds float64) {
	g := p.glide
	if g == nil {
		return
	}
	if g.elapsed += seconds; g.elapsed >= g.duration {
		p.Place(g.to)
		return
	}
	u := portable.Smoothstep(g.elapsed / g.duration)
	i := min(int(u*glideSteps), glideSteps-1)
	share := (g.covered[i] + (g.covered[i+1]-g.covered[i])*(u*glideSteps-float64(i))) / g.covered[glideSteps]
	g.share = share
	p.Over = icosphere.Toward(mgl64.QuatRotate(share*g.arc, g.axis).Rotate(g.from.Over.Unit()))

	// Follow the ground only near the ends, or every hill on the way would shake the camera.
	floor, start, end := p.Terrain.Floor(p.Over), p.Terrain.Floor(g.from.Over), p.Terrain.Floor(g.to.Over)
	altitude := g.altitude(u)
	p.Height = max(start+(end-start)*share+altitude, floor+max(altitude/4, min(altitude, Clearance)))

	// Headings count from the course, which is steady even over a pole.
	before, after := g.from.Heading-g.course(g.from.Over), g.to.Heading-g.course(g.to.Over)
	p.Heading = g.course(p.Over) + before + math.Remainder(after-before, 360)*u
	p.Pitch = g.from.Pitch + (g.to.Pitch-g.from.Pitch)*u
	p.Turn(0, min(p.overlook(altitude)-p.Pitch, 0)*min(8*u*(1-u), 1))
	p.Roll = g.from.Roll + math.Remainder(g.to.Roll-g.from.Roll, 360)*u
	p.FOV = g.from.FOV + (g.to.FOV-g.from.FOV)*u
}
