package formation_test

import (
	"flag"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/formation"
	"github.com/planet/planet/internal/formation/cubes"
	"github.com/planet/planet/internal/formation/density"
	"github.com/planet/planet/internal/testutil/testworld"
)

var each = flag.Int("each", 1, "formations of each kind and world to check")

func TestEveryKindIsSound(t *testing.T) {
	seaside := []formation.Kind{
		formation.Cave, formation.Crag, formation.Hoodoos, formation.Bridge, formation.SeaArch, formation.Stacks,
	}
	for preset, want := range map[string][]formation.Kind{
		"earth": seaside, "terra": seaside, "moon": {formation.LavaTube}, "mars": {formation.Crag, formation.LavaTube},
	} {
		t.Run(preset, func(t *testing.T) {
			var kinds []formation.Kind
			for _, f := range testworld.Formations(testworld.New(t, preset).Terrain, *each) {
				kinds = append(kinds, f.Kind)
				checkMeshes(t, f)
				checkOpenings(t, f)
				reach := max(-f.Field.Low.X, f.Field.High.X)
				if math.Hypot(float64(reach), float64(max(-f.Field.Low.Y, f.Field.High.Y))) > formation.Reach ||
					f.Range(100) > formation.LongestRange(100) {
					t.Errorf("a %s is too large: %v m, from %v to %v", f.Kind, f.Size, f.Field.Low, f.Field.High)
				}
			}
			slices.Sort(kinds)
			if kinds = slices.Compact(kinds); !slices.Equal(kinds, want) {
				t.Errorf("it has %q", kinds)
			}
		})
	}
}

func checkMeshes(t *testing.T, f *formation.Formation) {
	for level := 1; level < formation.Levels; level++ {
		mesh := f.Mesh(level)
		if n, room := len(mesh.Triangles), formation.MostTriangles(f.Lattice(level)); !mesh.Closed() || 4*n > 3*room {
			t.Errorf("level %d of a %s: closed %v, %d triangles in room for %d", level, f.Kind, mesh.Closed(), n, room)
		}
		if level > 1 {
			continue
		}
		for _, piece := range pieces(mesh) {
			grounded := slices.ContainsFunc(piece.Triangles, func(face [3]uint32) bool {
				p := mesh.Positions[face[0]].Wide()
				return p[2] < f.Ground(p[0], p[1])
			})
			if !grounded && piece.Volume() > 1 {
				t.Errorf("%.1f m³ of a %s floats at %v", piece.Volume(), f.Kind, mesh.Positions[piece.Triangles[0][0]])
			}
		}
	}
}

// pieces returns the connected parts of a mesh.
func pieces(mesh cubes.Mesh) map[uint32]cubes.Mesh {
	leader := make([]uint32, len(mesh.Positions))
	for i := range leader {
		leader[i] = uint32(i)
	}
	find := func(v uint32) uint32 {
		for leader[v] != v {
			v, leader[v] = leader[v], leader[leader[v]]
		}
		return v
	}
	for _, t := range mesh.Triangles {
		leader[find(t[1])] = find(t[0])
		leader[find(t[2])] = find(t[0])
	}
	parts := map[uint32]cubes.Mesh{}
	for _, t := range mesh.Triangles {
		parts[find(t[0])] = cubes.Mesh{Positions: mesh.Positions, Triangles: append(parts[find(t[0])].Triangles, t)}
	}
	return parts
}

// The renderer only opens the terrain within the openings, so a passage must break it nowhere else.
func checkOpenings(t *testing.T, f *formation.Formation) {
	l, carved := f.Lattice(1), 0
	for i, ground := range f.Grounds(l) {
		p := l.Position(float32(i%l.Size[0]), float32(i/l.Size[0]), 0)
		if p.Z = ground; f.Field.Hollow(p) <= 0 {
			continue
		}
		carved++
		holds := func(o formation.Ball) bool { return o.Centre.Sub(p.Wide()).Len() < o.Radius }
		encloses := func(b formation.Box) bool {
			above, below := p.Wide().Sub(b.Low), b.High.Sub(p.Wide())
			return min(slices.Min(above[:]), slices.Min(below[:])) > 1
		}
		if !slices.ContainsFunc(f.Openings, holds) || !slices.ContainsFunc(f.Mouths, encloses) {
			t.Errorf("a %s breaks the ground at %v, outside %v or %v", f.Kind, p, f.Openings, f.Mouths)
			return
		}
	}
	if hollow := f.Kind == formation.Cave || f.Kind == formation.LavaTube; hollow != (carved > 30) {
		t.Errorf("a %s breaks the ground in %d columns", f.Kind, carved)
	}
}

func TestAtlasesAgreeWhereverTheyAreAsked(t *testing.T) {
	ground := testworld.New(t, "moon").Terrain
	corner := icosphere.Toward(mgl64.Vec3{1, 1, 1}) // of the cube, where three faces meet
	for _, p := range []icosphere.Point{testworld.Formations(ground, 1)[0].Over, corner, icosphere.At(90, 0)} {
		few, many := formation.NewAtlas(ground, 2).Near(p, 20e3), formation.NewAtlas(ground, 10).Near(p, 20e3)
		for _, f := range few {
			same := func(other *formation.Formation) bool { return reflect.DeepEqual(f.Field, other.Field) }
			again := formation.NewAtlas(ground, 2).Near(f.Over.Travel(40, 0.003), 100)
			if !slices.ContainsFunc(many, same) || len(again) != 1 || !same(again[0]) {
				t.Errorf("the %s over %v depends on the amount, or on where it is sought from", f.Kind, f.Over)
			}
		}
		if len(many) < 2*len(few) {
			t.Errorf("the amounts 2 and 10 give %d and %d", len(few), len(many))
		}
	}
}

func TestSomeWorldsHaveNone(t *testing.T) {
	for _, preset := range []string{"sphere", "tiny"} {
		if !formation.NewAtlas(testworld.New(t, preset).Terrain, 10).Empty() {
			t.Errorf("%s has formations", preset)
		}
	}
}

// A field with no relief is its cones, whose volumes have closed forms.
func TestAPlainFieldIsItsCones(t *testing.T) {
	const radius, length, deep = 4, 10, -1e3
	field := density.Field{
		Rocks: 1, Windows: 1, Passages: 1, Pillars: 1, Blend: 1, PerBlend: 1,
		Low: density.Vec{X: -20, Y: -20, Z: -20}, High: density.Vec{X: 20, Y: 20, Z: 20},
		Cones: [density.MaxCones]density.Cone{{
			Radius: radius, Along: density.Vec{X: length}, PerLength: 1.0 / length / length,
			Squeeze: density.Vec{X: 1, Y: 2, Z: 1}, Floor: -99, Ceiling: 99,
		}},
	}
	l := cubes.Lattice{Low: density.Vec{X: -5, Y: -5, Z: -5}, Cell: 0.2, Size: [3]int{100, 50, 50}}
	got := l.March(l.Sample(func(p density.Vec, _ int) float32 { return field.At(p, deep) })).Volume()
	if want := math.Pi * radius * radius * (length + 4.0/3*radius) / 2; math.Abs(got/want-1) > 0.01 {
		t.Errorf("the volume is %.1f, not %.1f", got, want)
	}
}
