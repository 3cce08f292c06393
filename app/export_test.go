package app

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/terrain"
)

// A decodedMap is a PNG file with its sidecar.
type decodedMap struct {
	image.Image
	sidecar
}

func (l lab) decodeMap(path, notes string) (m decodedMap) {
	l.Helper()
	var err error
	m.Image, err = png.Decode(strings.NewReader(l.read(path)))
	l.must(err)
	l.must(json.Unmarshal([]byte(l.read(notes+".json")), &m.sidecar))
	return m
}

func (m decodedMap) value(x, y int) (v mgl64.Vec3) {
	r, g, b, _ := m.At(x, y).RGBA()
	for i, number := range []uint32{r, g, b} {
		v[i] = float64(number)*m.Scale + m.Offset
	}
	return v
}

func sampleAt(t *terrain.Terrain, p icosphere.Point) terrain.Sample {
	var s [1]terrain.Sample
	t.Samples([]icosphere.Point{p}, s[:])
	return s[0]
}

func TestMapsHoldTheSamplesToHalfAStep(t *testing.T) {
	l, earth := newLab(t), testworld.New(t, "earth").Terrain
	for region, corner := range map[string][2]float64{"": {90, -180}, "--region 58,170,90,-126": {90, 170}} {
		step := 360.0 / 64
		if region != "" {
			step = 1
		}
		for _, layer := range []string{"height", "slope", "normal"} {
			l.expect(success, "export map -o m.png --size 64x32 --layer "+layer+" "+region)
			m := l.decodeMap("m.png", "m.png")
			for i := range 64 * 32 {
				p := icosphere.At(corner[0]-(float64(i/64)+0.5)*step, corner[1]+(float64(i%64)+0.5)*step)
				s, got := sampleAt(earth, p), m.value(i%64, i/64)
				east, north := p.Compass()
				want := map[string][]float64{
					"height": {float64(s.Height)},
					"slope":  {s.Slope},
					"normal": {s.Normal.Dot(east), s.Normal.Dot(north), s.Normal.Dot(p.Unit())},
				}[layer]
				for band := range want {
					if math.Abs(got[band]-want[band]) > 0.51*m.Scale {
						t.Fatalf("%s %s, pixel %d: got %v, want %v", layer, region, i, got, want)
					}
				}
			}
		}
	}
	if strings.Contains(l.read("m.png"), "gAMA") {
		t.Error("the file has a gamma")
	}
}

func TestMaterialWeightsAddUpOverTwoFiles(t *testing.T) {
	l := newLab(t)
	l.expect(success, "export map -o m.png --size 32x16 --layer material")
	if !strings.Contains(l.expect(success, "export map --help"), "transparent") {
		t.Error("the help does not say why the map looks blank")
	}
	first, second := l.decodeMap("m.png", "m.png").Image.(*image.NRGBA64), l.decodeMap("m_2.png", "m.png")
	for i := range 32 * 16 {
		c, rest := first.NRGBA64At(i%32, i/32), second.value(i%32, i/32)
		sum := (float64(c.R)+float64(c.G)+float64(c.B)+float64(c.A))*second.Scale + rest[0] + rest[1] + rest[2]
		if math.Abs(sum-1) > 1e-4 {
			t.Fatalf("pixel %d: the weights add up to %v", i, sum)
		}
	}
}

