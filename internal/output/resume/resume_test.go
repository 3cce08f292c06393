package resume

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/planet/planet/internal/output/outfile"
)

func job(folder, plan string) Job {
	return Job{
		Folder: folder, Name: "film", Plan: []byte(plan), Pieces: Count(6), Shard: Shard{2, 2},
		Adopt: func(bool) error { return nil }, Whole: func(piece int) bool { return piece < 2 },
	}
}

func TestOnePlanRunsAtATimeInAnyNumberOfShards(t *testing.T) {
	folder := t.TempDir()
	for range 200 {
		var all sync.WaitGroup
		var works [6]*Work
		for i := range works {
			all.Go(func() { works[i], _ = job(folder, string(rune('a'+i%2))).Begin() })
		}
		all.Wait()
		var admitted [2]int
		for i, w := range works {
			if w != nil {
				admitted[i%2]++
				w.End()
			}
		}
		if admitted != [2]int{3, 0} && admitted != [2]int{0, 3} {
			t.Fatalf("of three shards of each plan, %v were admitted", admitted)
		}
	}
	if left, _ := os.ReadDir(folder); len(left) > 0 {
		t.Errorf("the folder still holds %v", left)
	}
}

func TestOnlyTheDraftsOfDeadProcessesAreRemoved(t *testing.T) {
	folder := t.TempDir()
	dead, users := filepath.Join(folder, ".planet-DEAD.part"), filepath.Join(folder, "download.part")
	for _, path := range []string{dead, users} {
		if err := os.WriteFile(path, nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	err := outfile.Write(filepath.Join(folder, "live"), func(io.Writer) error {
		w, err := job(folder, "a").Begin()
		if err == nil {
			if w.End(); w.Kept != 1 || !slices.Equal(w.Remaining, []int{3, 5}) {
				t.Errorf("the work is %+v", w)
			}
		}
		return err
	})
	if left, _ := os.ReadDir(folder); err != nil || len(left) != 2 || left[0].Name() != "download.part" {
		t.Errorf("the folder holds %v: %v", left, err)
	}
}
