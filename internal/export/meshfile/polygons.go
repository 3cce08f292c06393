package meshfile

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/lod"
)

// polygons are faces that wait for their positions, which may come later in a file.
type polygons struct {
	corners   []uint32 // of one after the other
	sizes     []uint8
	triangles int
}

func (p *polygons) add(corners []uint32) error {
	if len(corners) < 3 || len(corners) > math.MaxUint8 {
		return fmt.Errorf("a face has %d corners, but must have from 3 to %d", len(corners), math.MaxUint8)
	}
	if p.triangles += len(corners) - 2; p.triangles > lod.MaxTriangles {
		return errTooLarge
	}
	p.corners, p.sizes = append(p.corners, corners...), append(p.sizes, uint8(len(corners)))
	return nil
}

// triangulate cuts ears off each polygon. A convex one becomes a fan around its first corner, as in most programs.
func (p *polygons) triangulate(positions []mgl64.Vec3) []icosphere.Triangle {
	triangles, rest := make([]icosphere.Triangle, 0, p.triangles), p.corners
	for _, size := range p.sizes {
		ring := rest[:size]
		for rest = rest[size:]; len(ring) > 3; {
			tip := findEar(ring, positions)
			triangles, ring = append(triangles, ear(ring, tip)), slices.Delete(ring, tip, tip+1)
		}
		triangles = append(triangles, icosphere.Triangle(ring))
	}
	return triangles
}

func ear(ring []uint32, tip int) icosphere.Triangle {
	return icosphere.Triangle{ring[tip-1], ring[tip], ring[(tip+1)%len(ring)]}
}

// findEar returns a convex corner, other than the first, whose triangle holds no other. A simple polygon has one.
// For any other, it returns the second corner.
func findEar(ring []uint32, positions []mgl64.Vec3) (tip int) {
	area := func(a, b, c uint32) mgl64.Vec3 {
		return positions[b].Sub(positions[a]).Cross(positions[c].Sub(positions[a]))
	}
	var normal mgl64.Vec3
	for i := 2; i < len(ring); i++ {
		normal = normal.Add(area(ring[0], ring[i-1], ring[i]))
	}
	turn := func(a, b, c uint32) float64 { return area(a, b, c).Dot(normal) }
	for tip := 1; tip < len(ring); tip++ {
		t := ear(ring, tip)
		inside := func(v uint32) bool {
			return !slices.Contains(t[:], v) &&
				turn(t[0], t[1], v) >= 0 && turn(t[1], t[2], v) >= 0 && turn(t[2], t[0], v) >= 0
		}
		if turn(t[0], t[1], t[2]) > 0 && !slices.ContainsFunc(ring, inside) {
			return tip
		}
	}
	return 1
}
