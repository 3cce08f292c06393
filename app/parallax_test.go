package app

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/terrain"
)

// expectWarp checks that the pixels of a picture are found in another where they are said to be, and nowhere better
// nearby. A place of NaN is not compared.
func expectWarp(t *testing.T, name string, from, to *record, place func(pixel int) mgl64.Vec2) {
	t.Helper()
	before, after := softened(from), softened(to)
	difference := func(place func(int) mgl64.Vec2, shift mgl64.Vec2) float64 {
		var sum, count float64
		for i, grey := range before {
			if at := place(i); !math.IsNaN(at[0]) {
				if d := to.sample(after, at.Add(shift)) - grey; !math.IsNaN(d) {
					sum, count = sum+math.Abs(d), count+1
				}
			}
		}
		return sum / count
	}
	// The best shift of the whole picture, to a twentieth of a pixel.
	var best mgl64.Vec2
	for _, step := range []float64{0.4, 0.2, 0.1, 0.05} {
		centre := best
		for i := range 9 {
			shift := centre.Add(mgl64.Vec2{float64(i%3 - 1), float64(i/3 - 1)}.Mul(step))
			if difference(place, shift) < difference(place, best) {
				best = shift
			}
		}
	}
	warped, unwarped := difference(place, mgl64.Vec2{}), difference(from.pixel, mgl64.Vec2{})
	t.Logf("%s: the pictures differ by %.2f of 255, and warped by %.2f; the best shift from that is %.2f px",
		name, unwarped, warped, best.Len())
	if !(warped < unwarped/3 && best.Len() < 0.1) {
		t.Fail()
	}
}

// softened returns a picture's green without the finest detail, which no interpolation could move by a part of a pixel.
func softened(r *record) []float64 {
	sharp := r.green()
	soft := slices.Clone(sharp)
	for i := range soft {
		sum := 0.0
		for _, corner := range []mgl64.Vec2{{-0.5, -0.5}, {0.5, -0.5}, {-0.5, 0.5}, {0.5, 0.5}} {
			sum += r.sample(sharp, r.pixel(i).Add(corner))
		}
		soft[i] = sum / 4
	}
	return soft
}

var nowhere = mgl64.Vec2{math.NaN(), math.NaN()}

func TestAPictureWarpedByItsFlowIsTheNext(t *testing.T) {
	l, ground := newLab(t), testworld.New(t, "earth").Terrain
	at := viewpoint.Find(ground, viewpoint.Valley)
	latitude, longitude := at.Point().Travel(at.Heading+70, mgl64.RadToDeg(0.3*at.Altitude/ground.Radius())).LatLon()
	l.write("f.json", fmt.Sprintf(`{"version": 2, "keys": [
		{"lat": %v, "lon": %v, "alt": %v, "heading": %v, "pitch": -12, "roll": 10},
		{"lat": %v, "lon": %v, "heading": %v, "roll": 13, "fov": 57}, {"lat": 0, "cut": true}]}`,
		at.Latitude, at.Longitude, at.Altitude, at.Heading, latitude, longitude, at.Heading-2))
	l.expect(success, "render -o out --flight f.json --size 160x90 --supersample 2 --error 0.5 --layers depth,flow "+
		bare)
	first, second := l.record("out/000000"), l.record("out/000001")
	flow, occluded := first.layer("flow", 2), first.layer("occlusion", 1)
	place := func(i int) mgl64.Vec2 { return first.pixel(i).Add(mgl64.Vec2(flow[2*i:])) }
	expectWarp(t, "flow", first, second, func(i int) mgl64.Vec2 {
		if occluded[i] != 0 {
			return nowhere
		}
		return place(i)
	})

	// Rays over the terrain itself say what the second camera sees.
	agree, tried := map[bool]int{}, map[bool]int{}
	for i := range occluded {
		to, point := place(i), first.point(i)
		if math.IsInf(first.depth[i], 1) {
			continue
		}
		if miss := second.project(point).Sub(to).Len(); miss > 1e-3 {
			t.Fatalf("the flow of pixel %d is %.4f px from its point's", i, miss)
		}
		if inside := min(to[0], to[1], 159-to[0], 89-to[1]) >= -0.5; !inside && occluded[i] != 1 {
			t.Fatalf("pixel %d leaves the picture for %v, but is not occluded", i, to)
		} else if inside && (occluded[i] == 1 || i%17 == 0) {
			hidden := occluded[i] == 1
			if tried[hidden]++; raysFind(ground, second, point, hidden) {
				agree[hidden]++
			}
		}
	}
	t.Logf("by whether they are hidden, rays agree at %v of %v pixels", agree, tried)
	for _, hidden := range []bool{false, true} {
		if tried[hidden] < 10 || agree[hidden] < tried[hidden] {
			t.Fail()
		}
	}
	// Nothing follows the frame before a cut, nor the last.
	for _, r := range []*record{second, l.record("out/000002")} {
		if slices.Min(r.layer("occlusion", 1)) != 1 || slices.Max(r.layer("flow", 2)) != 0 {
			t.Errorf("%s has flow", r.stem)
		}
	}
}

