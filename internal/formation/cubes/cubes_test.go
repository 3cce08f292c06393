package cubes

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/planet/planet/internal/formation/density"
)

func euler(m Mesh) int { return len(m.Positions) - len(m.Triangles)/2 } // V − E + F, with E = 3F/2

// pieces counts the groups of solid corners that edges of the cube join.
func pieces(solid int) (n int) {
	var erase func(corner int)
	erase = func(corner int) {
		if solid>>corner&1 == 1 {
			solid &^= 1 << corner
			erase(corner ^ 1)
			erase(corner ^ 2)
			erase(corner ^ 4)
		}
	}
	for corner := range 8 {
		n += solid >> corner & 1
		erase(corner)
	}
	return n
}

func TestEveryCaseAloneIsItsSolidCorners(t *testing.T) {
	l := Lattice{Cell: 1, Size: [3]int{4, 4, 4}}
	for solid := range 256 {
		samples := make([]float32, l.Nodes())
		for i := range samples {
			samples[i] = -1
		}
		for corner := range 8 {
			samples[21+corner&1+corner>>1&1*4+corner>>2*16] = float32(solid>>corner&1*2 - 1)
		}
		mesh := l.March(samples)
		// Each piece must be a ball, with its outside outward.
		if want := 2 * pieces(solid); !mesh.Closed() || euler(mesh) != want || solid != 0 && mesh.Volume() <= 0 {
			t.Errorf("case %08b: closed %v, Euler's number %d for %d, volume %v",
				solid, mesh.Closed(), euler(mesh), want, mesh.Volume())
		}
		if n := len(Cases()[solid]); n > MostTriangles {
			t.Errorf("case %08b has %d triangles", solid, n)
		}
	}
}

func TestEveryPairOfCubesAgreesOnItsFace(t *testing.T) {
	for axis := range 3 {
		l := Lattice{Cell: 1, Size: [3]int{4, 4, 4}}
		l.Size[axis]++
		for solid := range 1 << 12 {
			samples, bit := make([]float32, l.Nodes()), 0
			for i := range samples {
				x, y, z := i%l.Size[0], i/l.Size[0]%l.Size[1], i/l.Size[0]/l.Size[1]
				if samples[i] = -1; min(x, y, z) > 0 && x < l.Size[0]-1 && y < l.Size[1]-1 && z < l.Size[2]-1 {
					samples[i], bit = float32(solid>>bit&1*2-1), bit+1
				}
			}
			if !l.March(samples).Closed() {
				t.Fatalf("along axis %d, the corners %012b leave the mesh open", axis, solid)
			}
		}
	}
}

func TestNoiseWithZerosGivesAClosedMeshWithNoSlivers(t *testing.T) {
	l, random := Lattice{Cell: 1, Size: [3]int{20, 20, 20}}, rand.New(rand.NewPCG(1, 2))
	samples := make([]float32, l.Nodes())
	for i := range samples {
		if x, y, z := i%20, i/20%20, i/400; min(x, y, z) > 0 && max(x, y, z) < 19 {
			samples[i] = float32(random.IntN(4) - 1)
		}
	}
	mesh := l.March(samples)
	if !mesh.Closed() || len(mesh.Triangles) < 1e4 {
		t.Errorf("%d triangles, closed: %v", len(mesh.Triangles), mesh.Closed())
	}
	for _, f := range mesh.Triangles {
		a, b, c := mesh.Positions[f[0]].Wide(), mesh.Positions[f[1]].Wide(), mesh.Positions[f[2]].Wide()
		if b.Sub(a).Cross(c.Sub(a)).Len() < LeastShare*LeastShare {
			t.Fatalf("%v %v %v has no area", a, b, c)
		}
	}
}

func TestASphereAndATorus(t *testing.T) {
	l := Lattice{Low: density.Vec{X: -12.1, Y: -12.2, Z: -12.3}, Cell: 0.4, Size: [3]int{62, 62, 62}}
	for name, c := range map[string]struct {
		field  func(x, y, z float64) float64
		volume float64
		euler  int
	}{
		"sphere": {func(x, y, z float64) float64 { return 10 - math.Sqrt(x*x+y*y+z*z) }, 4 * math.Pi * 1000 / 3, 2},
		"torus": {
			func(x, y, z float64) float64 { return 3 - math.Hypot(math.Hypot(x, y)-8, z) },
			2 * math.Pi * math.Pi * 8 * 9, 0,
		},
	} {
		mesh := l.March(l.Sample(func(p density.Vec, _ int) float32 {
			return float32(c.field(float64(p.X), float64(p.Y), float64(p.Z)))
		}))
		miss := mesh.Volume()/c.volume - 1
		t.Logf("the %s's volume is off by %.2f%%", name, 100*miss)
		if !mesh.Closed() || euler(mesh) != c.euler || math.Abs(miss) > 0.01 {
			t.Errorf("the %s: closed %v, Euler's number %d", name, mesh.Closed(), euler(mesh))
		}
	}
}
