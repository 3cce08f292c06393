package world_test

import (
	"bytes"
	"testing"

	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/world"
)

// Like those of the presets, these values never change.
func TestFingerprintsOfDataAndLayers(t *testing.T) {
	for name, want := range map[string]string{
		"island": "424e28d75bd1f3a1", "globe": "a3be64ed104ba07c",
		"stack": "3acf4c4c8480eb68", "layers": "53fb1815daffc061",
	} {
		if got := testworld.With(t, name).Fingerprint(); got != want {
			t.Errorf("the fingerprint of %s is %s, not %s", name, got, want)
		}
	}
}

func TestAFileGivesItsDataAndLayersBack(t *testing.T) {
	for _, name := range testworld.Additions {
		w, folder := testworld.With(t, name), t.TempDir()
		var spec world.Spec
		file := w.FileIn(folder)
		if _, err := spec.ReadIn(folder, file); err != nil {
			t.Fatal(err)
		}
		again, err := world.Build(spec)
		if err != nil || !bytes.Equal(again.FileIn(folder), file) || spec.Terrain.Added != w.Spec.Terrain.Added {
			t.Errorf("%s came back as %+v: %v", name, spec.Terrain, err)
		}
	}
}
