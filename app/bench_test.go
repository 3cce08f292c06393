package app

import (
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"errors"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/perf/benchfmt"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/testutil/faulty"
)

const tinyBench = "bench --preset classic --size 64x36 --frames 4 --runs 2 --show mask --no-pictures " +
	"--flight descent --pop-frames 0 "

func TestBenchWritesFilesThatKeepASeedAsText(t *testing.T) {
	const seed = `=<b>&_%,\{`
	l := newLab(t, faulty.Empty())
	l.expect(success, tinyBench+"-o out --lod roam,roam,empty --error 1,4 --pop-frames 8 --seed "+seed,
		"Verdict at an equal measured error", "roam#2", "empty: draws nothing, so it is not ranked", "not reached")

	var summary struct {
		Version int
		Rows    []map[string]json.RawMessage
	}
	l.must(json.Unmarshal([]byte(l.read("out/summary.json")), &summary))
	for _, key := range strings.Fields(
		"method flight error_target triangles crack_pixels update_ms frame_ms error_px pop_px") {
		if value := string(summary.Rows[0][key]); value == "" || strings.Contains(value, "null") {
			t.Errorf("%s is %q", key, value)
		}
	}
	if summary.Version != 1 || len(summary.Rows) != 6 ||
		strings.Count(string(summary.Rows[5]["error_px"]), "null") != 3 {
		t.Errorf("summary.json: %s", l.read("out/summary.json"))
	}

	frames, err := csv.NewReader(strings.NewReader(l.read("out/frames.csv"))).ReadAll()
	if err != nil || len(frames) != 1+6*2*4 || frames[1][1] != "'"+seed {
		t.Errorf("frames.csv has %d lines (%v): %q", len(frames), err, frames[:2])
	}
	page := l.read("out/report.html")
	if strings.Contains(page, "<b>") || !strings.Contains(page, "=&lt;b&gt;&amp;_%") || strings.Contains(page, "http") {
		t.Error("the page has the seed as markup, or an address")
	}
	table := l.read("out/table.tex")
	if !strings.Contains(table, `=\textless{}b\textgreater{}\&\_\%,\textbackslash{}\{`) ||
		!strings.Contains(table, `roam\#2`) {
		t.Errorf("table.tex: %s", table)
	}
	results := 0
	for reader := benchfmt.NewReader(strings.NewReader(l.read("out/benchstat.txt")), ""); reader.Scan(); results++ {
		if result, ok := reader.Result().(*benchfmt.Result); !ok || len(result.Values) != 3 {
			t.Errorf("benchstat.txt: %v", reader.Result())
		}
	}
	if results != 4*2 {
		t.Errorf("benchstat.txt has %d results", results)
	}
	const plots = "frame update triangles pop memory along memory-along triangles-along pop-along"
	for _, name := range strings.Fields(plots) {
		path := "out/plots/1-descent-" + name
		l.must(xml.Unmarshal([]byte(l.read(path+".svg")), new(struct{})))
		if !strings.HasPrefix(l.read(path+".pdf"), "%PDF") {
			t.Errorf("%s.pdf is not a PDF file", path)
		}
	}
}

// triangleCounts returns a column of frames.csv that does not depend on the clock.
func (l lab) triangleCounts(folder string) (counts []string) {
	lines, err := csv.NewReader(strings.NewReader(l.read(folder + "/frames.csv"))).ReadAll()
	l.must(err)
	for _, line := range lines {
		counts = append(counts, line[slices.Index(lines[0], "triangles")])
	}
	return counts
}

func TestBenchResumesShardsAndRepeats(t *testing.T) {
	const sweep = tinyBench + `--error 4 --seeds 1,a\,b `
	l := newLab(t)
	l.expect(success, sweep+"-o whole", "seed a,b")

	kept := l.read("whole/runs/case0-run1.json")
	l.must(os.Remove("whole/runs/case1-run2.json"))
	l.expect(success, sweep+"-o whole", "already holds 5 of the 6 runs")
	l.expect(badInput, sweep+"-o whole --runs 3", "runs (2 against 3)", "--overwrite")
	if l.read("whole/runs/case0-run1.json") != kept {
		t.Error("a finished run was changed")
	}

	l.expect(success, sweep+"-o one --shard 1/2")
	l.expect(badInput, "bench merge -o joined one", "3 of the 6 runs are missing")
	l.expect(success, "bench --manifest whole/manifest.json -o two --shard 2/2")
	l.expect(success, "bench merge -o joined one two", "seed 1")
	if whole, joined := l.triangleCounts("whole"), l.triangleCounts("joined"); !slices.Equal(whole, joined) {
		t.Errorf("one process drew %v, and the shards %v", whole, joined)
	}

	l.expect(success, "bench compare whole whole", "no difference")
	l.expect(success, sweep+"-o whole --runs 1 --overwrite")
	l.expect(success, "bench compare whole joined", "warning: the manifests differ in runs", "too few runs")
	l.expect(badInput, "bench merge -o joined whole two", "not shards of one experiment")
}