// Each face is looked up as OpenGL's specification selects a cube map's texel.
func TestCubeFacesAreOpenGLsAndShareTheirBorders(t *testing.T) {
	l, earth := newLab(t), testworld.New(t, "earth").Terrain
	l.expect(success, "export map -o c.png --projection cube --size 9x9")
	var faces []decodedMap
	for _, name := range strings.Fields("px nx py ny pz nz") {
		faces = append(faces, l.decodeMap("c_"+name+".png", "c.png"))
	}
	for i := range 9 * 9 * 9 {
		x, y, z := i%9-4, i/9%9-4, i/81-4
		var found []float64
		for face, lookup := range [6][3]int{
			{x, -z, -y}, {-x, z, -y}, {y, x, z}, {-y, x, -z}, {z, x, -y}, {-z, -x, -y},
		} {
			if lookup[0] == 4 {
				found = append(found, faces[face].value(lookup[1]+4, lookup[2]+4)[0])
			}
		}
		if len(found) == 0 {
			continue
		}
		want := earth.Height(icosphere.Toward(mgl64.Vec3{float64(x), float64(y), float64(z)}))
		if slices.Min(found) != slices.Max(found) || math.Abs(found[0]-want) > 0.51*faces[0].Scale {
			t.Errorf("toward %d,%d,%d the faces have %v, want %v", x, y, z, found, want)
		}
	}
}

func TestTilesArePartsOfTheWholeAndResume(t *testing.T) {
	const local = "export map --at 90,0 --extent 50km --size 40x21 "
	l := newLab(t)
	l.expect(success, local+"-o whole.png")
	l.expect(success, local+"-o t.png --tile 17 --shard 2/2")
	l.expect(success, local+"-o t.png --tile 17", "keeping 3 finished tiles")
	l.expect(badInput, local+"-o t.png --tile 17 --seed 2", "another map")
	whole := l.decodeMap("whole.png", "whole.png")
	for i := range 6 {
		tile, corner := l.decodeMap(fmt.Sprintf("t_x%d_y%d.png", i%3, i/3), "t.png"), image.Pt(i%3*16, i/3*16)
		if want := image.Rect(0, 0, 17, 17).Intersect(whole.Bounds().Sub(corner)); tile.Bounds() != want {
			t.Fatalf("tile %d has %v, want %v", i, tile.Bounds(), want)
		}
		for y := range tile.Bounds().Dy() {
			for x := range tile.Bounds().Dx() {
				if tile.value(x, y) != whole.value(corner.X+x, corner.Y+y) {
					t.Fatalf("tile %d differs at %d,%d", i, x, y)
				}
			}
		}
	}
}

func TestEnginePresets(t *testing.T) {
	const patch = "export map -o h.raw --preset moon --at 10,20 --extent 3200 --size 33x33 --engine "
	l, moon := newLab(t), testworld.New(t, "moon").Terrain
	south := moon.Height(icosphere.At(10-mgl64.RadToDeg(1600/moon.Radius()), 20))
	number := func(i int) float64 { return float64(binary.LittleEndian.Uint16([]byte(l.read("h.raw"))[2*i:])) }
	var span, base, zScale float64
	_, err := fmt.Sscanf(l.expect(success, patch+"unity"), "Unity, Import Raw: Depth 16 bit, Resolution 33, Byte "+
		"Order Windows, no flip, Terrain Size X 3200 Y %g Z 3200. Put the terrain at Y = %g", &span, &base)
	if got := number(16)/65535*span + base; err != nil || math.Abs(got-south) > span/65535 {
		t.Errorf("Unity's first row has %v m (%v), want the southern %v", got, err, south)
	}
	_, err = fmt.Sscanf(l.expect(success, patch+"unreal"),
		"Unreal, Import Landscape: Scale X 10000 Y 10000 Z %g,", &zScale)
	if got := (number(32*33+16) - 32768) / 128 * zScale / 100; err != nil || math.Abs(got-south) > zScale/12800 {
		t.Errorf("Unreal's last row has %v m (%v), want the southern %v", got, err, south)
	}
	l.expect(success, "export map -o h.raw --size 8x4 --range 20km,30km", "32 heights lie beyond the scale")
	if l.read("h.raw") != string(make([]byte, 64)) {
		t.Error("heights below the range are not stored as 0")
	}
}

