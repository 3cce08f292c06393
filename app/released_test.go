package app

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/compat"
	"github.com/planet/planet/internal/experiment"
	"github.com/planet/planet/internal/methods"
	"github.com/planet/planet/internal/testutil/testworld"
)

func TestCommandsAndFlagsStayAsReleased(t *testing.T) {
	s := &session{methods: methods.All()}
	var lines []string
	for _, command := range s.parser(new(commands), nil).Model.Leaves(false) {
		lines = append(lines, command.FullPath())
		for _, flag := range flagsOf(command) {
			line := command.FullPath() + " --" + flag.Name
			if lines = append(lines, line); flag.Short != 0 {
				lines = append(lines, line+" is -"+string(flag.Short))
			}
			if flag.Tag.Negatable != "" {
				lines = append(lines, command.FullPath()+" --no-"+flag.Name)
			}
			for _, value := range s.values(flag.Value) {
				// All commands share these.
				if flag.Name != "set" && (flag.Name != "preset" || command.Name == "world") {
					lines = append(lines, line+" "+value)
				}
			}
		}
	}
	compat.CheckListing(t, "testdata/flags.txt", lines)
}

// newArchive returns a lab with a copy of files that the first release wrote. They are never to be made again.
func newArchive(t *testing.T) lab { return newArchiveOf(t, "version1") }

func newArchiveOf(t *testing.T, version string) lab {
	folder, err := filepath.Abs("testdata/" + version)
	l := newLab(t)
	l.must(err)
	l.must(os.CopyFS(".", os.DirFS(folder)))
	return l
}

// contained reports whether all that one decoded document has is the same in another, which may have more.
func contained(old, now any) bool {
	switch old := old.(type) {
	case map[string]any:
		table, ok := now.(map[string]any)
		for key := range old {
			ok = ok && contained(old[key], table[key])
		}
		return ok
	case []any:
		items, ok := now.([]any)
		for i := range old {
			ok = ok && len(items) == len(old) && contained(old[i], items[i])
		}
		return ok
	case float64: // results are stored to the precision of float32
		x, ok := now.(float64)
		return ok && math.Abs(x-old) <= 1e-5*math.Abs(old)
	}
	return reflect.DeepEqual(old, now)
}

func (l lab) expectContained(unmarshal func([]byte, any) error, old, now string, except ...string) {
	l.Helper()
	var documents [2]map[string]any
	l.must(unmarshal([]byte(old), &documents[0]))
	l.must(unmarshal([]byte(now), &documents[1]))
	for _, key := range except {
		delete(documents[0], key)
	}
	if !contained(documents[0], documents[1]) {
		l.Errorf("this:\n%.3000s\nhas become:\n%.3000s", old, now)
	}
}

func TestWorldsOfVersion1StayTheSame(t *testing.T) {
	l := newArchive(t)
	// The fingerprint is among the keys, and is computed anew.
	l.expectContained(toml.Unmarshal, l.read("world.toml"),
		l.expect(success, "world --preset ice --world world.toml"), "format")
	l.expectContained(toml.Unmarshal, string(l.notes("screenshot.png").World),
		l.expect(success, "world --world screenshot.png"), "format")
	l.expectStoredHeights()
}

// Version 2 added data, layers, generator 2, plants and formations. This world has them all.
func TestAWorldOfVersion2StaysTheSame(t *testing.T) {
	l := newArchiveOf(t, "version2")
	l.expectContained(toml.Unmarshal, l.read("world.toml"), l.expect(success, "world --world world.toml"), "format")
	l.expectStoredHeights()
}

func (l lab) expectStoredHeights() {
	l.Helper()
	then := strings.Split(l.read("samples.csv"), "\n")
	now := strings.Split(l.expect(success, "sample samples.csv --world world.toml"), "\n")
	for i := 1; i < len(then)-1; i++ {
		if a, b := strings.Split(then[i], ",")[2], strings.Split(now[i], ",")[2]; a != b {
			l.Errorf("row %d had the height %s, and now has %s", i, a, b)
		}
	}
}

