package app

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/methods"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/terrain"
)

// skewed is a camera with nothing symmetric about it.
const skewed = " --size 160x90 --intrinsics 95,80,50.3,55.8 "

// bare leaves out what takes longest to set up.
const bare = " --no-plants --set clouds.cover=0 "

func TestTheDepthOfASphereIsTheClosedForm(t *testing.T) {
	const target = 0.25
	l := newLab(t)
	for _, flags := range []string{
		"--at 20,30,2 --look 10,-20,30" + skewed, "--at 20,30,2 --look 10,-20,30 --supersample 2" + skewed,
		"--at 90,0,10km --look 0,-30,-100 --supersample 3" + skewed, "--at 20,30,400km --look 0,-90" + skewed,
		"--at 20,30,20000km --size 64x64", "--at 20,30,300 --look 0,-1,0.3 --fov 1 --size 1100x12 --supersample 2",
	} {
		l.expect(success, fmt.Sprint("render -o f.png --preset sphere --layers depth,normal --error ", target,
			" ", flags))
		r := l.record("f")
		normals := r.layer("normal", 3)
		var misses, shares, angles []float64
		for i, depth := range r.depth {
			ray := r.ray(i)
			nearest := -r.eye().Dot(ray) / ray.LenSqr()
			within := r.Radius - r.eye().Add(ray.Mul(nearest)).Len() // metres by which the ray cuts the sphere
			if meets := nearest > 0 && within > 0; meets == math.IsInf(depth, 1) {
				if pixels := math.Abs(within) / nearest * r.K[1][1]; pixels > 4*target {
					t.Fatalf("%s: pixel %d is %.2f from the horizon, and has the depth %v", flags, i, pixels, depth)
				}
			} else if meets {
				exact := nearest - math.Sqrt(within*(2*r.Radius-within)/ray.LenSqr())
				misses = append(misses, r.miss(i, func(icosphere.Point) float64 { return 0 }))
				shares = append(shares, math.Abs(depth/exact-1))
				normal := r.axes().Mul3x1(mgl64.Vec3(normals[3*i:]))
				angles = append(angles, normal.Sub(r.point(i).Normalize()).Len())
			}
		}
		p99, most := quantile(misses, 0.99), quantile(misses, 1)
		share, angle := quantile(shares, 0.5), quantile(angles, 0.9)
		t.Logf("%s: p99 %.3f px, at most %.3f; median %.1e of the depth; normals %.1e", flags, p99, most, share, angle)
		if !(p99 <= target && most <= 4*target && share < 5e-3 && angle < 1e-3) {
			t.Fail()
		}
	}
}

func TestDepthLandsOnTheGroundUnderEveryMethod(t *testing.T) {
	const target = 1
	l, ground := newLab(t), testworld.New(t, "earth").Terrain
	l.methods = methods.All()
	for _, method := range methods.Names(methods.Adaptive()) {
		l.expect(success, fmt.Sprint("render -o f.png --at valley --look 40,-20,35 --layers depth,label --error ",
			target, skewed, bare, "--lod ", method))
		r := l.record("f")
		var misses []float64
		for i, label := range r.layer("label", 1) {
			if label >= r.Labels["water"] && label <= r.Labels["snow"] {
				misses = append(misses, r.miss(i, ground.Floor))
			} else if label == r.Labels["sky"] && i%37 == 0 {
				raised := r.ray(i).Normalize().Add(r.eye().Normalize().Mul(4 * target / r.K[1][1]))
				if _, hit := ground.Cast(r.eye(), raised.Normalize()); hit {
					t.Fatalf("%s leaves pixel %d empty, well below the skyline", method, i)
				}
			}
		}
		p99, most := quantile(misses, 0.99), quantile(misses, 1)
		t.Logf("%s: %d pixels, p99 %.2f px, at most %.2f", method, len(misses), p99, most)
		if !(p99 <= target && most <= 4*target) {
			t.Fail()
		}
	}
}

