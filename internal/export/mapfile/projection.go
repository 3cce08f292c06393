// Package mapfile writes maps of a world: any layer, in any projection and format, in bounded memory.
package mapfile

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/input/coords"
	"github.com/planet/planet/internal/portable"
)

// A Projection lays a grid of pixels on the planet.
type Projection interface {
	// point returns the place of a pixel's value. Whole numbers are pixels, from the top left.
	point(x, y float64) icosphere.Point
	// axes returns the matrix from the planet's frame to that of normals at a point.
	axes(icosphere.Point) mgl64.Mat3
	// reference places the grid for GeoTIFF, or returns nil if that format lacks the projection.
	reference() *georeference
}

// Equirect has equal steps of latitude and longitude, north up, with values at the centres of pixels.
type Equirect struct {
	coords.Region
	Size image.Point
}

func (e Equirect) point(x, y float64) icosphere.Point {
	return icosphere.At(e.latitude(y), e.longitude(x))
}

func (e Equirect) latitude(y float64) float64 {
	return e.North - (y+0.5)*(e.North-e.South)/float64(e.Size.Y)
}

func (e Equirect) longitude(x float64) float64 {
	return e.West + (x+0.5)*(e.East-e.West)/float64(e.Size.X)
}

// points is point for a whole area, with one sine and cosine for each row and each column.
func (e Equirect) points(area image.Rectangle, dx, dy float64) []icosphere.Point {
	sinLon, cosLon := make([]float64, area.Dx()), make([]float64, area.Dx())
	for i := range sinLon {
		sinLon[i], cosLon[i] = portable.SinCos(e.longitude(float64(area.Min.X+i) + dx))
	}
	points := make([]icosphere.Point, 0, area.Dx()*area.Dy())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		sinLat, cosLat := portable.SinCos(e.latitude(float64(y) + dy))
		for i := range sinLon {
			points = append(points, icosphere.Toward(mgl64.Vec3{cosLat * cosLon[i], cosLat * sinLon[i], sinLat}))
		}
	}
	return points
}

func (Equirect) axes(p icosphere.Point) mgl64.Mat3 {
	east, north := p.Compass()
	return mgl64.Mat3FromRows(east, north, p.Unit())
}

func (e Equirect) reference() *georeference {
	return &georeference{
		corner: [2]float64{e.West, e.North},
		step:   [2]float64{(e.East - e.West) / float64(e.Size.X), (e.North - e.South) / float64(e.Size.Y)},
	}
}

// CubeFaces are the names of the faces of a cube map, in OpenGL's order.
var CubeFaces = [6]string{"px", "nx", "py", "ny", "pz", "nz"}

// Cube is a face of an OpenGL cube map whose directions are in the planet's frame. Its outermost pixels lie on the
// cube's edges, so faces share them.
type Cube struct{ Face, Side int }

func (c Cube) point(x, y float64) icosphere.Point {
	last := float64(c.Side - 1)
	s, t := (2*x-last)/last, (2*y-last)/last
	return icosphere.Toward([6]mgl64.Vec3{
		{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1},
	}[c.Face])
}

func (Cube) axes(icosphere.Point) mgl64.Mat3 { return mgl64.Ident3() }
func (Cube) reference() *georeference        { return nil }

// Local is the azimuthal equidistant projection: distances and bearings from its centre are true at height 0.
type Local struct {
	Centre          icosphere.Point
	Spacing, Radius float64 // metres between pixels, and of the planet
	Size            image.Point
}

func (l Local) point(x, y float64) icosphere.Point {
	right, up := x-float64(l.Size.X-1)/2, float64(l.Size.Y-1)/2-y
	pixels := math.Hypot(right, up)
	if pixels == 0 {
		return l.Centre
	}
	east, north := l.Centre.Compass()
	sin, cos := portable.SinCos(mgl64.RadToDeg(pixels * l.Spacing / l.Radius))
	return icosphere.Toward(l.Centre.Unit().Mul(cos).Add(east.Mul(right).Add(north.Mul(up)).Mul(sin / pixels)))
}

// axes are the centre's, carried along the great circle, so they follow the grid even over a pole.
func (l Local) axes(p icosphere.Point) mgl64.Mat3 {
	east, _ := l.Centre.Compass()
	centre, up := l.Centre.Unit(), p.Unit()
	right := east.Sub(centre.Add(up).Mul(east.Dot(up) / (1 + centre.Dot(up))))
	return mgl64.Mat3FromRows(right, up.Cross(right), up)
}

func (l Local) reference() *georeference {
	var centre coords.Place
	centre.Latitude, centre.Longitude = l.Centre.LatLon()
	return &georeference{
		[2]float64{-l.Spacing * float64(l.Size.X) / 2, l.Spacing * float64(l.Size.Y) / 2},
		[2]float64{l.Spacing, l.Spacing}, &centre,
	}
}
