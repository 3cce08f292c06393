package app

import (
	"encoding/csv"
	"math"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/testutil/testworld"
)

func TestTheExampleOfLayersHasLandAndSea(t *testing.T) {
	path, _ := filepath.Abs("../examples/highlands.toml")
	l := newLab(t)
	l.write("w.toml", l.read(path))
	if said := l.said("world --world w.toml"); said != "" {
		t.Errorf("it says %q", said)
	}
	ground, land := l.terrainOf("--world w.toml"), 0
	for _, p := range icosphere.Spiral(1000) {
		if ground.Height(p) > 0 {
			land++
		}
	}
	if land < 300 || land > 700 {
		t.Errorf("%d points in 1000 are land", land)
	}
}

func TestTheExampleOfAPatternRunsOnTheGPU(t *testing.T) {
	const count = 200
	var places strings.Builder
	for i := range count {
		places.WriteString("10," + strconv.Itoa(i) + "\n")
	}
	run := exec.Command("go", "run", ".", "sample", "--preset", "tablelands", "--on", "gpu")
	run.Dir, run.Stdin, run.Stderr = "../examples/terraces", strings.NewReader(places.String()), t.Output()
	output, err := run.Output()
	rows, _ := csv.NewReader(strings.NewReader(string(output))).ReadAll()
	if err != nil || len(rows) != 1+count {
		t.Fatal(err, rows)
	}
	mars, flats := testworld.New(t, "mars").Terrain, []float64{}
	for i, row := range rows[1:] {
		height, _ := strconv.ParseFloat(row[2], 64)
		steps := (height - mars.Height(icosphere.At(10, float64(i)))) / 300
		if math.Abs(steps-math.Round(steps)) < 1e-4 {
			flats = append(flats, math.Round(steps))
		}
	}
	if slices.Sort(flats); len(flats) < count*2/3 || !slices.Equal(slices.Compact(flats), []float64{0, 1, 2, 3, 4}) {
		t.Errorf("the flats are at %v steps above mars", flats)
	}
}

func TestTheExampleOfAMethodOnTheGPUConforms(t *testing.T) {
	test := exec.Command("go", "test", ".")
	test.Dir = "../examples/amplify"
	if output, err := test.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
