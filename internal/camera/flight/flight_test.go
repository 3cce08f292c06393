package flight

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/testutil/testworld"
)

func TestFlightsAreClearOfTheGroundAndSmooth(t *testing.T) {
	for _, w := range [][2]string{
		{"earth", "seed=42"}, {"earth", "seed=-1"}, {"tiny", "seed=7"}, {"sphere", "seed=0"},
	} {
		ground := testworld.New(t, w[0], w[1]).Terrain
		for _, name := range Names() {
			f := New(ground, name)
			if len(f) < 10*Rate || len(f) > 60*Rate {
				t.Errorf("%v %s: %d frames", w, name, len(f))
			}
			for i, floor := range floors(ground, f) {
				last, altitude := f[max(i-1, 0)], f[i].Height-floor
				step := f[i].Eye(ground.Radius()).Sub(last.Eye(ground.Radius())).Len()
				turn := f[i].Rotation().Row(2).Sub(last.Rotation().Row(2)).Len()
				if !(altitude > 1.999) || !f[i].Cut && !(step < altitude/20 && turn < 0.02) {
					t.Fatalf("%v %s: frame %d is %v m up, after a step of %v m and a turn of %v",
						w, name, i, altitude, step, turn)
				}
			}
		}
	}
}

func TestSkimKeepsItsSpeed(t *testing.T) {
	ground := testworld.New(t, "sphere").Terrain
	f := New(ground, Skim)
	metres := f[Rate].Over.Unit().Sub(f[0].Over.Unit()).Len() * ground.Radius()
	if math.Abs(metres-200) > 0.01 || f[Rate].Height != 300 {
		t.Errorf("a second covers %v m at a height of %v m", metres, f[Rate].Height)
	}
}

func TestStretchesHoldTheFramesAskedForAndTheCuts(t *testing.T) {
	f := New(testworld.New(t, "sphere").Terrain, Teleport)
	for frames := 1; frames < len(f)+3; frames++ {
		total, end, cuts := 0, 0, 0
		for _, s := range f.Stretches(frames) {
			if s.From < end || s.To <= s.From || s.To > len(f) {
				t.Fatalf("%d frames: %v", frames, f.Stretches(frames))
			}
			total, end = total+s.To-s.From, s.To
			for _, p := range f[s.From+1 : s.To] {
				if p.Cut {
					cuts++
				}
			}
		}
		if total != min(frames, len(f)) || frames >= 8 && cuts != 4 {
			t.Fatalf("%d frames: %v has %d cuts", frames, f.Stretches(frames), cuts)
		}
	}
}

func TestFileIsInterpolatedAndReadBack(t *testing.T) {
	keys, err := Unmarshal([]byte("\ufeff" + `{"version": 1, "keys": [
		{"lat": 0, "lon": 170, "alt": 100, "heading": 350},
		{"frame": 60, "lon": -170, "alt": 10000, "heading": 30},
		{"frame": 90, "lat": 50, "cut": true}]}`))
	if err != nil {
		t.Fatal(err)
	}
	f := Through(testworld.New(t, "sphere").Terrain, keys)
	_, longitude := f[30].Over.LatLon()
	p := f[30]
	if math.Abs(math.Abs(longitude)-180)+math.Abs(p.Height-1000)+math.Abs(p.Heading-370)+math.Abs(p.Time-0.5) > 1e-6 {
		t.Errorf("halfway is %+v, at longitude %v", p, longitude)
	}
	if len(f) != 91 || f[89].Camera != f[60].Camera || f[89].Cut || !f[90].Cut {
		t.Errorf("the cut: %+v", f[89:])
	}
	file, err := Marshal(keys)
	if again, _ := Unmarshal(file); err != nil || !slices.Equal(again, keys) {
		t.Errorf("%s (%v) reads back as %v", file, err, again)
	}
}

func TestBadFilesNameTheCause(t *testing.T) {
	const start = `{"version": 1, "keys": [{"lat": 1, "lon": 2, "alt": 3}, `
	for file, want := range map[string]string{
		"":                                     "not JSON",
		"{\n\n,":                               "line 3",
		"[1]":                                  "a flight is written",
		`{"version": 3, "keys": 5}`:            "newer",
		`{"version": 1, "keys": {}}`:           "a flight is written",
		strings.Repeat(" ", MaxFileSize+1):     "at most",
		`{"version": 3}`:                       "newer",
		`{"version": 1, "keys": [{"lat": 1}]}`: "key 1: it needs",
		start + `{"frame": 0}]}`:               "key 2: frame is 0",
		start + `{"frame": 99999999}]}`:        "frame is 99999999",
		start + `{"frame": 2.0}, {"frame": 2.5}]}`: "key 3: frame is 2.5",
		start + `{"lat": 91}]}`:                    "latitude is 91",
		start + `{"alt": "2m"}]}`:                  `"alt" cannot be a JSON string`,
		start + `{"alt": 0}]}`:                     "alt is 0",
		start + `{"height": 5}]}`:                  `"height"`,
	} {
		if _, err := Unmarshal([]byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.99q: got %v, want %q", file, err, want)
		}
	}
}

