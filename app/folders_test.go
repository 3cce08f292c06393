package app

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/testutil/faulty"
	"github.com/planet/planet/lod"
)

const (
	smallBench = "bench --preset tiny --flight orbit --error 8 --frames 2 --runs 1 --size 32x18 --no-pictures "
	smallFilm  = "render --preset tiny --flight orbit --frames 8 --size 32x18 --show mask "
	smallTiles = "export map --preset tiny --size 33x17 --tile 9 "
)

// files returns the content of every file under the lab's folder, by its path.
func (l lab) files() map[string]string {
	found := map[string]string{}
	l.must(filepath.WalkDir(".", func(path string, entry os.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			found[path] = l.read(path)
		}
		return err
	}))
	return found
}

// refuseHarmlessly checks that a command line is refused with a phrase, and changes no file.
func (l lab) refuseHarmlessly(line, phrase string) {
	l.Helper()
	before := l.files()
	if l.expect(badInput, line, phrase); !maps.Equal(before, l.files()) {
		l.Errorf("planet %s changed the files", line)
	}
}

func TestEveryStoredRunNamesItsPlan(t *testing.T) {
	l := newLab(t)
	l.expect(success, smallBench+"-o b")
	l.expect(success, smallBench+"-o other --seed 9")
	manifest := l.read("b/manifest.json")
	l.must(os.Remove("b/manifest.json"))
	l.refuseHarmlessly(smallBench+"-o b --seed 9", "no manifest.json")
	l.write("b/manifest.json", l.read("other/manifest.json"))
	l.refuseHarmlessly(smallBench+"-o b --seed 9", "a run of another experiment")
	l.refuseHarmlessly("bench merge -o joined b", "of another experiment")
	l.write("b/manifest.json", manifest)
	l.write("b/runs/case0-run1.json", l.read("other/runs/case0-run1.json"))
	l.refuseHarmlessly(smallBench+"-o b", "case0-run1.json is a run of another experiment")
}

func TestAFolderHoldsOneWorld(t *testing.T) {
	l := newLab(t)
	for _, job := range []string{smallFilm + "-o film", smallTiles + "-o m.png", smallBench + "-o b"} {
		l.expect(success, job+" --seed 1 --shard 1/2")
		l.refuseHarmlessly(job+" --seed 2 --shard 2/2", "another")
		l.refuseHarmlessly(job+" --seed 1 --shard 2/2 --set radius=3km", "another")
		l.expect(success, job+" --seed 1 --shard 2/2")
	}
	l.refuseHarmlessly(smallFilm+"-o film --seed 1 --flight skim --frames 1", "another")
}

func TestOfTwoPlansStartedAtOnceOneIsRefused(t *testing.T) {
	l := newLab(t)
	for _, job := range []string{smallFilm + "-o film", smallTiles + "-o m.tif", smallBench + "-o b --lod roam"} {
		var both sync.WaitGroup
		var statuses [2]int
		for i, flags := range []string{" --seed 1 --shard 1/2", " --seed 2 --shard 2/2"} {
			command := l.command(job + flags)
			both.Go(func() {
				_ = command.Run()
				statuses[i] = command.ProcessState.ExitCode()
			})
		}
		if both.Wait(); statuses[0]+statuses[1] != badInput {
			t.Errorf("%s ended with %v", job, statuses)
		}
	}
}

func TestWhatWasCutShortIsMadeAgain(t *testing.T) {
	for job, pattern := range map[string]string{
		smallFilm + "-o out": "out/*.png", smallTiles + "-o out/m.png": "out/*.png",
		smallTiles + "-o out/m.tif": "out/*.tif", smallTiles + "-o out/m.raw": "out/*.raw",
	} {
		l := newLab(t)
		l.must(os.Mkdir("out", 0o777))
		l.expect(success, job)
		whole := l.files()
		pieces, _ := filepath.Glob(pattern)
		for i, length := range []int{0, 20, len(whole[pieces[2]]) / 2, len(whole[pieces[3]]) - 1} {
			l.write(pieces[i], whole[pieces[i]][:length])
		}
		l.write("out/.planet-KILLED.part", "half")
		if l.expect(success, job, "4 "); !maps.Equal(whole, l.files()) {
			t.Errorf("%s left %v", job, slices.Sorted(maps.Keys(l.files())))
		}
	}
	l := newLab(t)
	l.expect(success, smallBench+"-o b")
	l.write("b/runs/case0-run1.json", l.read("b/runs/case0-run1.json")[:50])
	l.expect(success, smallBench+"-o b", "already holds 1 of the 2 runs")
}

