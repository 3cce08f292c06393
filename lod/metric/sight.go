package metric

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/lod"
)

// The metric runs thousands of times in each update. So it is written in scalars, which unlike vectors stay in
// registers, and without min and max, which spend most of their time on NaN and −0.

func larger(a, b float64) float64 {
	if a > b {
		return a
	}
	return b
}

func smaller(a, b float64) float64 {
	if a < b {
		return a
	}
	return b
}

// A sighting is a point in camera space.
type sighting struct{ x, y, z, distance float64 }

func (m *Metric) sight(position *mgl64.Vec3) sighting {
	r, x, y, z := &m.Rotation, position[0]-m.Eye[0], position[1]-m.Eye[1], position[2]-m.Eye[2]
	return sighting{
		r[0]*x + r[3]*y + r[6]*z, r[1]*x + r[4]*y + r[7]*z, r[2]*x + r[5]*y + r[8]*z,
		larger(math.Sqrt(x*x+y*y+z*z), lod.Negligible),
	}
}

// beside returns the metres by which a point lies outside the view. Inside, it is negative.
func (m *Metric) beside(c sighting) float64 {
	return larger((math.Abs(c.x)-c.z*m.Tangent[0])*m.cosine[0], (math.Abs(c.y)-c.z*m.Tangent[1])*m.cosine[1])
}

// foreshortening returns two factors on the angle that a move along the radius would span if it were seen side on,
// anywhere in a ball. Toward the sides of a wide picture a move is magnified by secant, and seen from straight above
// it hardly shows: across is near 0.
func (m *Metric) foreshortening(c sighting, radius float64) (secant, across float64) {
	upX, upY, upZ := c.x-m.centre[0], c.y-m.centre[1], c.z-m.centre[2]
	perDepth := 1 / larger(c.z, 1e-3*c.distance)
	x := smaller(larger(c.x*perDepth, -m.Tangent[0]), m.Tangent[0])
	y := smaller(larger(c.y*perDepth, -m.Tangent[1]), m.Tangent[1])
	dx, dy := upX-x*upZ, upY-y*upZ
	return math.Sqrt(1 + x*x + y*y), math.Sqrt((dx*dx+dy*dy)/larger(upX*upX+upY*upY+upZ*upZ, 1)) +
		smaller(radius/c.distance, 1)
}
