// Package resume has the one rule for jobs that write many files, and so may be interrupted or split into shards:
// benchmarks, films, tiled maps and tiles.
//
//   - Only one plan runs in a place at a time. Its shards may run there together.
//   - Files that are in the way must show that they are this plan's, or the job is refused.
//   - A piece counts as finished only if its file is whole. Any other is made again.
//   - Drafts that a killed process left are removed.
package resume

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/output/outfile"
	"github.com/planet/planet/internal/system/filelock"
)

// A Job is some pieces to write into a folder.
type Job struct {
	Folder string
	Name   string // for messages, such as "film"; jobs of different names can share a folder
	Plan   []byte // the same for two jobs only if their pieces are
	Pieces []int  // their numbers, by which they are dealt out to shards
	Shard  Shard

	// Adopt returns an error if the folder holds files of another plan, or the user's own, where the job would write.
	// Otherwise it may write what says whose the folder is. If alone is false, other shards are at work there.
	Adopt func(alone bool) error
	// Whole reports whether a piece is there, and complete. It is only asked after Adopt.
	Whole func(piece int) bool
}

// Count returns the numbers of n pieces, from 0.
func Count(n int) []int {
	pieces := make([]int, n)
	for i := range pieces {
		pieces[i] = i
	}
	return pieces
}

// Work is a job that has begun.
type Work struct {
	Remaining []int // the shard's pieces that are still to write
	Kept      int   // the number of its others
	lock      *os.File
}

// locks are those of all work under way.
var locks sync.Map

// Begin makes the folder if need be, and claims it until [Work.End].
func (j Job) Begin() (*Work, error) {
	if err := outfile.Folder(j.Folder); err != nil {
		return nil, err
	}
	w := &Work{}
	alone, err := w.claim(j)
	if err == nil {
		err = j.Adopt(alone)
	}
	if err != nil {
		w.End()
		return nil, err
	}
	outfile.RemoveLeftovers(j.Folder)
	for _, piece := range j.Pieces {
		switch {
		case !j.Shard.has(piece):
		case j.Whole(piece):
			w.Kept++
		default:
			w.Remaining = append(w.Remaining, piece)
		}
	}
	return w, nil
}

// claim takes a shared lock on a file that holds the hash of the plan. Whoever finds no lock on it writes its own.
func (w *Work) claim(j Job) (alone bool, err error) {
	name, plan := sha256.Sum256([]byte(j.Name)), sha256.Sum256(j.Plan)
	path := filepath.Join(j.Folder, fmt.Sprintf(".planet-%.4x.lock", name[:]))
	for {
		if w.lock, err = os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666); err != nil {
			return false, err
		}
		locks.Store(w.lock, true)
		if alone, err = filelock.TryExclusive(w.lock); err != nil {
			_ = os.Remove(path) // the file system has no locks, so only Adopt guards the folder
			return true, nil    //nolint:nilerr // see above
		}
		if alone {
			_, err = w.lock.WriteAt(plan[:], 0)
		}
		if err == nil {
			err = filelock.Shared(w.lock)
		}
		if err != nil {
			return false, err
		}
		if filelock.Linked(w.lock) {
			break
		}
		w.End()
	}
	running, err := io.ReadAll(io.NewSectionReader(w.lock, 0, int64(len(plan))))
	if err == nil && !bytes.Equal(running, plan[:]) {
		err = badinput.Errorf("another %s is being written in %s right now; wait for it, or write elsewhere",
			j.Name, j.Folder)
	}
	return alone, err
}

// End gives up the claim.
func (w *Work) End() {
	if _, held := locks.LoadAndDelete(w.lock); held {
		filelock.RemoveIfUnused(w.lock)
	}
}

// Abandon ends all work. It is for a program about to exit on a signal.
func Abandon() {
	for lock := range locks.Range {
		(&Work{lock: lock.(*os.File)}).End()
	}
}

// Inspect reports whether a path is a plain file whose content passes a test.
func Inspect(path string, test func(content io.Reader) bool) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() { // opening a pipe would wait
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	return test(file)
}

// Holds reports whether a path is a plain file with just this content.
func Holds(path string, content []byte) bool {
	return Inspect(path, func(file io.Reader) bool {
		found, err := io.ReadAll(io.LimitReader(file, int64(len(content))+1))
		return err == nil && bytes.Equal(found, content)
	})
}

// Label is [Job.Adopt] for a job whose files cannot say whose they are, and so has one that says it for all. It writes
// that label, and reports true, unless another label is there, or any of the job's paths without one.
func Label(path string, label []byte, paths []string) (adopted bool, err error) {
	exists := func(path string) bool {
		_, err := os.Lstat(path)
		return err == nil
	}
	// Other shards write the label before their pieces, so it is read after them.
	if slices.ContainsFunc(paths, exists) || exists(path) {
		return Holds(path, label), nil
	}
	return true, outfile.WriteBytes(path, label)
}
