package app

import (
	"bytes"
	"encoding/binary"
	"encoding/csv"
	"fmt"
	"image/png"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/methods"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/render"
)

func TestSoftwareIsWarnedOfUnlessItWasChosen(t *testing.T) {
	l := newLab(t)
	const line = "render -o a.png --preset sphere --size 8x8 --show mask"
	device := gpu.Devices()[0]
	for flag, want := range map[string]bool{"": device.Software, "--device 0": false} {
		var said strings.Builder
		status := (&session{stderr: &said, methods: l.methods}).run(strings.Fields(line + " " + flag))
		if status != success || strings.Contains(said.String(), "falls back to the software renderer") != want {
			t.Errorf("with %q the status is %d, and it says: %s", flag, status, &said)
		}
	}
	l.expect(success, "bench -o out --device 0 --preset sphere --size 8x8 --frames 1 --runs 1 --error 2 --flight orbit")
	if manifest := l.read("out/manifest.json"); !strings.Contains(manifest, `"device": "`+device.String()) {
		t.Errorf("the manifest does not name the device:\n%.600s", manifest)
	}
}

func TestBadInputIsNamedAndHarmsNothing(t *testing.T) {
	l := newLab(t)
	l.write("kept.png", "as it was")
	l.write("bad.toml", "\nradius = = 3")
	for flags, want := range map[string]string{
		"--sed 1":                          "--seed",
		"--seed=":                          "empty",
		"--preset marz":                    `did you mean "mars"`,
		"--set radius":                     "KEY=VALUE",
		"--set radius=1m":                  "from 1000 to 70000000 m",
		"--set terrain.lnd=1":              "terrain.land",
		"--world none.toml":                "none.toml",
		"--world bad.toml":                 "line 2",
		"--world kept.png":                 "kept.png",
		"--world .":                        "directory",
		"--at 91,0,2":                      "latitude",
		"--at 0,0":                         "LATITUDE,LONGITUDE,ALTITUDE",
		"--at 0,NaN,2":                     "longitude",
		"--at peek":                        `did you mean "peak"`,
		"--at 0,0,-900km --set radius=1km": "centre",
		"--look 0,100":                     "pitch",
		"--fov 0":                          "fov",
		"--fov NaN":                        "fov",
		"--size 0x5":                       "--size",
		"--size 99999x2":                   "--size",
		"--lod rome":                       `did you mean "roam"`,
		"--error 0":                        "--error",
		"--error NaN":                      "--error",
		"--max-triangles 59":               "from 60",
		"--level 10":                       "--level",
		"--sun 5":                          "AZIMUTH,ELEVATION",
		"--time Inf":                       "time",
		"--quality best":                   "--quality",
		"--show all":                       "--show",
		"--shading flat":                   "--shading",
		"--exposure 99":                    "--exposure",
	} {
		l.expect(badInput, "render -o kept.png "+flags, want)
	}
	l.expect(badInput, "render -o none/a.png", "no folder none")
	l.expect(badInput, "render -o a.jpg", ".png")
	if files, _ := os.ReadDir("."); l.read("kept.png") != "as it was" || len(files) != 2 {
		t.Errorf("the folder now holds %v", files)
	}
}

func TestFlagsApplyInOrder(t *testing.T) {
	l := newLab(t)
	l.write("w.toml", "seed = 5\nradius = 3000\nterrain.land = 0.2")
	l.expect(success, "world --set radius=4km --seed 6 --world w.toml --preset tiny", "seed = '6'", "radius = 4000",
		"land = 0.2", `kind = "tiny"`)
	l.write("edited.toml", strings.Replace(l.expect(success, "--preset tiny world"), "relief = 1", "relief = 2", 1))
	l.expect(success, "world --world edited.toml", "warning", "fingerprint")
}

func TestAPictureBringsBackItsWorldAndView(t *testing.T) {
	l := newLab(t)
	const small = " --size 64x36 --quality low"
	l.expect(success,
		"render -o first.png --seed word --set radius=900km --at -33.9,18.4,2km --look -30,-5 --sun 10,20 --time 77"+small)
	l.expect(success, "render -o second.png --world first.png"+small)
	if l.read("first.png") != l.read("second.png") {
		t.Error("the pictures differ")
	}
}

func TestEachShowDrawsItsOwnPicture(t *testing.T) {
	l := newLab(t)
	seen := map[string]bool{}
	for _, show := range render.Shows() {
		l.expect(success, "render -o a.png --at valley --size 63x37 --quality low --show "+string(show))
		picture, err := png.Decode(strings.NewReader(l.read("a.png")))
		l.must(err)
		if seen[l.read("a.png")] || picture.At(30, 0) == picture.At(30, 36) {
			t.Errorf("%s is blank, or the same as another", show)
		}
		seen[l.read("a.png")] = true
	}
}