func TestFilesThatTheUserDidNotNameAreNotReplaced(t *testing.T) {
	l := newLab(t)
	l.expect(success, smallBench+"-o b")
	for theirs, line := range map[string]string{
		"paper/table.tex":       smallBench + "-o paper",
		"site/report.html":      smallBench + "-o site",
		"joined/summary.json":   "bench merge -o joined b",
		"package/manifest.json": "bench merge -o package b",
		"photos/000001.png":     smallFilm + "-o photos",
		"a.png.json":            "export map --size 8x4 -o a.png",
		"b_2.png":               "export map --size 8x4 --layer material -o b.png",
		"c_nx.tif":              "export map --size 4x4 --projection cube -o c.tif",
		"d_x1_y0.raw":           smallTiles + "-o d.raw",
	} {
		l.must(os.MkdirAll(filepath.Dir(theirs), 0o777))
		l.write(theirs, "the user's")
		l.refuseHarmlessly(line, strings.TrimSuffix(filepath.Base(theirs), "_x1_y0.raw"))
	}
	l.write("paper/main.tex", "the user's")
	l.expect(success, smallBench+"-o paper --overwrite")
	l.expect(success, "bench merge -o joined b --overwrite")
	for _, layer := range []string{"material", "height", "material"} {
		l.expect(success, "export map --preset tiny --size 4x4 --projection cube -o again.png --layer "+layer)
	}
	if l.read("paper/main.tex") != "the user's" || !strings.Contains(l.read("paper/table.tex"), "tabular") {
		t.Error("--overwrite took too much or too little")
	}
}

func TestAnOutputNeverReplacesAnInputOfAnotherKind(t *testing.T) {
	l := newLab(t)
	l.expect(success, "render --preset tiny --size 8x8 --show mask -o s.png")
	l.expect(success, "export map --preset tiny --size 8x4 -o m.png")
	l.expect(success, "world --preset tiny -o w.obj")
	l.must(os.Symlink("s.png", "link.png"))
	l.write("summary.json", `{"version": 1, "keys": [{"lat": 1, "lon": 2, "alt": 3}]}`)
	for _, line := range []string{
		"export map --world s.png -o s.png", "world --world s.png -o s.png", "export sheet --world s.png -o ./s.png",
		"export map --world s.png -o link.png", "render --world m.png -o m.png", "export mesh --world w.obj -o w.obj",
		"bench --flight summary.json -o . --overwrite",
	} {
		l.refuseHarmlessly(line, "would destroy the input")
	}
	l.expect(success, "world --world w.obj -o w.obj --seed 2")
	l.expect(success, "render --world s.png -o s.png --size 9x9 --show mask")
	l.expect(success, "export map --world m.png -o m.png --size 16x8")
}

func TestABenchmarkIsReportedWhateverGoesWrong(t *testing.T) {
	panics := faulty.Hooked{OnUpdate: func(lod.View, func() (lod.Stats, error)) (lod.Stats, error) { panic("no luck") }}
	l := newLab(t, panics.Named("panics"), gpu.Registration{
		Name: "unopened", NewMethod: func(*gpu.Scene, gpu.Options) (gpu.Method, error) { panic("not even this") },
	})
	l.expect(failure, smallBench+"-o b", "panics: failed (panic at", "unopened: failed (panic at", "the report is")
	l.expect(failure, "doctor --preset tiny", "the self-test failed for panics, unopened")
	// The library that writes PDF keeps its fonts once it has them, so this takes a process of its own.
	said, err := l.command(smallBench+"-o c --lod roam", "TMPDIR=missing").CombinedOutput()
	if err == nil || !strings.Contains(string(said), "the report is written") ||
		strings.Contains(string(said), "goroutine") {
		t.Errorf("%v: %s", err, said)
	}
	if !strings.Contains(l.read("c/report.html"), "svg") || l.read("c/plots/1-orbit-frame.svg") == "" {
		t.Error("the report has no plots")
	}
}