func TestExportsRefuseBadInputAndHarmNothing(t *testing.T) {
	l := newLab(t)
	l.expect(success, "export map -o old.raw --projection cube --size 4x4")
	l.must(os.Remove("old_nz.raw"))
	before := l.files()
	for line, want := range map[string]string{
		"map -o m.jpg":                                  ".png",
		"map -o no/m.png":                               "no folder",
		"map -o m.tif --size 60000x60000":               "--tile",
		"map -o m.png --size 100000x2":                  "65536",
		"map -o m.png --size 9999999x9999999 --tile 2":  "files",
		"map -o m.png --region 5,0,4,1":                 "SOUTH must be below",
		"map -o m.png --region 1,2,3":                   "SOUTH,WEST",
		"map -o m.png --shard 1/2":                      "needs --tile",
		"map -o m.raw --engine unity --size 100x100":    "4097",
		"map -o m.png --range 5,1":                      "LOW below HIGH",
		"map -o m.png --projection cube --size 8x4":     "square",
		"map -o m.png --extent 1e9":                     "diameter",
		"map -o m.png --at 95,0":                        "latitude",
		"mesh -o m.fbx":                                 ".glb",
		"mesh -o m.ply --max-error 1m":                  "at most",
		"mesh -o m.stl --level 2 --exaggerate 9000":     "centre",
		"mesh -o m.stl --level 2 --region -80,0,80,200": "flat base",
		"mesh -o m.glb --at peak --max-error 5":         "cannot go with",
		"sheet -o s.png --seeds 1,2 --seed 3":           "cannot go with",
	} {
		l.expect(badInput, "export "+line, want)
	}
	if _, err := os.Stat("/dev/full"); err == nil {
		l.must(os.Symlink("/dev/full", "old_nz.raw"))
		l.expect(failure, "export map -o old.raw --projection cube --size 8x8", "old_nz.raw", "no space")
		l.must(os.Remove("old_nz.raw"))
	}
	if left := l.files(); !maps.Equal(left, before) {
		t.Errorf("the folder holds %v", slices.Collect(maps.Keys(left)))
	}
}

// readSTL welds a file's corners, and returns its mesh and the volume within it.
func (l lab) readSTL(path string) (mesh *lod.Mesh, volume float64) {
	file := []byte(l.read(path))
	records := make([]struct {
		Normal  [3]float32
		Corners [3][3]float32
		_       uint16
	}, binary.LittleEndian.Uint32(file[80:]))
	l.must(binary.Read(bytes.NewReader(file[84:]), binary.LittleEndian, records))
	faces := make([]lod.Face, len(records))
	for i, r := range records {
		var corners [3]mgl64.Vec3
		for c, corner := range r.Corners {
			for axis, x := range corner {
				faces[i][c].Point[axis], corners[c][axis] = int64(math.Float32bits(x)), float64(x)
			}
		}
		volume += corners[0].Dot(corners[1].Cross(corners[2])) / 6
	}
	return lod.Weld(faces), volume
}

func TestPrintsAreSolid(t *testing.T) {
	l := newLab(t)
	const radius = 63.71
	for flags, want := range map[string]float64{
		"--max-error 20km":               4 * math.Pi / 3 * radius * radius * radius,
		"--region -0.5,179.5,0.5,-179.5": math.Pow(mgl64.DegToRad(radius), 3) * (1.0/50 + mgl64.DegToRad(1)/6),
		"--region 89,0,90,360 --max-error 100": math.Pi * math.Pow(mgl64.DegToRad(radius), 3) *
			(2.0/50 + mgl64.DegToRad(1)/4),
	} {
		l.expect(success, "export mesh -o m.stl --preset sphere --scale 1e-5 --level 3 "+flags)
		if mesh, volume := l.readSTL("m.stl"); mesh.CheckClosed() != nil || math.Abs(volume/want-1) > 0.015 {
			t.Errorf("%s: a volume of %v, want %v; %v", flags, volume, want, mesh.CheckClosed())
		}
	}
}

