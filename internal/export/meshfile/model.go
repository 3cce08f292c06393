// Package meshfile writes and reads meshes in the formats of other tools.
package meshfile

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/system/parallel"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/terrain"
	"github.com/planet/planet/texturing"
	"github.com/planet/planet/world"
)

// A Model is a mesh, placed and scaled.
type Model struct {
	Placement
	// Outcrops are those of its triangles that are formations. They are bare rock, except where they meet the ground.
	Outcrops []icosphere.Triangle

	positions    []mgl64.Vec3
	triangles    []icosphere.Triangle
	world        *world.World
	vertices     []lod.Vertex
	exaggeration float64

	// Only glTF holds these. Each may be nil.
	Water  *Model // in the same frame
	Camera *lod.View
}

// NewModel places a mesh, with its heights multiplied.
func NewModel(w *world.World, mesh *lod.Mesh, exaggeration float64, p Placement) *Model {
	m := &Model{
		Placement: p, positions: make([]mgl64.Vec3, len(mesh.Vertices)), triangles: mesh.Triangles, world: w,
		vertices: mesh.Vertices, exaggeration: exaggeration,
	}
	for i, v := range mesh.Vertices {
		v.Height *= float32(exaggeration)
		m.positions[i] = p.FromPlanet(v.Position(w.Terrain.Radius()))
	}
	return m
}

// Triangles returns their number.
func (m *Model) Triangles() int { return len(m.triangles) }

// Size returns the sides of the box around the model.
func (m *Model) Size() mgl64.Vec3 {
	low, high := bounds(m.positions)
	return high.Sub(low)
}

func bounds(positions []mgl64.Vec3) (low, high mgl64.Vec3) {
	low, high = positions[0], positions[0]
	for _, p := range positions {
		for axis, x := range p {
			low[axis], high[axis] = min(low[axis], x), max(high[axis], x)
		}
	}
	return low, high
}

// Solidify closes a patch in a local frame with walls and a flat base, a fiftieth of its width below its lowest point.
func (m *Model) Solidify() error {
	edges := map[[2]uint32]bool{}
	for _, t := range m.triangles {
		if m.vertices[t[0]].Point.Unit().Dot(m.Axes.Row(2)) < 0.2 {
			return errors.New("it bends too far round the planet to stand on a flat base")
		}
		for e := range t {
			if back := [2]uint32{t[(e+1)%3], t[e]}; edges[back] {
				delete(edges, back)
			} else {
				edges[[2]uint32{t[e], t[(e+1)%3]}] = true
			}
		}
	}
	low, high := bounds(m.positions)
	floor, feet := low[2]-max(high[0]-low[0], high[1]-low[1])/50, map[uint32]uint32{}
	// Each new vertex has the colour of the one above it.
	add := func(x, y float64, above uint32) uint32 {
		m.positions, m.vertices = append(m.positions, mgl64.Vec3{x, y, floor}), append(m.vertices, m.vertices[above])
		return uint32(len(m.positions) - 1)
	}
	foot := func(v uint32) uint32 {
		if _, ok := feet[v]; !ok {
			feet[v] = add(m.positions[v][0], m.positions[v][1], v)
		}
		return feet[v]
	}
	hub := add(0, 0, 0)
	for _, t := range m.triangles { // not over the map, whose order is random
		for e, a := range t {
			if b := t[(e+1)%3]; edges[[2]uint32{a, b}] {
				m.triangles = append(m.triangles, icosphere.Triangle{b, a, foot(a)},
					icosphere.Triangle{b, foot(a), foot(b)}, icosphere.Triangle{foot(b), foot(a), hub})
			}
		}
	}
	return nil
}

// normal has twice the triangle's area for its length.
func (m *Model) normal(t icosphere.Triangle) mgl64.Vec3 {
	return m.positions[t[1]].Sub(m.positions[t[0]]).Cross(m.positions[t[2]].Sub(m.positions[t[0]]))
}

func unit(v mgl64.Vec3) mgl64.Vec3 {
	if length := v.Len(); length > 0 && !math.IsInf(1/length, 0) {
		return v.Mul(1 / length)
	}
	return mgl64.Vec3{0, 0, 1}
}

// normals are the mesh's own. The terrain's would be those of pebbles, on triangles of kilometres.
func (m *Model) normals() []mgl64.Vec3 {
	normals := make([]mgl64.Vec3, len(m.positions))
	for _, t := range m.triangles {
		n := m.normal(t)
		for _, v := range t {
			normals[v] = normals[v].Add(n)
		}
	}
	for i, n := range normals {
		normals[i] = unit(n)
	}
	return normals
}

func (m *Model) colors() []texturing.Color {
	const emerging = 0.7 // metres from the ground, over which a formation turns to rock
	colors, outcrop := make([]texturing.Color, len(m.vertices)), make([]bool, len(m.vertices))
	for _, t := range m.Outcrops {
		outcrop[t[0]], outcrop[t[1]], outcrop[t[2]] = true, true, true
	}
	painter := m.world.Spec.Materials.Painter()
	parallel.Chunks(len(colors), 1024, func(from, to int) {
		points, samples := make([]icosphere.Point, to-from), make([]terrain.Sample, to-from)
		for i := range points {
			points[i] = m.vertices[from+i].Point
		}
		m.world.Terrain.Samples(points, samples)
		for i := range samples {
			if at, height := &samples[i], m.vertices[from+i].Height; outcrop[from+i] &&
				max(height-at.Height, at.Height-height) > emerging {
				at.Height, at.Slope, at.Stone, at.Sand = height, 90, 1, 0
			}
			colors[from+i] = painter.Albedo(&samples[i])
		}
	})
	return colors
}
