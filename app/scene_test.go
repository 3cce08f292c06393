package app

import (
	"encoding/binary"
	"encoding/json"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/terrain"
)

// A glbFile is what a viewer of glTF reads to draw a scene.
type glbFile struct {
	Nodes []struct {
		Name         string
		Mesh, Camera *int
		Translation  mgl64.Vec3
		Rotation     mgl64.Vec4
	}
	Cameras []struct {
		Perspective struct{ AspectRatio, YFOV, ZNear, ZFar float64 }
	}
	Meshes []struct {
		Primitives []struct {
			Attributes struct{ Position int }
			Indices    int
		}
	}
	Accessors   []struct{ BufferView, Count int }
	BufferViews []struct{ ByteOffset, ByteStride int }
	buffer      []byte
}

func (l lab) readGLB(path string) (f glbFile) {
	content := []byte(l.read(path))
	end := 20 + binary.LittleEndian.Uint32(content[12:])
	l.must(json.Unmarshal(content[20:end], &f))
	f.buffer = content[end+8:]
	return f
}

// triangles returns those of a mesh, in the space of the camera of a node.
func (f *glbFile) triangles(mesh, camera int) (triangles [][3]mgl64.Vec3) {
	p, node := f.Meshes[mesh].Primitives[0], f.Nodes[camera]
	vertices, indices := f.BufferViews[f.Accessors[p.Attributes.Position].BufferView], f.Accessors[p.Indices]
	unturn := mgl64.Quat{W: node.Rotation.W(), V: node.Rotation.Vec3()}.Inverse()
	triangles = make([][3]mgl64.Vec3, indices.Count/3)
	for i := range indices.Count {
		index := binary.LittleEndian.Uint32(f.buffer[f.BufferViews[indices.BufferView].ByteOffset+4*i:])
		var v mgl64.Vec3
		for axis := range v {
			at := vertices.ByteOffset + vertices.ByteStride*int(index) + 4*axis
			v[axis] = float64(math.Float32frombits(binary.LittleEndian.Uint32(f.buffer[at:])))
		}
		triangles[i/3][i%3] = unturn.Rotate(v.Sub(node.Translation))
	}
	return triangles
}

// nearest returns the multiple of a ray from the origin at which it first meets a triangle, or infinity.
func nearest(triangles [][3]mgl64.Vec3, ray mgl64.Vec3) float64 {
	best := math.Inf(1)
	for i := range triangles {
		t := &triangles[i]
		if t[0].Cross(t[1]).Dot(ray) <= 0 && t[1].Cross(t[2]).Dot(ray) <= 0 && t[2].Cross(t[0]).Dot(ray) <= 0 {
			normal := t[1].Sub(t[0]).Cross(t[2].Sub(t[0]))
			if depth := normal.Dot(t[0]) / normal.Dot(ray); depth > 0 {
				best = min(best, depth)
			}
		}
	}
	return best
}

// nearShore reports whether there is both water and land within some metres of a position.
func nearShore(t *terrain.Terrain, position mgl64.Vec3, metres float64) bool {
	points := testworld.Square(t, icosphere.Toward(position), 9, metres/4)
	waters := make([]terrain.Water, len(points))
	t.Waters(points, waters)
	return slices.ContainsFunc(waters, func(w terrain.Water) bool { return w.Depth > 0 != (waters[0].Depth > 0) })
}

// Rays from the file's own camera meet its meshes. Where they do, the world must have that surface.
func TestAViewsGLBShowsItsWaterFromItsCamera(t *testing.T) {
	l, ground := newLab(t), testworld.New(t, "terra").Terrain
	const width, height, scale = 160, 90, 0.5
	for name, at := range map[string]viewpoint.Viewpoint{
		"river": {Latitude: 44.985433, Longitude: -145.402067, Altitude: 61, Heading: 80, Pitch: -20, FOV: 50},
		"coast": {Latitude: 44.98, Longitude: -145.4, Altitude: 9000, Heading: -20, Pitch: -25, FOV: 60},
		"ocean": {Latitude: 50, Longitude: -145, Altitude: 2, Heading: 200, Pitch: -10, FOV: 60},
	} {
		l.expect(success, "export mesh -o m.glb --preset terra --size 160x90 --error 1 --scale 0.5 "+at.Flags())
		f := l.readGLB("m.glb")
		if len(f.Nodes) != 3 || f.Nodes[1].Name != "water" || f.Nodes[2].Camera == nil {
			t.Fatalf("%s: the nodes are %+v", name, f.Nodes)
		}
		land, water := f.triangles(*f.Nodes[0].Mesh, 2), f.triangles(*f.Nodes[1].Mesh, 2)
		lens := f.Cameras[0].Perspective
		p := lod.View{Camera: at.Camera(ground), Size: image.Pt(width, height)}.Projection(ground.Radius())
		var rays, wet, wrong int
		for i := 0; i < width*height; i += 23 {
			x, y, half := float64(i%width)+0.5, float64(i/width)+0.5, math.Tan(lens.YFOV/2)
			ray := mgl64.Vec3{(2*x/width - 1) * half * lens.AspectRatio, (1 - 2*y/height) * half, -1}
			toLand, toWater := nearest(land, ray), nearest(water, ray)
			depth := min(toLand, toWater)
			if math.IsInf(depth, 1) && p.FromCamera(p.Ray(x, y)).Sub(p.Eye).Dot(p.Eye.Normalize()) > -0.1 {
				continue // the sky
			}
			hit := p.FromCamera(p.Ray(x, y).Mul(depth / scale))
			there := ground.WaterAt(icosphere.Toward(hit))
			pixels := math.Abs(hit.Len()-ground.Radius()-float64(there.Level)) / (depth / scale) * p.Focal
			if !(pixels < 4 && depth > lens.ZNear && depth < lens.ZFar) {
				t.Fatalf("%s: pixel %v,%v is at a depth of %v, and %v px off the surface", name, x, y, depth, pixels)
			}
			if rays++; there.Depth > 0 {
				wet++
			}
			if there.Depth > 0 != (toWater < toLand) && !nearShore(ground, hit, 4*depth/scale/p.Focal) {
				wrong++
			}
		}
		if wet < rays/20 || wrong > rays/200 {
			t.Errorf("%s: %d of %d rays meet water, and %d the wrong surface away from a shore", name, wet, rays, wrong)
		}
	}
}

func TestScoreMeasuresOnlyTheGroundOfAViewWithWater(t *testing.T) {
	const view = " --at coast --size 96x54 "
	l := newLab(t)
	l.expect(success, "export mesh -o m.ply"+view)
	for flags, nodes := range map[string]int{"": 3, "--no-water": 2} {
		l.expect(success, "export mesh -o m.glb"+view+flags)
		if got := len(l.readGLB("m.glb").Nodes); got != nodes {
			t.Errorf("%q gives %d nodes", flags, got)
		}
		l.expectScore(l.score("m.ply"+view), "m.glb"+view)
	}
}
