package terrain_test

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/terrain"
)

func waters(ground *terrain.Terrain, points []icosphere.Point) []terrain.Water {
	all := make([]terrain.Water, len(points))
	ground.Waters(points, all)
	return all
}

func metresBetween(ground *terrain.Terrain, a, b icosphere.Point) float64 {
	return a.Unit().Sub(b.Unit()).Len() * ground.Radius()
}

// reachesAround returns the reaches that may come within some metres of a point.
func reachesAround(ground *terrain.Terrain, p icosphere.Point, metres, least float64) []terrain.Reach {
	return slices.Collect(ground.Rivers(least, func(centre icosphere.Point, radius float64) bool {
		return metresBetween(ground, centre, p) < metres+radius
	}))
}

// checkReach returns the number of points at which it found water that had not climbed.
func checkReach(t *testing.T, ground *terrain.Terrain, r terrain.Reach) int {
	lowest := r.Levels[0]
	for i, w := range waters(ground, r.Points) {
		if climb := float64(w.Level - lowest); w.Depth == 0 || climb > 0.01 {
			latitude, longitude := r.Points[i].LatLon()
			t.Errorf("a stream of %.3g m³/s is %v m deep at %.7f,%.7f, and has climbed %.3f m",
				r.Discharge, w.Depth, latitude, longitude, climb)
			break
		}
		lowest = min(lowest, w.Level)
	}
	return len(r.Points)
}

// ends reports whether a point is in the sea or a closed basin.
func ends(ground *terrain.Terrain, p icosphere.Point) bool {
	if ground.WaterAt(p).Level == 0 {
		return true
	}
	for metres := 0.0; metres < 20e3; metres += 2e3 {
		for heading := 0.0; heading < 360; heading += 45 {
			if ground.WaterAt(travel(ground, p, heading, metres)).Salt > 0 {
				return true
			}
		}
	}
	return false
}

// next returns the reach that takes the water of another, which passes within a step of its end.
func next(ground *terrain.Terrain, from terrain.Reach, among []terrain.Reach) (found terrain.Reach, ok bool) {
	end := from.Points[len(from.Points)-1]
	for _, r := range among {
		if r.Discharge < 0.98*from.Discharge || r.Points[len(r.Points)-1] == end && r.Points[0] == from.Points[0] ||
			ok && r.Discharge < found.Discharge {
			continue
		}
		if slices.ContainsFunc(r.Points[:len(r.Points)-1],
			func(p icosphere.Point) bool { return metresBetween(ground, p, end) < 200 }) {
			found, ok = r, true
		}
	}
	return found, ok
}

func TestStreamsRunDownToTheSeaOrAClosedBasin(t *testing.T) {
	var points, traced, steps int
	eachTerra(t, func(ground *terrain.Terrain, random *rand.Rand) {
		for range 8 {
			reaches := reachesAround(ground, randomLand(ground, random), 0, 0)
			for _, r := range reaches {
				points += checkReach(t, ground, r)
			}
			if len(reaches) == 0 || random.IntN(4) > 0 {
				continue
			}
			traced++
			for r := reaches[random.IntN(len(reaches))]; ; steps++ {
				var ok bool
				end := r.Points[len(r.Points)-1]
				if r, ok = next(ground, r, reachesAround(ground, end, 0, 0.98*r.Discharge)); !ok {
					if latitude, longitude := end.LatLon(); !ends(ground, end) {
						t.Errorf("a stream breaks off at %.7f,%.7f", latitude, longitude)
					}
					break
				}
				points += checkReach(t, ground, r)
			}
		}
	})
	t.Logf("%d streams traced through %d reaches; %d points", traced, steps, points)
	if traced == 0 || steps < 5*traced {
		t.Error("too few streams were traced")
	}
}

// At the water's edge the ground must be as high as the water, and a lake must have one level.
func TestWaterMeetsItsBanks(t *testing.T) {
	var rivers, lakes int
	eachTerra(t, func(ground *terrain.Terrain, random *rand.Rand) {
		var wet []icosphere.Point
		for range 4 {
			for i, r := range reachesAround(ground, randomLand(ground, random), 0, 0) {
				if i%20 == 0 {
					wet = append(wet, r.Points[random.IntN(len(r.Points))])
				}
			}
		}
		points := icosphere.Spiral(40_009)
		for i, w := range waters(ground, points) {
			if w.Depth > 0 && w.Level > 0 {
				wet = append(wet, points[i])
			}
		}
		for _, p := range wet {
			start, heading, dry := ground.WaterAt(p), 360*random.Float64(), 0.1
			isLake := func(w terrain.Water) bool { return w.Depth > 0 && w.Discharge == 0 }
			at := func(metres float64) terrain.Water { return ground.WaterAt(travel(ground, p, heading, metres)) }
			inside := 0.0
			for ; at(dry).Depth > 0 && dry < 1e6; dry += min(dry/2, 200) {
				if inside = dry; isLake(start) && isLake(at(dry)) &&
					math.Abs(float64(at(dry).Level-start.Level)) > 0.01 {
					t.Errorf("a lake at %v is not level: %+v and %+v", p, start, at(dry))
					break
				}
			}
			for dry-inside > 1e-3 {
				if middle := (inside + dry) / 2; at(middle).Depth > 0 {
					inside = middle
				} else {
					dry = middle
				}
			}
			if hangs := at(inside).Level - at(dry).Level; hangs > 0.01 {
				latitude, longitude := travel(ground, p, heading, dry).LatLon()
				t.Errorf("water hangs %.3f m above its bank at %.8f,%.8f", hangs, latitude, longitude)
			}
			if isLake(start) {
				lakes++
			} else {
				rivers++
			}
		}
	})
	if t.Logf("%d banks and %d shores", rivers, lakes); rivers < 50 || lakes < 10 {
		t.Error("too little water was found")
	}
}

func TestLayersAndDataGoOnTopOfTerra(t *testing.T) {
	plain := testworld.New(t, "terra", "radius=300km").Terrain
	var reach terrain.Reach
	for reach = range plain.Rivers(20, nil) {
		break
	}
	p, params := reach.Points[0], plain.Params()
	layer := terrain.NewLayer(terrain.FBM)
	layer.Wavelength, layer.Amplitude = 5e3, 5
	params.Added = terrain.ListOf(layer)
	layered, err := terrain.New(42, params)
	if err != nil {
		t.Fatal(err)
	}
	if before, after := plain.WaterAt(p), layered.WaterAt(p); after.Depth != before.Depth ||
		after.Level == before.Level {
		t.Errorf("a layer takes the water from %+v to %+v", before, after)
	}

	latitude, longitude := p.LatLon()
	header := fmt.Sprintf("xllcorner %v\nyllcorner %v\ncellsize 0.1", longitude-1, latitude-1)
	path := testworld.Grid(t, image.Pt(20, 20), header, func(int, int) float64 { return 700 })
	covered := testworld.New(t, "terra", "radius=300km", "dem.1.file="+path, "terrain.dem_detail=0").Terrain
	if w := covered.WaterAt(p); w.Depth != 0 || w.Discharge != 0 || math.Abs(float64(w.Level)-700) > 0.01 {
		t.Errorf("under data at 700 m, the water is %+v", w)
	}
}