func TestAScreenshotOfVersion1BringsBackItsView(t *testing.T) {
	l := newArchive(t)
	l.expect(success, "render --world screenshot.png --size 32x18 --show mask -o again.png")
	const want = "--at 35.5,-37.25,1500 --look 120,-15 --fov 50 --sun 200,25 --time 90"
	if got := l.notes("again.png").View.Flags(); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAFlightOfVersion1TakesTheSamePath(t *testing.T) {
	newArchive(t)
	stored, err := flight.Find("flight.json")
	if err != nil {
		t.Fatal(err)
	}
	poses, err := stored.Over(testworld.New(t, "sphere").Terrain)
	if err != nil || len(poses) != 121 || !poses[120].Cut {
		t.Fatalf("%d poses: %v", len(poses), err)
	}
	// Halfway along the equator, at the geometric mean of the altitudes; then held until the cut.
	for frame, want := range map[int][]float64{
		30:  {0, 11, 2000, 0, -20, 50, 5.5},
		119: {0, 12, 400, 10, -10, 60, 5 + 119.0/flight.Rate},
		120: {-40, 12, 400, 10, -10, 60, 7},
	} {
		p := poses[frame]
		latitude, longitude := p.Over.LatLon()
		for i, got := range []float64{
			latitude, longitude, p.Height, math.Remainder(p.Heading, 360), p.Pitch, p.FOV, p.Time,
		} {
			if math.Abs(got-want[i]) > 1e-6 {
				t.Errorf("frame %d is %+v, want %v", frame, p, want)
			}
		}
	}
}

// Version 2 of both added the roll, and that of a picture the lens.
func TestAFlightAndAPictureOfVersion2KeepTheirCameras(t *testing.T) {
	l := newArchiveOf(t, "version2")
	stored, err := flight.Find("flight.json")
	l.must(err)
	poses, err := stored.Over(testworld.New(t, "sphere").Terrain)
	l.must(err)
	for frame, want := range map[int]float64{0: 0, 5: -85, 10: -170, 15: 180, 20: 170, 30: 170, 40: 0} {
		if got := poses[frame].Roll; math.Abs(math.Remainder(got-want, 360)) > 1e-9 {
			t.Errorf("frame %d has the roll %v, want %v", frame, got, want)
		}
	}
	l.expect(success, "export flight -o now.json --world screenshot.png --size 32x18")
	l.expectContained(json.Unmarshal, l.read("cameras.json"), l.read("now.json"))
}

func TestAFlightOfVersion2GoesStraightUnderground(t *testing.T) {
	l := newArchiveOf(t, "version2")
	stored, err := flight.Find("cave.json")
	l.must(err)
	poses, err := stored.Over(testworld.New(t, "sphere").Terrain)
	if err != nil || len(poses) != 11 || math.Abs(poses[5].Height+6) > 1e-9 {
		t.Errorf("%+v, %v", poses, err)
	}
}

// Its version is still 1, but it has parameters, a search, pops, image metrics, and has grown by a method.
func TestALaterBenchmarkOpensWhole(t *testing.T) {
	l := newArchiveOf(t, "version2")
	l.expect(success, "bench merge -o merged bench", "Verdict")
	l.expectContained(json.Unmarshal, l.read("bench/summary.json"), l.read("merged/summary.json"), "version")
}

func TestABenchmarkOfVersion1OpensWhole(t *testing.T) {
	l := newArchive(t)
	l.expect(success, "bench merge -o merged bench", "Verdict")
	l.expectContained(json.Unmarshal, l.read("bench/summary.json"), l.read("merged/summary.json"), "version")
	l.expectContained(json.Unmarshal, l.read("bench/manifest.json"), l.read("merged/manifest.json"), "version")
	l.methods = methods.All()
	l.expect(success, "bench --manifest bench/manifest.json -o again")
	l.expect(success, "bench compare bench again", "roam", "patch")
	var worlds [2]experiment.World
	for i, folder := range []string{"bench", "again"} {
		store, err := experiment.Open(folder)
		l.must(err)
		worlds[i] = store.Plan.Worlds[0]
	}
	if worlds[0].Fingerprint != worlds[1].Fingerprint {
		t.Error("its world has other heights now")
	}
}

func TestFilesOfALaterVersionAskForANewerPlanet(t *testing.T) {
	l := newArchive(t)
	const later = `{"version": 1000, "keys": "of another layout", "plan": 1, "rows": 2}`
	for file, c := range map[string]struct{ content, line string }{
		"world.toml":         {"format = 1000\n[rivers]\nwidth = 5", "world --world world.toml"},
		"flight.json":        {later, "render -o out --flight flight.json"},
		"bench/summary.json": {later, "bench compare bench bench"},
		"manifest.json":      {later, "bench -o out --manifest manifest.json"},
	} {
		l.write(file, c.content)
		l.expect(badInput, c.line, "needs a newer planet")
	}
}
