package sites

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
)

// The cube's faces, edges and corners must not show in how closely things stand, nor may two faces share any ground.
func TestSitesCoverTheSphereEvenly(t *testing.T) {
	const metres = 200
	for _, radius := range []float64{1000, 6371e3, 7e7} {
		for _, toward := range []mgl64.Vec3{{0, 0, 1}, {-1, 0.3, 0}, {1, 1, 0}, {0, -1, 1}, {1, 1, 1}, {-1, 1, -1}} {
			found, area := Around(7, radius, Trees, icosphere.Toward(toward), metres), 0.0
			for _, site := range found {
				u := site.Unit()
				if math.Abs(u.Len()-1) > 1e-14 {
					t.Fatalf("%v is not on the sphere", site)
				}
				// A cell's shadow on the sphere is larger by the secant of the ground's tilt from its face.
				area += Trees.Cell() * Trees.Cell() / max(math.Abs(u[0]), math.Abs(u[1]), math.Abs(u[2]))
			}
			if share := area / (math.Pi * metres * metres); math.Abs(share-1) > 0.02 {
				t.Errorf("at a radius of %g, the sites toward %v stand for %.3f of their disc", radius, toward, share)
			}
		}
	}
}

func TestRanksAreEvenAndFollowTheSeed(t *testing.T) {
	at := icosphere.At(35, 45)
	first, second := Around(1, 6371e3, Herbs, at, 20), Around(2, 6371e3, Herbs, at, 20)
	var tenths [10]int
	same := 0
	for i, site := range first {
		if tenths[int(10*site.Rank)]++; i < len(second) && site == second[i] {
			same++
		}
	}
	for _, count := range tenths {
		if expected := float64(len(first)) / 10; math.Abs(float64(count)-expected) > 4*math.Sqrt(expected) || same > 0 {
			t.Fatalf("the ranks fall into %v, and %d sites are the same under another seed", tenths, same)
		}
	}
}
