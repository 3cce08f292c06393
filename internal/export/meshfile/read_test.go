package meshfile

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

// Each sample is the square from (0, 0, 5) to (2, 2, 5), facing +Z.

const (
	squarePLY = "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n" +
		"element face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 5\n2 0 5\n2 2 5\n0 2 5\n4 0 1 2 3\n"
	squareOBJ  = "v 0 0 5\nv 2 0 5\nv 2 2 5\nv 0 2 5\nf 1 2 3 4\n"
	squareGLTF = `{"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
		"meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":1}]}],
		"accessors":[{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"},
			{"bufferView":1,"componentType":5123,"count":6,"type":"SCALAR"}],
		"bufferViews":[{"byteLength":48},{"byteOffset":48,"byteLength":12}],"buffers":[{}]}`
)

var (
	squareCorners = []float32{0, 0, 5, 2, 0, 5, 2, 2, 5, 0, 2, 5}
	squareIndices = []uint16{0, 1, 2, 0, 2, 3}
)

func pack[T any](order binary.ByteOrder, values ...T) string {
	data, err := binary.Append(nil, order, values)
	if err != nil {
		panic(err)
	}
	return string(data)
}

// edit replaces each first of a pair with the second.
func edit(text string, pairs ...string) string { return strings.NewReplacer(pairs...).Replace(text) }

// binaryPLY has a list and a colour among the coordinates.
func binaryPLY(order binary.ByteOrder, name string) string {
	text := "ply\nformat " + name + " 1.0\nelement vertex 4\nproperty double x\nproperty list ushort float32 uv\n" +
		"property short y\nproperty uchar red\nproperty float z\n" +
		"element face 1\nproperty list uint8 uint32 vertex_index\nproperty int flags\nend_header\n"
	for c := range slices.Chunk(squareCorners, 3) {
		text += pack(order, float64(c[0])) + pack[uint16](order, 2) + pack[float32](order, 7, 8) +
			pack(order, int16(c[1])) + "\n" + pack(order, c[2])
	}
	return text + "\x04" + pack[int32](order, 0, 1, 2, 3, -1)
}

func glb(document, data string) string {
	return "glTF" + pack(order, 2, uint32(28+len(document)+len(data)), uint32(len(document))) + "JSON" + document +
		pack(order, uint32(len(data))) + "BIN\x00" + data
}

func squareGLB(edits ...string) string {
	return glb(edit(squareGLTF, edits...), pack(order, squareCorners...)+pack(order, squareIndices...))
}

// squares has files by a name with their ending.
func squares() map[string]string {
	corners, indices := pack(order, squareCorners...), pack(order, squareIndices...)
	return map[string]string{
		"plain.ply":   squarePLY,
		"windows.ply": "\ufeff" + edit(squarePLY, "\n", " \r\n\r\n"),
		"little.ply":  binaryPLY(binary.LittleEndian, "binary_little_endian"),
		"big.ply":     edit(binaryPLY(binary.BigEndian, "binary_big_endian"), "end_header\n", "end_header\r\n"),
		"strips.ply":  edit(squarePLY, "face", "tristrips", "4 0 1 2 3", "8 1 2 0 3 -1 3 3 3"),
		"faces first.ply": "ply\nformat ascii 1.0\nobj_info x\nelement face 1\nproperty list uchar int vertex_indices\n" +
			"element edge 1\nproperty int a\nelement none 0\nelement vertex 4\nproperty float z\nproperty float y\n" +
			"property float x\nend_header\n4 0 1 2 3\n9\n5 0 0\n5 0 2\n5 2 2\n5e0 +2 -0\n",

		"plain.obj":    squareOBJ,
		"windows.obj":  "\ufeff" + edit(squareOBJ, "\n", "\r\n", "f 1 2", "f 1 \\\r\n2"),
		"old Mac.obj":  edit(squareOBJ, "\n", "\r"),
		"negative.obj": edit(squareOBJ, "f 1 2 3 4", "f -4/1 -3//1 -2/1/1 -1\nv 9 9 9"),
		"adorned.obj": "# made\nmtllib a b.mtl\no x\nvt 0 0\nvn 0 0 1\ns off\n" +
			edit(squareOBJ, " 5\n", "\t5 0.1 0.2 0.3 # red\n") + "l 1 2\n",

		"plain.glb": squareGLB(),
		"fan.glb":   squareGLB(`"indices":1`, `"mode":6`),
		"lines.glb": squareGLB(`"indices":1}`, `"indices":1},{"attributes":{"POSITION":0},"mode":1}`),
		"strip.glb": glb(edit(squareGLTF, `"indices":1`, `"indices":1,"mode":5`),
			corners+pack[uint16](order, 1, 2, 0, 3, 3, 3)),
		"data URI.glb": glb(edit(squareGLTF, `[{}]`, `[{"uri":"data:application/octet-stream;base64,`+
			base64.StdEncoding.EncodeToString([]byte(corners+indices))+`"}]`), ""),
		// The child mirrors x, and moves it to between 0 and 1. Its parent turns that by 90°, and doubles it.
		"nodes.glb": glb(edit(squareGLTF, `{"mesh":0}`, `{"children":[1],"extras":"any","translation":[2,0,1],
			"rotation":[0,0,0.7071067811865476,0.7071067811865476],"scale":[2,2,2]},
			{"mesh":0,"matrix":[-1,0,0,0, 0,1,0,0, 0,0,1,0, 1,0,0,1]},{"mesh":0}`),
			pack[float32](order, 0, 0, 2, 1, 0, 2, 1, 1, 2, 0, 1, 2)+indices),
		"quantised.glb": glb(edit(squareGLTF, `{"mesh":0}`, `{"mesh":0,"scale":[-2,-2,5]}`,
			`5126`, `5120,"normalized":true`, `{"byteLength":48}`, `{"byteLength":16,"byteStride":4}`, `:48,`, `:16,`,
			`"scenes"`, `"extensionsRequired":["KHR_mesh_quantization"],"scenes"`),
			pack[int8](order, 0, 0, 127, 9, -127, 0, 127, 9, -128, -127, 127, 9, 0, -127, 127, 9)+indices),
	}
}

