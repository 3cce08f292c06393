package app

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/terrain"
)

// terrainOf builds the world that some flags give.
func (l lab) terrainOf(flags string) *terrain.Terrain {
	l.Helper()
	l.expect(success, "world -o opened.toml "+flags)
	w, err := (&session{stderr: l.Output(), world: &worldFlags{File: new("opened.toml")}}).openWorld()
	l.must(err)
	return w.Terrain
}

func (l lab) writeHills(path string) {
	l.write(path, l.read(testworld.Grid(l, image.Pt(40, 30), "xllcorner 7 yllcorner 46 cellsize 0.002",
		func(x, y int) float64 { return 900 + 200*math.Sin(float64(x)/3)*math.Cos(float64(y)/4) })))
}

func TestExportedHeightsReadBack(t *testing.T) {
	const smooth = " --preset sphere --set layer.type=fbm --set layer.wavelength=6000km --set layer.octaves=1 "
	want := testworld.New(t, "sphere", "layer.type=fbm", "layer.wavelength=6000km", "layer.octaves=1").Terrain
	for _, flags := range []string{
		"m.png --size 256x128", "m.tif --size 256x128 --tile 100", "m.raw --size 40x30 --region -20,170,10,-160",
		"m.png --size 40x30 --region 60,-180,90,180 --tile 17", "m.tif --size 96x96 --projection cube",
		"m.png --size 96x96 --projection cube --tile 50", "m.tif --size 64x48 --at -88,30 --extent 2000km",
		"m.raw --engine unity --size 65x65 --tile 33 --at 10,179.9 --extent 900km",
		"m.png --engine unreal --size 64x64 --at 50,50 --extent 10km",
	} {
		t.Run(flags, func(t *testing.T) {
			l := newLab(t)
			l.expect(success, "export map"+smooth+"-o "+flags)
			got := l.terrainOf("--preset sphere --set terrain.dem_detail=0 --dem " + strings.Fields(flags)[0])
			for _, grid := range got.Data().Grids {
				size := grid.Cells()
				for i := 0; i < size.X*size.Y; i += 7 {
					p := grid.Point((float64(i%size.X)+0.5)/float64(size.X), (float64(i/size.X)+0.5)/float64(size.Y))
					if miss := math.Abs(got.Height(p) - want.Height(p)); !(miss < 0.1) {
						t.Fatalf("cell %d,%d is %v m off", i%size.X, i/size.X, miss)
					}
				}
			}
		})
	}
	l := newLab(t)
	l.expect(success, "export map -o s.tif --size 8x4 --layer slope")
	l.expect(badInput, "world --dem s.tif", `a map of "slope"`)
}

func TestDataTravelsWithTheFilesThatNameIt(t *testing.T) {
	l := newLab(t)
	l.must(os.MkdirAll("project/data", 0o755))
	l.must(os.Mkdir("project/out", 0o755))
	l.writeHills("project/data/hills.asc")
	const world = " --preset sphere --dem project/data/hills.asc "
	l.expect(success, "world -o project/out/w.toml"+world)
	l.expect(success, "render -o project/out/p.png --size 16x9 --show mask --at dem"+world)
	l.expect(success, "export map -o project/out/m.png --size 8x4"+world)
	const bench = " --size 16x9 --frames 1 --runs 1 --error 4 --flight orbit --no-pictures"
	l.expect(success, "bench -o project/out"+bench+world)
	want := fmt.Sprintf("file = \"../data/hills.asc\"\nsha256 = \"%x\"",
		sha256.Sum256([]byte(l.read("project/data/hills.asc"))))
	if file := l.read("project/out/w.toml"); !strings.Contains(file, want) || !strings.Contains(file, "format = 2") {
		t.Errorf("want %s in:\n%s", want, file)
	}

	twice := l.terrainOf(world + "--dem project/data/hills.asc --set dem.all.offset=5").Params().Data.Items()
	l.must(os.Rename("opened.toml", "twice.toml"))
	again := l.terrainOf("--world twice.toml --dem ./project/data/hills.asc").Params().Data.Items()
	if len(twice) != 2 || len(again) != 2 || again[0].Offset.Value != 5 || again[1].Offset.Value != 5 {
		t.Errorf("the files %+v became %+v", twice, again)
	}

	l.must(os.Rename("project", "moved"))
	for _, name := range []string{"w.toml", "p.png", "m.png"} {
		if said := l.said("world --world moved/out/" + name); said != "" {
			t.Errorf("%s: %s", name, said)
		}
	}
	l.expect(success, "bench -o moved/out --manifest moved/out/manifest.json", "already holds 2 of the 2")
	l.expect(success, "bench merge -o merged moved/out")
	l.expect(success, "bench -o again --manifest merged/manifest.json")

	l.must(os.Rename("moved/data/hills.asc", "hills.asc"))
	l.expect(badInput, "world --world moved/out/p.png", "moved/data/hills.asc", "--dem")
	l.expect(success, "world --world moved/out/p.png --dem hills.asc", `file = "hills.asc"`)
	l.write("hills.asc", l.read("hills.asc")+"\n")
	l.expect(badInput, "world --world moved/out/p.png --dem hills.asc", "has changed")
	l.expect(success, "world --world moved/out/p.png --dem hills.asc --set dem.sha256=")
}

