package flight

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/terrain"
)

// polarLatitude is where the compass turns too fast under a moving camera to steer by: at 75°, by nearly four degrees
// for each degree flown.
const polarLatitude = 75

// Through returns the flight through keys as [Unmarshal] gives them. From one to the next it takes the great circle,
// changes altitude by the same factor each frame, turns and rolls the shorter way, and rises over any ground in
// between. A leg that starts or ends under the ground is straight.
//
// The heading changes evenly. On a leg that comes near a pole, it is the angle to the path that does.
func Through(t *terrain.Terrain, keys []Key) Flight {
	const clearance = 2
	f := Flight{poseOf(t, keys[0].Viewpoint)}
	for i, to := range keys[1:] {
		from := keys[i]
		a, b := f[from.Frame], poseOf(t, to.Viewpoint)
		a.Cut, b.Cut = false, to.Cut
		path, sunPath := arcBetween(a.Over, b.Over), arcBetween(icosphere.Toward(a.Sun), icosphere.Toward(b.Sun))
		course := func(float64) float64 { return 0 }
		if to.Frame-from.Frame > 1 && path.highestLatitude() > polarLatitude {
			course = path.course
		}
		start := a.Heading - course(0)
		turn := math.Remainder(b.Heading-course(1)-start, 360)
		for frame := from.Frame + 1; frame < to.Frame; frame++ {
			share := float64(frame-from.Frame) / float64(to.Frame-from.Frame)
			mix := func(x, y float64) float64 { return x + share*(y-x) }
			p := a
			if p.Time = mix(a.Time, b.Time); !to.Cut {
				p.Over, p.Sun = path.at(share), sunPath.at(share).Unit()
				if p.Height = mix(a.Height, b.Height); min(from.Altitude, to.Altitude) > 0 {
					p.Height = mix(a.Height-from.Altitude, b.Height-to.Altitude) +
						from.Altitude*math.Pow(to.Altitude/from.Altitude, share)
					p.Height = max(p.Height, t.Floor(p.Over)+min(clearance, from.Altitude, to.Altitude))
				}
				p.Heading = course(share) + start + share*turn
				p.Pitch, p.FOV = mix(a.Pitch, b.Pitch), mix(a.FOV, b.FOV)
				p.Roll = mix(a.Roll, a.Roll+math.Remainder(b.Roll-a.Roll, 360))
			}
			f = append(f, p)
		}
		f = append(f, b)
	}
	return f
}

// An arc is a part of a great circle. Its angles are in degrees.
type arc struct {
	from, to        icosphere.Point
	bearing, length float64
}

func arcBetween(a, b icosphere.Point) arc {
	u, v := a.Unit(), b.Unit()
	return arc{a, b, viewpoint.Bearing(a, v.Sub(u)), mgl64.RadToDeg(math.Atan2(u.Cross(v).Len(), u.Dot(v)))}
}

func (a arc) at(share float64) icosphere.Point {
	if a.from == a.to {
		return a.from
	}
	return a.from.Travel(a.bearing, share*a.length)
}

// direction returns the unit vector along the arc, a share of the way.
func (a arc) direction(share float64) mgl64.Vec3 {
	return a.from.Travel(a.bearing, share*a.length+90).Unit()
}

// course returns the heading of the arc, a share of the way.
func (a arc) course(share float64) float64 {
	at := a.at(share)
	switch share { // the very points of the keys, since at a pole the least error turns the compass
	case 0:
		at = a.from
	case 1:
		at = a.to
	}
	return viewpoint.Bearing(at, a.direction(share))
}

// highestLatitude returns how far the arc gets from the equator.
func (a arc) highestLatitude() float64 {
	sine := max(math.Abs(a.from.Unit()[2]), math.Abs(a.to.Unit()[2]))
	if climb := a.direction(0)[2]; climb*a.direction(1)[2] < 0 { // it passes the summit of its circle
		sine = math.Hypot(a.from.Unit()[2], climb)
	}
	return mgl64.RadToDeg(math.Asin(min(sine, 1)))
}