// upwardAreas returns the area of each triangle's shadow on the XY plane, which is negative if it faces down.
func upwardAreas(f *File) (areas []float64) {
	for _, t := range f.Triangles {
		a, b, c := f.Positions[t[0]], f.Positions[t[1]], f.Positions[t[2]]
		areas = append(areas, math.Round(1e9*b.Sub(a).Cross(c.Sub(a)).Z()/2)/1e9)
	}
	return areas
}

func TestEveryDialectGivesTheSquare(t *testing.T) {
	for name, content := range squares() {
		f, err := decode([]byte(content), endingOf(name))
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		corners := map[string]bool{}
		for _, triangle := range f.Triangles {
			for _, v := range triangle {
				corners[edit(fmt.Sprintf("%.6f", f.Positions[v]), "-0.000000", "0", ".000000", "")] = true
			}
		}
		if got := fmt.Sprint(corners); got != "map[[0 0 5]:true [0 2 5]:true [2 0 5]:true [2 2 5]:true]" ||
			!slices.Equal(upwardAreas(f), []float64{2, 2}) || f.Unfinished || f.Placement != PlanetFrame(1) {
			t.Errorf("%s has the corners %s and the areas %v: %+v", name, got, upwardAreas(f), f)
		}
	}
}

func TestConcavePolygonsAreCutInside(t *testing.T) {
	// A U with an area of 7, and a corner in the middle of one side.
	const vertices = "v 0 0 0\nv 1 0 0\nv 3 0 0\nv 3 3 0\nv 2 3 0\nv 2 1 0\nv 1 1 0\nv 1 3 0\nv 0 3 0\n"
	ring := strings.Fields("1 2 3 4 5 6 7 8 9")
	for first := range ring {
		f, err := decode([]byte(vertices+"f "+strings.Join(slices.Concat(ring[first:], ring[:first]), " ")), ".obj")
		if err != nil {
			t.Fatal(err)
		}
		areas, sum := upwardAreas(f), 0.0
		for _, area := range areas {
			sum += area
		}
		if len(areas) != 7 || slices.Min(areas) <= 0 || sum != 7 || !f.Unfinished {
			t.Errorf("from corner %d, the areas are %v", first+1, areas)
		}
	}
}

