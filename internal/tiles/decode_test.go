package tiles

import (
	"bytes"
	"encoding/binary"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
)

// decoded is a tile as the specification says to read it, with none of the writer's code.
type decoded struct {
	Tile
	Head struct {
		Centre    mgl64.Vec3
		Low, High float32
		Sphere    mgl64.Vec4
		Occlusion mgl64.Vec3
	}
	u, v, h   []int
	triangles [][3]int
	sides     [4][]uint16 // west, south, east and north
	normals   [][2]byte
	mask      []byte
}

func decode(t *testing.T, set *Set, tile Tile) *decoded {
	content, err := set.Make(t.Context(), File{Terrain, tile})
	if err != nil {
		t.Fatal(err)
	}
	d, file := &decoded{Tile: tile}, bytes.NewReader(content)
	read := func(into any) {
		if err := binary.Read(file, binary.LittleEndian, into); err != nil {
			t.Fatal(tile, err)
		}
	}
	count := func() (n uint32) { read(&n); return n }
	words := func(n uint32) []uint16 { w := make([]uint16, n); read(w); return w }
	read(&d.Head)
	vertices := count()
	for _, list := range []*[]int{&d.u, &d.v, &d.h} {
		value := 0
		for _, zigzag := range words(vertices) {
			value += int(zigzag>>1) ^ -int(zigzag&1)
			*list = append(*list, value)
		}
	}
	d.triangles = make([][3]int, count())
	highest := 0
	for i, code := range words(3 * uint32(len(d.triangles))) {
		if d.triangles[i/3][i%3] = highest - int(code); code == 0 {
			highest++
		}
	}
	for i := range d.sides {
		d.sides[i] = words(count())
	}
	for file.Len() > 0 {
		if id, _ := file.ReadByte(); id == 1 {
			d.normals = make([][2]byte, count()/2)
			read(d.normals)
		} else if id == 2 {
			d.mask = make([]byte, count())
			read(d.mask)
		}
	}
	if highest != int(vertices) || len(d.normals) != highest {
		t.Fatalf("%v has %d vertices, uses %d, and has %d normals", tile, vertices, highest, len(d.normals))
	}
	return d
}

// point returns the place at shares of the way across a tile, from its south-west.
func (t Tile) point(u, v float64) icosphere.Point {
	side := 180 / math.Pow(2, float64(t.Zoom))
	return icosphere.At((float64(t.Y)+v)*side-90, (float64(t.X)+u)*side-180)
}

func (d *decoded) place(i int) icosphere.Point {
	return d.point(float64(d.u[i])/32767, float64(d.v[i])/32767)
}

// step returns the metres between two stored heights.
func (d *decoded) step() float64 { return (float64(d.Head.High) - float64(d.Head.Low)) / 32767 }

func (d *decoded) height(i int) float64 { return float64(d.Head.Low) + float64(d.h[i])*d.step() }

func (d *decoded) normal(i int) mgl64.Vec3 {
	x, y := float64(d.normals[i][0])/255*2-1, float64(d.normals[i][1])/255*2-1
	z := 1 - math.Abs(x) - math.Abs(y)
	if z < 0 {
		x, y = math.Copysign(1-math.Abs(y), x), math.Copysign(1-math.Abs(x), y)
	}
	return mgl64.Vec3{x, y, z}.Normalize()
}

// area returns twice that of a triangle, in quanta. It is positive if that runs counter-clockwise.
func (d *decoded) area(t [3]int) int {
	return (d.u[t[1]]-d.u[t[0]])*(d.v[t[2]]-d.v[t[0]]) - (d.v[t[1]]-d.v[t[0]])*(d.u[t[2]]-d.u[t[0]])
}