func TestARecordingUnderTheSeaCanBePlayed(t *testing.T) {
	ground := testworld.New(t, "earth").Terrain
	sea := icosphere.Spiral(20)[slices.IndexFunc(icosphere.Spiral(20), func(p icosphere.Point) bool {
		return ground.Height(p) < -100
	})]
	latitude, longitude := sea.LatLon()
	file, err := Marshal([]Key{Record(ground, 0, viewpoint.Above(ground, latitude, longitude, -30), false)})
	if err == nil {
		_, err = Unmarshal(file)
	}
	if err != nil {
		t.Error(err)
	}
}

func FuzzUnmarshal(f *testing.F) {
	f.Add([]byte(
		`{"version": 1, "keys": [{"lat": 1, "lon": 2, "alt": 3}, {"frame": 4, "lat": -1, "lon": -178, "alt": 1e7}]}`))
	f.Add([]byte(
		`{"version":1,"keys":[{"lat":90,"lon":0,"alt":9,"heading":5,"pitch":1,"fov":9,"sun_azimuth":0,"sun_elevation":90,"time":3},{"frame":3,"cut":true}]}`))
	ground := testworld.New(f, "sphere").Terrain
	f.Fuzz(func(t *testing.T, file []byte) {
		keys, err := Unmarshal(file)
		if err != nil {
			return
		}
		again, _ := Marshal(keys)
		if back, err := Unmarshal(again); err != nil || !slices.Equal(back, keys) {
			t.Fatalf("%s reads back as %+v: %v", again, back, err)
		}
		if keys[len(keys)-1].Frame > 1000 {
			return
		}
		for i, p := range Through(ground, keys) {
			if !(p.Height > 0 && math.Abs(p.Over.Unit().Len()+p.Sun.Len()-2) < 1e-9) ||
				math.IsNaN(p.Heading+p.Pitch+p.FOV+p.Time-p.Height) {
				t.Fatalf("frame %d is %+v", i, p)
			}
		}
	})
}

func TestAFlightOverAPoleTurnsOnlyAsItsKeysAsk(t *testing.T) {
	ground := testworld.New(t, "sphere").Terrain
	// Each leg has 60 frames, and is given with the degrees that its path and its keys turn the view by.
	for leg, asked := range map[string]float64{
		`"lat": 89, "lon": 0, "heading": 0}, {"lon": 179, "heading": 180`:            3,
		`"lat": -88, "lon": 10, "heading": 180}, {"lon": -170, "heading": 0`:         4,
		`"lat": 60, "lon": 0, "heading": 0}, {"lon": 180, "heading": 180`:            60,
		`"lat": 89, "lon": 90, "heading": 0}, {"lat": 90, "lon": 0, "heading": 270`:  1,
		`"lat": 90, "lon": 0, "heading": 90}, {"lat": 88, "lon": 90, "heading": 270`: 92,
	} {
		keys, err := Unmarshal([]byte(`{"version": 1, "keys": [{"alt": 500, "pitch": 0, ` + leg + `, "frame": 60}]}`))
		if err != nil {
			t.Fatal(err)
		}
		poses := Through(ground, keys)
		for i := 1; i < len(poses); i++ {
			before, after := poses[i-1].Rotation().Row(2), poses[i].Rotation().Row(2)
			if turn := math.Acos(min(before.Dot(after), 1)) * 180 / math.Pi; turn > 1.1*asked/60 {
				t.Fatalf("%s: frame %d turns by %.2f°", leg, i, turn)
			}
		}
	}
}

func TestWhatAFlightLacksIsNamed(t *testing.T) {
	for file, want := range map[string]string{
		`{"keys": [{"lat": 1, "lon": 2, "alt": 3}]}`: `no "version"`,
		`{"version": "1", "keys": []}`:               `no "version" that is a whole number`,
		`{"version": 1}`:                             `no list of "keys"`,
		`{"version": 1, "keys": {}}`:                 `no list of "keys"`,
	} {
		if _, err := Unmarshal([]byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: want %q, got %v", file, want, err)
		}
	}
}