func TestDamageIsNamed(t *testing.T) {
	little := binaryPLY(binary.LittleEndian, "binary_little_endian")
	nan := slices.Clone(squareCorners)
	nan[4] = float32(math.NaN())
	for _, c := range []struct{ ending, content, want string }{
		{".ply", "", "empty"},
		{".ply", "DRACO\x02", "Draco"},
		{".ply", squareOBJ, "not PLY"},
		{".ply", edit(squarePLY, "ascii", "binary"), `format is "binary"`},
		{".ply", edit(squarePLY, "float y", "real y"), "line 5: \"property real y\" has no type"},
		{".ply", edit(squarePLY, "float y", "float lat"), "lacks one of the properties"},
		{".ply", edit(squarePLY, "vertex_indices", "corners"), "lacks the list"},
		{".ply", edit(squarePLY, "vertex 4", "vertex 4000000000000"), "count 4000000000000"},
		{".ply", edit(squarePLY, "vertex 4", "vertex -4"), "no file can hold"},
		{".ply", edit(squarePLY, "2 2 5", "2 nan 5"), "vertex 3 of 4: the position [2 NaN 5] is not finite"},
		{".ply", edit(squarePLY, "2 2 5", "2 2"), "line 12: it has fewer numbers"},
		{".ply", edit(squarePLY, "2 2 5", "2 2 5 1"), "line 12: it has more numbers"},
		{".ply", edit(squarePLY, "1 2 3", "1 2 4"), "the index 4 is not one of the 4 vertices"},
		{".ply", edit(squarePLY, "1 2 3", "1 2 -1"), "the index -1"},
		{".ply", edit(squarePLY, "4 0 1 2 3", "2 0 1"), "2 corners"},
		{".ply", edit(squarePLY, "4 0 1 2 3", "-4 0 1"), "length -4"},
		{".ply", edit(squarePLY, "face 1", "face 0", "4 0 1 2 3\n", ""), "no faces"},
		{".ply", little + "more", "4 bytes follow"},
		{".ply", edit(little, "\x04", "\xff"), "face 1 of 1: the file is truncated"},
		{".obj", edit(squareOBJ, "3 4", "3 5"), `line 5: the index "5" is not one of the 4`},
		{".obj", edit(squareOBJ, "3 4", "3 0"), `index "0"`},
		{".obj", edit(squareOBJ, "3 4", "3 -5"), `index "-5"`},
		{".obj", edit(squareOBJ, "2 2 5", "2 -inf 5"), "line 3: the position [2 -Inf 5] is not finite"},
		{".obj", edit(squareOBJ, "2 2 5", "2 2,5 5"), "decimal points"},
		{".obj", edit(squareOBJ, "v 2 2", "2 2"), `line 3: "2" is no statement`},
		{".obj", squareOBJ[:20], "may be truncated"},
		{".obj", squareOBJ[:24], "no faces: it is truncated"},
		{".obj", "# 2 times the metres from [1 2]\n" + squareOBJ, "states the frame is damaged"},
		{".obj", "# " + (&Placement{Scale: 1}).describe() + "\n" + squareOBJ, "right angles"},
		{".glb", squareGLTF, "not binary glTF"},
		{".glb", edit(squareGLB(), "glTF\x02", "glTF\x01"), "version 1"},
		{".glb", squareGLB(`"scenes"`, `"scenes`), "JSON is damaged"},
		{".glb", squareGLB(`"scenes"`, `"extensionsRequired":["KHR_draco_mesh_compression"],"scenes"`), "Draco"},
		{".glb", squareGLB(`"scenes"`, `"extensionsRequired":["EXT_meshopt_compression"],"scenes"`), "meshopt"},
		{".glb", squareGLB(`"scenes"`, `"extensionsUsed":["EXT_mesh_gpu_instancing"],"scenes"`), "instancing"},
		{".glb", squareGLB(`"count":4`, `"count":4000000000`), "count 4000000000"},
		{".glb", squareGLB(`"count":4`, `"count":-4`), "Count cannot be the number -4"},
		{".glb", squareGLB(`"count":4`, `"count":3`), "the index 3 is not one of the 3"},
		{".glb", squareGLB(`"count":4`, `"count":4,"sparse":{}`), "sparse"},
		{".glb", squareGLB(`"count":6`, `"count":5`), "no multiple of 3"},
		{".glb", squareGLB(`"byteLength":12`, `"byteLength":120`), "truncated"},
		{".glb", squareGLB(`"mesh":0`, `"mesh":1`), "mesh 1"},
		{".glb", squareGLB(`"mesh":0`, `"mesh":0,"children":[0]`), "own ancestor"},
		{".glb", squareGLB(`"mesh":0`, `"mesh":0,"weights":[0.5]`), "morph targets"},
		{".glb", squareGLB(`[{}]`, `[{"uri":"m.bin"}]`), `another file, "m.bin"`},
		{".glb", glb(squareGLTF, pack(order, nan...)+pack(order, squareIndices...)), "vertex 2 of 4: the position"},
	} {
		if _, err := decode([]byte(c.content), c.ending); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q, for %.300q", c.ending, err, c.want, c.content)
		}
	}
}

func TestEveryTruncationIsNamed(t *testing.T) {
	for _, name := range []string{"plain.ply", "little.ply", "big.ply", "plain.obj", "plain.glb"} {
		content := []byte(squares()[name])
		for size := len("glTF"); size < len(content); size++ {
			f, err := decode(content[:size], endingOf(name))
			if err == nil && !f.Unfinished || err != nil && !strings.Contains(err.Error(), "truncated") {
				t.Errorf("%s, cut to %d of %d bytes: %v", name, size, len(content), err)
			}
		}
	}
}

// Whatever a file holds is refused, or gives what a [File] promises.
func FuzzDecode(f *testing.F) {
	endings := []string{".ply", ".obj", ".glb"}
	for name, content := range squares() {
		f.Add([]byte(content), uint8(slices.Index(endings, endingOf(name))))
	}
	f.Add([]byte(squareGLTF), uint8(2))
	f.Fuzz(func(t *testing.T, content []byte, format uint8) {
		if bytes.HasPrefix(content, []byte("{")) { // few changes to a glb's JSON would keep its lengths right
			content = []byte(glb(string(content), pack(order, squareCorners...)+pack(order, squareIndices...)))
		}
		file, err := decode(content, endings[int(format)%len(endings)])
		if err != nil {
			return
		}
		if slices.ContainsFunc(file.Positions, func(v mgl64.Vec3) bool { return math.IsNaN(v.Mul(0).Len()) }) {
			t.Errorf("the positions are %v", file.Positions)
		}
		for _, triangle := range file.Triangles {
			if int(slices.Max(triangle[:])) >= len(file.Positions) {
				t.Errorf("%v is not among %d positions", triangle, len(file.Positions))
			}
		}
	})
}