func TestMistakesWithDataAndLayersAreNamed(t *testing.T) {
	l := newLab(t)
	l.writeHills("h.asc")
	l.expect(success, "export map -o m.tif --size 8x4")
	l.expect(success, "export map -o m.png --size 8x4")
	before := l.read("m.tif")
	l.write("untyped.toml", "[[layer]]\nwavelength = 5")
	l.write("key.toml", "[[dem]]\nfile = 'h.asc'\nscael = 2")
	l.write("text.toml", "dem = 'h.asc'")
	for line, want := range map[string]string{
		"world --dem none.tif":                   "none.tif",
		"world --dem .":                          "not a plain file",
		"world --dem=":                           "--dem",
		"world --set dem.scale=2":                "--dem",
		"world --dem h.asc --set dem.3.scale=2":  "this world has 1",
		"world --dem h.asc --set dem.tile=1/2/0": "ZOOM/X/Y",
		"world --set layer.type=fmb":             `"fbm"`,
		"world --world untyped.toml":             "layer 1: it lacks the key type",
		"world --world key.toml":                 `did you mean "scale"`,
		"world --world text.toml":                "[[dem]]",
		"render -o a.png --at dem":               "--dem",
		"export map -o m.tif --dem m.tif":        "destroy the input",
		"world -o m.png.json --dem m.png":        "destroy the input",
		"world --dem h.asc --set radius=1km":     "must be within",
	} {
		l.expect(badInput, line, want)
	}
	if l.read("m.tif") != before {
		t.Error("the data was replaced")
	}
	for flags, want := range map[string]string{
		"--dem h.asc --dem m.tif": "hidden under", "--dem m.tif --preset moon": "radius of 6371 km",
		"--dem m.tif --set terrain.land=0.5": "covers the planet", "--set terrain.dem_detail=0": "no elevation data",
		"--set layer.density=0.1": "density has no effect", "--set layer.height_fade=1": "height_fade has no effect",
		"--set layer.hidden=true": "no layer's mask", "--preset tiny --set layer.wavelength=2km": "cut off at ±600 m",
	} {
		l.expect(success, "world "+flags, want)
	}
}

func TestPlacesAndFlightsGoWhereTheDataIs(t *testing.T) {
	ground := testworld.With(t, "island").Terrain
	points := map[string]icosphere.Point{}
	for _, place := range append(viewpoint.Places(), viewpoint.DEM) {
		points["the place "+string(place)] = viewpoint.Find(ground, place).Point()
	}
	for _, name := range flight.Names() {
		poses := flight.New(ground, name)
		points["the flight "+name] = poses[len(poses)*3/4].Over
	}
	for name, p := range points {
		if !ground.Data().Last.Covers(p) {
			t.Errorf("%s lies outside the data", name)
		}
	}
}

// The guard on a world's data reads the world too, and a pipe can be read only once.
func TestAWorldMayComeFromAPipe(t *testing.T) {
	l := newLab(t)
	for _, line := range []string{
		"world -o w.toml", "export map -o m.png --size 8x4", "render -o p.png --size 16x9 --show mask",
		"export mesh -o m.ply --level 1",
	} {
		reader, writer, err := os.Pipe()
		l.must(err)
		_, err = writer.WriteString(`preset = "sphere"`)
		l.must(errors.Join(err, writer.Close()))
		l.expect(success, fmt.Sprint(line, " --world /dev/fd/", reader.Fd()))
		l.must(reader.Close())
	}
}