func TestBenchRefusesBadInputBeforeWriting(t *testing.T) {
	l := newLab(t)
	l.must(os.WriteFile("junk", []byte("{}"), 0o666))
	for flags, want := range map[string]string{
		"--lod raom":               `did you mean "roam"`,
		"--flight decent":          `did you mean "descent"`,
		"--flight junk":            "a flight is written",
		"--error 1,NaN":            `"NaN" is not a number from 0.1 to 1000`,
		"--error 2,2":              "twice",
		"--max-triangles 5":        "from 60",
		"--show error":             "must be one of shaded",
		"--shard 0/2":              "from 1 to N",
		"--seeds 1,01":             "twice",
		"--seeds 1 --seed 2":       "cannot go with",
		"--presets pluto":          "pluto",
		"--manifest junk":          `no "version"`,
		"--manifest junk --runs 2": "whole experiment",
		"--criterion area":         "error or edge",
		"--shading flat":           "one of analytic",
	} {
		l.expect(badInput, "bench -o out "+flags, want)
	}
	if _, err := os.Stat("out"); err == nil {
		t.Error("the folder was made")
	}
	l.expect(badInput, tinyBench+"-o junk", "cannot write in junk")
	l.expect(badInput, "bench compare nowhere junk", "nowhere")
	l.expect(success, "bench --help", "--flight", "bench compare")
}

func TestAMethodThatTheDriverLacksIsLeftOutUnlessNamed(t *testing.T) {
	l := newLab(t, gpu.Registration{Name: "future", NewMethod: func(*gpu.Scene, gpu.Options) (gpu.Method, error) {
		return nil, errors.ErrUnsupported
	}})
	l.expect(success, tinyBench+"--error 4 -o out", "leaving out future")
	l.expect(failure, tinyBench+"--lod future -o other", "--lod future")
	l.expect(success, "doctor --preset classic", "works", "not available")
	l.methods = append(l.methods, faulty.Invisible())
	l.expect(failure, "doctor --preset classic", "the self-test failed for invisible")
}

func TestBenchNoiseGivesEachKernelASpeed(t *testing.T) {
	var result struct {
		Kernels []struct {
			Name string
			Time float64 `json:"ns_per_octave"`
		}
	}
	l := newLab(t)
	l.must(json.Unmarshal([]byte(l.expect(success, "bench noise --json")), &result))
	if k := result.Kernels; k[0].Name != "scalar" || k[len(k)-1].Time <= 0 {
		t.Errorf("%+v", k)
	}
}

func TestRenderFilmsAFlightFileAndItsErrors(t *testing.T) {
	l := newLab(t)
	l.must(os.WriteFile("hop.json", []byte(`{"version": 1, "keys": [{"lat": 1, "lon": 2, "alt": "3km"}]}`), 0o666))
	l.expect(badInput, "render --flight hop.json -o film", "key 1", "alt")
	l.must(os.WriteFile("hop.json", []byte(
		`{"version": 1, "keys": [{"lat": 1, "lon": 2, "alt": 3000}, {"frame": 2, "alt": 1e7}]}`), 0o666))
	l.expect(success, "render --preset sphere --size 64x36 --show error --flight hop.json -o film")
	frames, _ := filepath.Glob("film/*")
	if len(frames) != 3 || frames[2] != filepath.Join("film", "000002.png") {
		t.Fatalf("the frames are %v", frames)
	}
	l.expect(success, "render --world film/000000.png --size 64x36 --show error -o still.png", "99th percentile")
	picture, err := png.Decode(strings.NewReader(l.read("still.png")))
	l.must(err)
	if _, _, sky, _ := picture.At(32, 0).RGBA(); sky != 0 {
		t.Errorf("the sky is %v", picture.At(32, 0))
	}
	if _, _, ground, _ := picture.At(32, 35).RGBA(); ground == 0 {
		t.Errorf("the ground is %v", picture.At(32, 35))
	}
}
