package outfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"github.com/planet/planet/internal/system/filelock"
)

const draftPrefix, draftSuffix = ".planet-", ".part"

// drafts are the temporary files being written.
var drafts = struct {
	sync.Mutex
	files map[*os.File]bool
}{files: map[*os.File]bool{}}

// A draft is an open file that will replace its target. With no target, it is a device or a pipe itself.
type draft struct {
	*os.File
	target string
}

func begin(path string) (draft, error) {
	mode := fs.FileMode(0o666)
	if info, err := os.Stat(path); err == nil {
		// A rename would pass over the file's own protection.
		old, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil || !info.Mode().IsRegular() {
			return draft{File: old}, err
		}
		mode, _ = info.Mode().Perm(), old.Close()
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return draft{}, err
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return draft{}, err
	}
	drafts.Lock()
	defer drafts.Unlock()
	for {
		name := filepath.Join(filepath.Dir(path), draftPrefix+rand.Text()+draftSuffix)
		file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
		if err != nil {
			return draft{}, err
		}
		// The lock keeps RemoveLeftovers away, unless that came first.
		if filelock.Exclusive(file) != nil || filelock.Linked(file) {
			drafts.files[file] = true
			return draft{file, path}, nil
		}
		_ = file.Close()
	}
}

func (d draft) fill(fill func(io.Writer) error) error {
	buffer := bufio.NewWriterSize(d.File, 1<<16)
	if err := fill(buffer); err != nil {
		return err
	}
	err := buffer.Flush()
	if err == nil && d.target != "" {
		err = d.Sync()
	}
	return err
}

func (d draft) rename() error {
	if runtime.GOOS == "windows" { // which renames no file that is open
		_ = d.Close()
	}
	return os.Rename(d.Name(), d.target)
}

// discard closes the draft, and removes it unless it has been renamed.
func (d draft) discard() {
	drafts.Lock()
	defer drafts.Unlock()
	if _ = d.Close(); drafts.files[d.File] {
		_ = os.Remove(d.Name()) // nothing more can be done about one that stays
		delete(drafts.files, d.File)
	}
}

// Abandon removes every draft and blocks all further writing. It is for a program about to exit on a signal.
func Abandon() {
	drafts.Lock()
	for file := range drafts.files {
		_, _ = file.Close(), os.Remove(file.Name()) // Windows removes no file that is open
	}
}

// RemoveLeftovers removes the drafts in a folder whose processes died. It leaves any that it cannot be sure of.
func RemoveLeftovers(folder string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasPrefix(name, draftPrefix) || !strings.HasSuffix(name, draftSuffix) || !entry.Type().IsRegular() {
			continue
		}
		if file, err := os.OpenFile(filepath.Join(folder, name), os.O_WRONLY, 0); err == nil {
			filelock.RemoveIfUnused(file)
		}
	}
}
