package app

import (
	"encoding/csv"
	"fmt"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/planet/planet/bench"
	"github.com/planet/planet/internal/experiment"
	"github.com/planet/planet/internal/methods"
)

func (l lab) rows(folder string) []bench.Row {
	rows, err := bench.Read(folder)
	l.must(err)
	return rows
}

func TestAFinishedSweepTakesMoreWithoutRunningTheRest(t *testing.T) {
	l := newLab(t)
	l.methods = methods.All()
	l.expect(success, tinyBench+"-o out --lod roam --error 2,4")
	before := l.rows("out")
	const longer = "--lod patch:grid=4,roam --error 1,4,2 "
	l.expect(success, tinyBench+longer+"-o out", "already holds 6 of the 18 runs", "added later")
	l.must(os.Remove("out/runs/case5-run1.json"))
	l.expect(success, tinyBench+longer+"-o out", "already holds 17 of the 18 runs")
	l.expect(success, "bench merge -o out out")
	l.expect(success, "bench merge -o merged out")
	l.expect(success, tinyBench+longer+"-o fresh")
	for _, folder := range []string{"out", "merged"} {
		after := l.rows(folder)
		if after[5].Frame != before[0].Frame || after[4].Frame != before[1].Frame || after[0].Method != "patch:grid=4" {
			t.Errorf("the rows were %+v, and in %s are %+v", before, folder, after)
		}
		if grown, fresh := l.triangleCounts(folder), l.triangleCounts("fresh"); !slices.Equal(grown, fresh) {
			t.Errorf("%s drew %v, and a fresh sweep %v", folder, grown, fresh)
		}
	}
	l.expect(badInput, tinyBench+"-o out --lod roam --error 1,2,4,8", "methods", "longer lists")
	l.expect(badInput, tinyBench+"-o out --lod patch:grid=4,roam --error 1,2,4,8 --size 80x40", "width")
}

func TestAnotherProgramMayAddAMethodButNotATarget(t *testing.T) {
	l := newLab(t)
	l.methods = methods.All()
	l.expect(success, tinyBench+"-o out --lod roam --error 4")
	store, err := experiment.Open("out")
	l.must(err)
	l.write("out/manifest.json", strings.Replace(l.read("out/manifest.json"), store.Setups[0].Program, "other", 1))
	l.expect(badInput, tinyBench+"-o out --lod roam --error 2,4", "program")
	for range 2 {
		l.expect(success, tinyBench+"-o out --lod roam,patch --error 4", "unlike setups, which differ in program")
	}
}

func TestQualityAloneAtAnErrorWithPictures(t *testing.T) {
	const sweep = "bench -o out --size 128x72 --frames 8 --pop-frames 4 --lod roam,patch:grid=4 --at-error 1,2 " +
		"--metrics flip,psnr "
	l := newLab(t)
	l.methods = methods.All()
	if text := l.expect(success, sweep+"--runs 0", "× the triangles of roam", "FLIP"); strings.Contains(text, " ms") ||
		strings.Contains(text, "not reached") || strings.Contains(text, "SSIM") {
		t.Errorf("it prints what it did not measure: %s", text)
	}
	rows := l.rows("out")
	for i, r := range rows {
		if math.Abs(r.Error.P99/r.AtError-1) > 0.05 || !math.IsNaN(r.Frame.Mean) || !math.IsNaN(r.SSIM) {
			t.Errorf("%+v", r)
		}
		if fine := rows[i&^1]; i%2 == 1 && !(fine.PSNR > r.PSNR && fine.FLIP < r.FLIP && fine.FLIP > 0) {
			t.Errorf("at 1 px: %+v; at 2 px: %+v", fine, r)
		}
	}
	lines, err := csv.NewReader(strings.NewReader(l.read("out/frames.csv"))).ReadAll()
	if err != nil || len(lines) != 1+4*8 || lines[1][slices.Index(lines[0], "error_p99")] == "" {
		t.Errorf("frames.csv: %q, %v", lines, err)
	}
	table := l.read("out/table.tex")
	bold := func(triangles float64) bool {
		return strings.Contains(table, fmt.Sprintf(`2 px & \textbf{%v}`, triangles))
	}
	if a, b := rows[1].Triangles, rows[3].Triangles; !bold(min(a, b)) || bold(max(a, b)) ||
		!strings.Contains(table, `\label{tab:1-descent-equal}`) {
		t.Errorf("table.tex: %s", table)
	}
	l.expect(success, "bench merge -o merged out")
	names, _ := filepath.Glob("merged/pictures/*")
	wire := filepath.Join("merged", "pictures", "1-descent-patch_grid=4-2px-wire.png")
	if len(names) != 4*3+1 || !slices.Contains(names, wire) {
		t.Errorf("the pictures are %q", names)
	}
	for _, name := range names {
		if config, err := png.DecodeConfig(strings.NewReader(l.read(name))); err != nil || config.Width != 128 {
			t.Errorf("%s: %v, %v", name, config, err)
		}
	}
	l.expect(success, sweep+"--runs 1", "already holds 4 of the 8 runs", "frame ms")
	l.expect(success, "bench compare out merged", "for 2 px")
}

func TestASweepTakesWorldFilesBesidePresets(t *testing.T) {
	l := newLab(t)
	l.write("a.toml", "preset = \"tiny\"\nseed = 1")
	l.write("b.toml", "preset = \"tiny\"\nseed = 2")
	const sweep = "bench -o out --size 32x18 --frames 1 --pop-frames 0 --runs 0 --no-pictures --error 4 "
	l.expect(success, sweep+"--presets sphere --worlds a.toml,b.toml",
		"over sphere", "a.toml, seed 1", "b.toml, seed 2")
	l.expect(badInput, sweep+"--worlds a.toml --preset mars", "cannot go with")
	l.expect(badInput, sweep+"--worlds c.toml", "c.toml")
}

func TestParametersAreInTheHelpAndChecked(t *testing.T) {
	l := newLab(t)
	l.methods = methods.All()
	for _, command := range []string{"bench", "render"} {
		l.expect(success, command+" --help", "patch:grid=4|8|16|32")
	}
	l.expect(badInput, "bench -o out --lod roam,patch:grid=7", "--lod patch:grid=7", "one of 4, 8, 16, 32")
	l.expect(badInput, "render -o out.png --lod roam:grid=8", "roam has no parameters")
	l.expect(badInput, "bench -o out --at-error 2,2", "--at-error has 2 twice")
	l.expect(badInput, "bench -o out --metrics flop", `did you mean "flip"`)
}