// Each label says where its pixel's point must lie: nowhere, on the water, on the ground, or a little above it.
func TestLabelsAgreeWithDepth(t *testing.T) {
	const target = 1
	l, ground, seen := newLab(t), testworld.New(t, "terra").Terrain, map[string]bool{}
	for _, flags := range []string{"lake", "river", "coast", "forest --supersample 2"} {
		l.expect(success, fmt.Sprint("render -o f.png --preset terra --size 160x90 --layers all --error ", target,
			" --at ", flags))
		r := l.record("f")
		names, normals, heights := map[float64]string{}, r.layer("normal", 3), r.layer("height", 1)
		for name, number := range r.Labels {
			names[number] = name
		}
		var onWater, onLand, tilts []float64
		var wrong, meshErrors, heightErrors float64
		for i, label := range r.layer("label", 1) {
			name, normal := names[label], r.axes().Mul3x1(mgl64.Vec3(normals[3*i:]))
			seen[name] = true
			if sky := name == "sky"; name == "" || !(r.depth[i] > 0) || sky != math.IsInf(r.depth[i], 1) ||
				sky != math.IsNaN(heights[i]) || sky != (normal.Len() == 0) {
				t.Fatalf("%s: pixel %d has the label %v, the depth %v and the normal %v",
					flags, i, label, r.depth[i], normal)
			} else if sky {
				continue
			}
			if math.Abs(normal.Len()-1) > 1e-3 || normal.Dot(r.ray(i)) > 0 {
				t.Fatalf("%s: the %s at pixel %d has the normal %v", flags, name, i, normal)
			}
			below, height := icosphere.Toward(r.point(i)), r.point(i).Len()-r.Radius
			water, miss := ground.WaterAt(below), r.miss(i, ground.Floor)
			tallest, stands := map[string]float64{"tree": 40, "shrub": 5, "boulder": 5, "blade": 1.5}[name]
			switch above := height - float64(water.Level); {
			case stands && (above > tallest || above < 0 && miss > 4*target):
				t.Errorf("%s: the %s at pixel %d is %.2f m above the ground", flags, name, i, above)
			case stands:
			case name == "water":
				onWater = append(onWater, miss)
				tilts = append(tilts, normal.Sub(below.Unit()).Len())
			default:
				onLand = append(onLand, miss)
				meshErrors += math.Abs(above) / r.depth[i]
				heightErrors += math.Abs(heights[i]-float64(water.Level)) / r.depth[i]
			}
			if !stands && (name == "water") != (water.Depth > 0) {
				wrong++
			}
		}
		wrong /= float64(len(onWater) + len(onLand))
		t.Logf("%s: p99 %.2f px on land and %.2f on water; %.2f%% wrongly wet or dry; heights err %.2f of the mesh",
			flags, quantile(onLand, 0.99), quantile(onWater, 0.99), 100*wrong, heightErrors/meshErrors)
		if !(quantile(slices.Concat(onLand, onWater), 0.99) <= target) || quantile(onWater, 0.9) > 0.1 ||
			quantile(tilts, 0.5) > 0.01 || wrong > 0.02 || heightErrors > meshErrors {
			t.Fail()
		}
	}
	for _, name := range strings.Fields("sky water soil grass forest rock tree shrub blade boulder") {
		if !seen[name] {
			t.Errorf("no pixel is %s, but only %v", name, slices.Sorted(maps.Keys(seen)))
		}
	}
	if labels := l.record("f").Labels; len(labels) != 14 || labels["formation"] != 13 || seen["formation"] {
		t.Errorf("the labels are %v", labels)
	}
}

func TestNormalsAreThoseOfTheTerrain(t *testing.T) {
	// The detail is coarser than a pixel, so that shading drops no octave.
	l, ground := newLab(t), testworld.New(t, "earth", "terrain.detail=2km").Terrain
	l.expect(success, "render -o f.png --set terrain.detail=2km --at peak --look 70,-60,120 --layers depth,normal"+
		skewed)
	r := l.record("f")
	normals := r.layer("normal", 3)
	var angles, slopes []float64
	for i, depth := range r.depth {
		if math.IsInf(depth, 1) {
			continue
		}
		var sample [1]terrain.Sample
		ground.Samples([]icosphere.Point{icosphere.Toward(r.point(i))}, sample[:])
		normal := r.axes().Mul3x1(mgl64.Vec3(normals[3*i:]))
		angles = append(angles, mgl64.RadToDeg(normal.Sub(sample[0].Normal).Len()))
		slopes = append(slopes, sample[0].Slope)
	}
	if angle, slope := quantile(angles, 0.9), quantile(slopes, 0.5); !(angle < 1 && slope > 5) {
		t.Errorf("normals are off by %.2f° on slopes of %.1f°", angle, slope)
	}
}

func TestTheCameraFileHasTheRollAndTheIntrinsics(t *testing.T) {
	l := newLab(t)
	// At latitude 0 and longitude 0, up is +X and north +Z. Facing north with its right side down, the camera's
	// right is -X, and its down is west.
	l.expect(success, "render -o f.png --preset sphere --at 0,0,100 --look 0,0,90 --layers depth"+skewed)
	r := l.record("f")
	want := mgl64.Mat3FromCols(mgl64.Vec3{-1, 0, 0}, mgl64.Vec3{0, -1, 0}, mgl64.Vec3{0, 0, 1})
	near := func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }
	k := mgl64.Mat3FromRows(r.K[0], r.K[1], r.K[2])
	if !r.axes().ApproxFuncEqual(want, near) || k != (mgl64.Mat3{95, 0, 0, 0, 80, 0, 50.3, 55.8, 1}) {
		t.Errorf("the camera has the axes %v and the intrinsics %v", r.axes(), k)
	}
	// The horizon is upright, a little to the right of the principal point.
	if !math.IsInf(r.depth[50], 1) || math.IsInf(r.depth[53], 1) {
		t.Errorf("the top row has the depths %v about the horizon", r.depth[49:55])
	}
	l.expect(success, "render -o g.png --world f.png --size 160x90 --layers depth")
	if l.read("f.png") != l.read("g.png") || l.read("f.camera.json") != l.read("g.camera.json") {
		t.Error("the picture does not bring back its camera")
	}
}
