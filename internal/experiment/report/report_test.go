package report

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/planet/planet/internal/experiment"
	"github.com/planet/planet/internal/input/badinput"
)

// Whatever a benchmark's folder holds gives a report, or is refused as bad input.
func FuzzFolder(f *testing.F) {
	const (
		manifest = `{"version":1,"setups":[{"software":true}],"plan":{"methods":["a","b"],"criteria":["error"],"shadings":[""],"errors":[1],` +
			`"max_triangles":[0],"runs":2,"flights":[{"name":"f"}],"worlds":[{"name":"w","seed":"1"}]}}`
		metered = `{"metering":{"error_px":{"p99":1.5},"frames":[{"frame":1,"triangles":9,"coverage":1,"pop_px":0.1,"error_px":{"max":2}}]}}`
		timed   = `{"timing":{"frames":[{"frame":1,"update_ms":1,"frame_ms":2,"spans":[{"name":"u","cpu_ms":1}]}]}}`
		summary = `{"version":1,"rows":[{"series":"a","faults":["pops"],"error_px":{"p99":1},"frame_ms":{"mean":2,"ci95":[1,3],"runs":[1,3]}}]}`
	)
	f.Add(manifest, metered, timed, `{"timing":{"frames":[{"update_ms":2,"frame_ms":3}]}}`, summary, true)
	f.Add(manifest, metered, timed, `{"failure":"x"}`, summary, false)
	f.Add(manifest, metered, `{"timing":{"frames":[{},{}]}}`, timed, summary, true)
	folder := f.TempDir()
	if err := os.Mkdir(filepath.Join(folder, "runs"), 0o777); err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, manifest, metered, first, second, summary string, plot bool) {
		for name, content := range map[string]string{
			"manifest.json":        manifest,
			"summary.json":         summary,
			"runs/case0-run0.json": metered,
			"runs/case1-run0.json": metered,
			"runs/case0-run1.json": first,
			"runs/case0-run2.json": second,
			"runs/case1-run1.json": first,
			"runs/case1-run2.json": first,
		} {
			if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if err := present(folder, plot); err != nil && !badinput.Is(err) {
			t.Error(err)
		}
	})
}

// present does what "planet bench compare" and "planet bench merge" do with a folder.
func present(folder string, plot bool) error {
	store, err := experiment.Open(folder)
	if err != nil {
		return err
	}
	r := Report{Manifest: store.Manifest}
	if r.Summary, err = store.Summary(); err == nil {
		Compare(&r, &r)
	}
	if r.Summary, err = experiment.Summarise(store); err != nil {
		return err
	}
	_ = r.Text()
	var sections []section
	if plot {
		if sections, err = r.sections(); err != nil {
			return err
		}
	}
	return errors.Join(r.writeFrames(io.Discard), r.writeBenchstat(io.Discard), r.writeLaTeX(io.Discard),
		r.writePage(io.Discard, sections))
}
