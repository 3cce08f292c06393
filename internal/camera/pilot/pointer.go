package pilot

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/lod"
)

// A Cursor is a position in the picture: right and up from its centre, in halves of its height.
type Cursor = mgl64.Vec2

func (p *Pilot) ray(at Cursor) mgl64.Vec3 {
	tangent := math.Tan(mgl64.DegToRad(p.FOV) / 2)
	return p.Rotation().Transpose().Mul3x1(mgl64.Vec3{at[0] * tangent, at[1] * tangent, 1}).Normalize()
}

// onSphere returns where the cursor's ray meets height 0, or else passes closest to it.
func (p *Pilot) onSphere(at Cursor) (position mgl64.Vec3, hit bool) {
	radius := p.Terrain.Radius()
	eye, ray := p.Eye(radius), p.ray(at)
	toClosest := -eye.Dot(ray)
	inside := toClosest*toClosest - p.Height*(2*radius+p.Height)
	return eye.Add(ray.Mul(max(toClosest-math.Sqrt(max(inside, 0)), 0))), inside > 0 && toClosest > 0 && p.Height > 0
}

// Pick returns the position of the ground, the formation or the sea under a cursor.
func (p *Pilot) Pick(at Cursor) (position mgl64.Vec3, hit bool) {
	eye := p.Eye(p.Terrain.Radius())
	ground, hit := p.PickGround(at)
	sea, wet := p.onSphere(at)
	if wet && p.Terrain.HasSea() && (!hit || sea.Sub(eye).Len() < ground.Sub(eye).Len()) {
		return sea, true
	}
	return ground, hit
}

// PickGround is like [Pilot.Pick], but looks through the sea.
func (p *Pilot) PickGround(at Cursor) (position mgl64.Vec3, hit bool) {
	eye := p.Eye(p.Terrain.Radius())
	metres, hit := p.cast(eye, p.ray(at))
	return eye.Add(p.ray(at).Mul(metres)), hit
}

// Aloft reports whether the planet is seen as a globe or a map, rather than as a landscape.
func (p *Pilot) Aloft() bool {
	return p.Altitude() > max(p.Terrain.Radius()/200, 500)
}

// Drag turns the globe so that what was under one cursor comes under another. It returns the rotation that it gave
// the camera.
func (p *Pilot) Drag(from, to Cursor) mgl64.Quat {
	p.glide = nil
	grabbed, _ := p.onSphere(from)
	under, _ := p.onSphere(to)
	turn := mgl64.QuatRotate(math.Atan2(under.Cross(grabbed).Len(), under.Dot(grabbed)),
		under.Cross(grabbed).Normalize())
	if math.IsNaN(turn.V.Len()) {
		return mgl64.QuatIdent()
	}
	right := turn.Rotate(p.levelRight())
	p.Over = icosphere.Toward(turn.Rotate(p.Over.Unit()))
	p.Heading = viewpoint.Bearing(p.Over, p.Over.Unit().Cross(right))
	p.Place(p.Camera)
	return turn
}

// Zoom moves toward what is under the cursor by notches of a wheel, or away if they are negative. That point stays
// under the cursor.
func (p *Pilot) Zoom(at Cursor, notches float64) {
	const perNotch = 0.75
	p.glide, p.Walking = nil, false
	eye, ray, ahead, right := p.Eye(p.Terrain.Radius()), p.ray(at), p.Rotation().Row(2), p.levelRight()
	distance := max(math.Abs(p.Altitude()), Clearance)
	if target, hit := p.Pick(at); hit {
		distance = target.Sub(eye).Len()
	}
	if notches < 0 { // backing away along a level ray would never gain height
		distance = min(distance, 4*max(math.Abs(p.Altitude()), Clearance))
	}
	step := distance * (1 - math.Pow(perNotch, mgl64.Clamp(notches, -10, 10)))
	if step < 0 {
		step = max(step, -perNotch*p.toRock(ray.Mul(-1)))
	}
	p.moveTo(eye.Add(ray.Mul(step)), false)
	up := p.Over.Unit()
	if notches > 0 {
		p.Pitch = max(mgl64.RadToDeg(math.Atan2(ahead.Dot(up), right.Cross(ahead).Dot(up))), -90)
	} else {
		p.Pitch = min(p.Pitch, p.overlook(p.Altitude())+p.FOV/3) // keep the planet in sight
	}
}

// Approach glides most of the way to what is under the cursor, and ends looking at it: more nearly level the
// closer it gets. It reports whether there was anything there.
func (p *Pilot) Approach(at Cursor) bool {
	target, hit := p.Pick(at)
	if !hit {
		return false
	}
	if p.Underground() { // a glide would leave through the roof
		const notches = 4
		p.Zoom(at, notches)
		return true
	}
	radius, point := p.Terrain.Radius(), icosphere.Toward(target)
	distance := max(target.Sub(p.Eye(radius)).Len()/12, 15)
	pitch := -18 - 60*math.Sqrt(min(distance/radius*4, 1))
	// Keep the camera's own sense of direction, as it would be carried there.
	heading := viewpoint.Bearing(point, point.Unit().Cross(p.levelRight()))
	sin, cos := math.Sincos(mgl64.DegToRad(-pitch))
	over := point.Travel(heading+180, mgl64.RadToDeg(distance*cos/radius))
	height := max(target.Len()-radius+distance*sin, p.Terrain.Floor(over)+distance*sin/2)
	toward := target.Sub(over.Unit().Mul(radius + height)).Normalize()
	p.GlideTo(lod.Camera{
		Over: over, Height: height, Heading: viewpoint.Bearing(over, toward),
		Pitch: mgl64.RadToDeg(math.Asin(toward.Dot(over.Unit()))), FOV: p.FOV,
	})
	return true
}