func TestSampleGivesTheLibrarysHeights(t *testing.T) {
	l := newLab(t)
	l.write("places.csv", "lat,lon\n-33.9,18.4\n90,0\n35.5,322.6\n")
	ground := testworld.New(t, "earth").Terrain
	for on, tolerance := range map[string]float64{"cpu": 0, "gpu": 0.01} {
		rows, err := csv.NewReader(strings.NewReader(l.expect(success, "sample places.csv --on "+on))).ReadAll()
		if err != nil || len(rows) != 4 || strings.Join(rows[0], ",") != "lat,lon,height,nx,ny,nz,slope,material" {
			t.Fatalf("%v: %v", rows, err)
		}
		for _, row := range rows[1:] {
			var x [7]float64
			for i := range x {
				x[i], err = strconv.ParseFloat(row[i], 64)
				l.must(err)
			}
			p := icosphere.At(x[0], x[1])
			if math.Abs(x[2]-ground.Height(p)) > tolerance ||
				math.Abs(p.Unit().Dot(mgl64.Vec3(x[3:6]))-math.Cos(mgl64.DegToRad(x[6]))) > 1e-9 {
				t.Errorf("on the %s: %v, but the height is %v", on, row, ground.Height(p))
			}
		}
	}
}

func TestAnExportedViewIsClosedAndOnTheGround(t *testing.T) {
	l := newLab(t)
	l.methods = methods.All()
	ground := testworld.New(t, "earth").Terrain
	for _, method := range []string{"roam", "stream"} {
		l.expect(success, "export mesh -o a.ply --at valley --no-cull --max-triangles 9000 --lod "+method,
			"the budget binds")
		header, body, _ := strings.Cut(l.read("a.ply"), "end_header\n")
		count := func(element string) (n int) {
			_, rest, _ := strings.Cut(header, "element "+element)
			_, err := fmt.Sscan(rest, &n)
			l.must(err)
			return n
		}
		vertices, faces := make([]mgl64.Vec3, count("vertex")), make([]struct {
			Count   uint8
			Corners [3]int32
		}, count("face"))
		data := bytes.NewReader([]byte(body))
		l.must(binary.Read(data, binary.LittleEndian, vertices))
		l.must(binary.Read(data, binary.LittleEndian, faces))
		if data.Len() > 0 || len(faces) > 9000 || 2*len(vertices)-len(faces) != 4 {
			t.Fatalf("%s has %d faces on %d vertices", method, len(faces), len(vertices))
		}
		for _, f := range faces {
			a, b, c := vertices[f.Corners[0]], vertices[f.Corners[1]], vertices[f.Corners[2]]
			if b.Sub(a).Cross(c.Sub(a)).Dot(a) <= 0 {
				t.Fatalf("%s has a clockwise face", method)
			}
		}
		for _, v := range vertices[:500] {
			if miss := v.Len() - ground.Radius() - ground.Height(icosphere.Toward(v)); math.Abs(miss) > 0.01 {
				t.Fatalf("%s has a vertex %.3f m off the ground", method, miss)
			}
		}
	}
}

func TestAFilmIsTheSameInShardsAndResumed(t *testing.T) {
	l := newLab(t)
	const film = "render --flight skim --frames 3 --size 48x27 --show mask -o "
	l.expect(success, film+"whole")
	l.expect(success, film+"parts --shard 2/2")
	l.expect(success, film+"parts", "already")
	frames, err := os.ReadDir("whole")
	if err != nil || len(frames) != 3 {
		t.Fatalf("%v: %v", frames, err)
	}
	for _, frame := range frames {
		if l.read("whole/"+frame.Name()) != l.read("parts/"+frame.Name()) {
			t.Errorf("%s differs", frame.Name())
		}
	}
	l.expect(badInput, film+"parts --error 3", "another world, flight or set of flags")
}

func TestAStillCanBeWiderThanAnyFramebuffer(t *testing.T) {
	l := newLab(t)
	l.expect(success, "render -o wide.png --preset sphere --at 0,0,2 --look 0,-0.1 --fov 1 --size 20000x8 --show mask")
	picture, err := png.Decode(strings.NewReader(l.read("wide.png")))
	if l.must(err); picture.Bounds().Dx() != 20000 || picture.At(10000, 0) == picture.At(10000, 7) {
		t.Error("the horizon should run through its middle")
	}
}