// raysFind reports whether the ground hides a point from a camera, or does not, along any ray within a pixel of it.
// That allows for the mesh's error and the pixel's size, on an outline.
func raysFind(ground *terrain.Terrain, camera *record, point mgl64.Vec3, hidden bool) bool {
	way := point.Sub(camera.eye())
	pixel := way.Len() / camera.K[1][1]
	for _, offset := range []mgl64.Vec3{{}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}} {
		metres, hit := ground.Cast(camera.eye(), way.Add(camera.axes().Mul3x1(offset.Mul(pixel))))
		if (hit && metres < 0.99*way.Len()) == hidden {
			return true
		}
	}
	return false
}

func TestDisparityIsFocalLengthTimesBaselineOverDepth(t *testing.T) {
	l, ground := newLab(t), testworld.New(t, "earth").Terrain
	at := viewpoint.Find(ground, viewpoint.Valley)
	// The first two share a mesh, and the last do not.
	for look, baseline := range map[string]float64{"30,-25,20": 0.2, "0,-90": 0.3, "30,-20": 0.6} {
		baseline *= 3000
		l.expect(success, fmt.Sprintf("render -o f.png --at %v,%v,3000 --look %s --stereo %v --error 0.5 "+
			"--layers depth"+bare+skewed, at.Latitude, at.Longitude, look, baseline))
		left, right := l.record("f"), l.record("f.right")
		offset := left.axes().Transpose().Mul3x1(right.eye().Sub(left.eye()))
		if turn := right.axes().Sub(left.axes()); offset.Sub(mgl64.Vec3{baseline, 0, 0}).Len() > 1e-6 ||
			slices.Max(turn[:]) > 1e-9 || right.K != left.K || left.Baseline != baseline {
			t.Errorf("%s: the right camera is at %v, and turned by %v", look, offset, turn)
		}
		disparity := func(depth float64) float64 { return left.K[0][0] * baseline / depth }
		place := func(i int) mgl64.Vec2 { return left.pixel(i).Sub(mgl64.Vec2{disparity(left.depth[i]), 0}) }
		expectWarp(t, look, left, right, place)

		var fromRight, misses []float64
		for _, depth := range right.depth {
			fromRight = append(fromRight, disparity(depth))
		}
		for i, depth := range left.depth {
			if miss := right.sample(fromRight, place(i)) - disparity(depth); !math.IsNaN(miss) && depth < math.Inf(1) {
				misses = append(misses, math.Abs(miss))
			}
		}
		t.Logf("%s: the two disparities differ by %.4f px in the median", look, quantile(misses, 0.5))
		if !(quantile(misses, 0.5) < 0.1) {
			t.Fail()
		}
		// A mesh that suited only one camera would leave a side of the other's picture empty.
		for _, r := range []*record{left, right} {
			if slices.Contains(r.depth[80*r.Width:], math.Inf(1)) {
				t.Errorf("%s: %s has sky at its foot", look, r.stem)
			}
		}
	}
}