func TestASmallPatchKeepsMillimetresInGLB(t *testing.T) {
	l, moon := newLab(t), testworld.New(t, "moon").Terrain
	l.expect(success, "export mesh -o m.glb --preset moon --region 35,45,35.01,45.01 --level 3")
	file := []byte(l.read("m.glb"))
	end := 20 + binary.LittleEndian.Uint32(file[12:])
	var header struct {
		Nodes []struct {
			Extras struct {
				Origin mgl64.Vec3
				Axes   [3]mgl64.Vec3
			}
		}
		Accessors []struct{ Count int }
	}
	l.must(json.Unmarshal(file[20:end], &header))
	vertices, frame := make([][3][3]float32, header.Accessors[0].Count), header.Nodes[0].Extras
	l.must(binary.Read(bytes.NewReader(file[end+8:]), binary.LittleEndian, vertices))
	for _, v := range vertices {
		position := frame.Origin
		for axis, x := range v[0] {
			position = position.Add(frame.Axes[axis].Mul(float64(x)))
		}
		off := position.Len() - moon.Radius() - moon.Height(icosphere.Toward(position))
		if math.Abs(off) > 1e-3 || v[1][1] < 0.5 {
			t.Fatalf("the vertex %v is %v m off the ground", v, off)
		}
	}
}

func TestSheetShowsEachSeedsAtlas(t *testing.T) {
	l := newLab(t)
	l.expect(success, "export sheet -o s.png --preset classic --seed 7 --count 2")
	l.expect(success, "export map -o m.png --preset classic --seed 8 --layer relief --size 400x200")
	sheet, err := png.Decode(strings.NewReader(l.read("s.png")))
	l.must(err)
	atlas := l.decodeMap("m.png", "m.png")
	for i := range 400 * 200 {
		if got, want := sheet.At(420+i%400, 10+i/400), atlas.At(i%400, i/400); got != want {
			t.Fatalf("pixel %d of the second map is %v, want %v", i, got, want)
		}
	}
}

// OGC GeoTIFF 1.1 lists, for each key that may say "user-defined", the keys that must then be there too.
func TestGeoTIFFKeysAreThoseThatTheStandardRequires(t *testing.T) {
	const keyDirectory, userDefined = 34735, 32767
	required := map[uint16][]uint16{
		2048: {2049, 2050, 2054}, 2050: {2049, 2051, 2056}, 2051: {2049, 2061}, 2056: {1026, 2052, 2057, 2058},
		3072: {3073, 2048, 3074}, 3074: {3073, 3075, 3076},
	}
	l, order := newLab(t), binary.LittleEndian
	for _, flags := range []string{"", "--region 1,2,3,4", "--at 35,45", "--at 90,0 --layer normal"} {
		l.expect(success, "export map --preset tiny --size 4x4 -o m.tif "+flags)
		file := []byte(l.read("m.tif"))
		var keys [][4]uint16
		for entry := range slices.Chunk(file[10:][:12*order.Uint16(file[8:])], 12) {
			if order.Uint16(entry) == keyDirectory {
				keys = make([][4]uint16, order.Uint32(entry[4:])/4)
				_, err := binary.Decode(file[order.Uint32(entry[8:]):], order, keys)
				l.must(err)
			}
		}
		if keys[0] != [4]uint16{1, 1, 1, uint16(len(keys) - 1)} ||
			!slices.IsSortedFunc(keys, func(a, b [4]uint16) int { return int(a[0]) - int(b[0]) }) {
			t.Errorf("%s: the keys are %v", flags, keys)
		}
		for _, key := range keys {
			for _, other := range required[key[0]] {
				if key[3] == userDefined && !slices.ContainsFunc(keys,
					func(k [4]uint16) bool { return k[0] == other }) {
					t.Errorf("%s: key %d needs key %d", flags, key[0], other)
				}
			}
		}
	}
}
