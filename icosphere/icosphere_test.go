package icosphere

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func TestSubdivisionIsAClosedSphere(t *testing.T) {
	for level := range 6 {
		points, faces := Subdivide(level)
		if len(faces) != 20<<(2*level) || len(points) != 10<<(2*level)+2 {
			t.Fatalf("level %d has %d faces on %d points", level, len(faces), len(points))
		}
		edges, solidAngle := map[[2]uint32]int{}, 0.0
		for _, f := range faces {
			a, b, c := points[f[0]].Unit(), points[f[1]].Unit(), points[f[2]].Unit()
			solidAngle += 2 * math.Atan2(a.Dot(b.Cross(c)), 1+a.Dot(b)+b.Dot(c)+c.Dot(a))
			for i := range f {
				edges[[2]uint32{f[i], f[(i+1)%3]}]++
			}
		}
		for e, count := range edges {
			if count != 1 || edges[[2]uint32{e[1], e[0]}] != 1 {
				t.Fatalf("level %d: edge %v is not between two triangles", level, e)
			}
		}
		if math.Abs(solidAngle-4*math.Pi) > 1e-9 {
			t.Errorf("level %d covers %v steradians", level, solidAngle)
		}
	}
}

func TestMidpointsStayOnTheSphere(t *testing.T) {
	a, b := At(35, 45), At(-10, 100)
	for range 32 {
		m := Midpoint(a, b)
		if m != Midpoint(b, a) || math.Abs(m.Unit().Len()-1) > 3.0/One {
			t.Fatalf("the midpoint of %v and %v is %v", a, b, m)
		}
		if miss := m.Unit().Sub(a.Unit()).Len() - m.Unit().Sub(b.Unit()).Len(); math.Abs(miss) > 8.0/One {
			t.Fatalf("the midpoint of %v and %v is off centre by %v", a, b, miss)
		}
		a, b = b, m
	}
}

func TestCoordinates(t *testing.T) {
	for _, c := range []struct {
		lat, lon float64
		want     Point
	}{{0, 0, Point{One, 0, 0}}, {0, 90, Point{0, One, 0}}, {90, 33, Point{0, 0, One}}, {0, -540, Point{-One, 0, 0}}} {
		if got := At(c.lat, c.lon); got != c.want {
			t.Errorf("At(%v, %v) = %v", c.lat, c.lon, got)
		}
	}
	if At(12, 190) != At(12, -170) {
		t.Error("longitudes a turn apart differ")
	}
	if lat, lon := At(-33.9, 18.4).Travel(0, 10).LatLon(); math.Abs(lat+23.9) > 1e-11 || math.Abs(lon-18.4) > 1e-11 {
		t.Errorf("10° north of -33.9, 18.4 is %v, %v", lat, lon)
	}
	if east, north := At(0, 0).Compass(); east != (mgl64.Vec3{0, 1, 0}) || north != (mgl64.Vec3{0, 0, 1}) {
		t.Errorf("east is %v and north is %v", east, north)
	}
}

func TestSpiralIsEven(t *testing.T) {
	inside, axis := 0, At(20, 70).Unit()
	for _, p := range Spiral(10000) {
		if p.Unit().Dot(axis) > 0.8 { // a cap of a tenth of the sphere
			inside++
		}
	}
	if inside < 990 || inside > 1010 {
		t.Errorf("%d of 10000 points lie in a tenth of the sphere", inside)
	}
}
