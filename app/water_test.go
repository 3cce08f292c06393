package app

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/testutil/testworld"
)

const smallTerra = " --preset terra --set radius=300km "

type riverFile struct {
	Features []struct {
		Properties struct{ Discharge float64 }
		Geometry   struct{ Coordinates [][3]float64 }
	}
}

func TestExportedRiversAreWhereSampleFindsWater(t *testing.T) {
	l := newLab(t)
	l.expect(success, "export rivers -o r.geojson --region -60,100,60,-100 --min-discharge 20"+smallTerra)
	var rivers riverFile
	l.must(json.Unmarshal([]byte(l.read("r.geojson")), &rivers))
	table, levels := "lat,lon\n", []float64{}
	for _, f := range rivers.Features {
		line := f.Geometry.Coordinates
		for i, p := range line {
			if math.Abs(p[0]) < 100 || math.Abs(p[1]) > 60 || f.Properties.Discharge < 20 ||
				i > 0 && (math.Abs(p[0]-line[i-1][0]) > 1 || p[2] > line[i-1][2]+0.01) {
				t.Fatalf("a reach of %v m³/s has %v at point %d", f.Properties.Discharge, p, i)
			}
		}
		table, levels = table+fmt.Sprintf("%v,%v\n", line[0][1], line[0][0]), append(levels, line[0][2])
	}
	if len(levels) < 10 {
		t.Fatalf("there are only %d reaches", len(levels))
	}
	l.write("places.csv", table)
	for _, on := range []string{"cpu", "gpu"} {
		text := l.expect(success, "sample places.csv --columns discharge,water,moisture --on "+on+smallTerra)
		rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
		if err != nil || strings.Join(rows[0][7:], ",") != "material,discharge,water,moisture" {
			t.Fatalf("%.200s: %v", text, err)
		}
		for i, row := range rows[1:] {
			if level, err := strconv.ParseFloat(row[9], 64); err != nil || math.Abs(level-levels[i]) > 0.01 {
				t.Fatalf("on the %s, %v should have water at %v", on, row, levels[i])
			}
		}
	}
	l.expect(badInput, "export rivers -o none.geojson")
}

func TestMapsOfWaterAndClimateHoldTheSamples(t *testing.T) {
	l, ground := newLab(t), testworld.New(t, "terra", "radius=300km").Terrain
	for layer, want := range map[string]func(p icosphere.Point) float32{
		"water": func(p icosphere.Point) float32 {
			if w := ground.WaterAt(p); w.Depth > 0 {
				return w.Level
			}
			return -1
		},
		"discharge":   func(p icosphere.Point) float32 { return ground.WaterAt(p).Discharge },
		"temperature": func(p icosphere.Point) float32 { return sampleAt(ground, p).Temperature },
		"moisture":    func(p icosphere.Point) float32 { return sampleAt(ground, p).Moisture },
	} {
		l.expect(success, "export map --size 90x45 -o "+layer+".png --layer "+layer+smallTerra)
		m := l.decodeMap(layer+".png", layer+".png")
		for i := range 90 * 45 {
			x, y := i%90, i/90
			got, want := m.value(x, y)[0], float64(want(icosphere.At(88-4*float64(y), 4*float64(x)-178)))
			if math.Abs(got-want) > 0.51*m.Scale {
				t.Fatalf("%s at %d,%d is %v, not %v", layer, x, y, got, want)
			}
		}
	}
}
