// Package outfile writes files whole or not at all. A failure leaves an existing file untouched.
package outfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/planet/planet/internal/fault"
)

// drafts are the temporary files being written.
var drafts = struct {
	sync.Mutex
	paths map[string]bool
}{paths: map[string]bool{}}

// Check returns an error if path plainly cannot be written, so that a command can refuse before its work.
func Check(path string) error {
	if path == "" {
		return fault.Input("the output file has no name")
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return fault.Input("cannot write %s: it is a folder", path)
	}
	if info, err := os.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
		return fault.Input("cannot write %s: there is no folder %s", path, filepath.Dir(path))
	}
	return nil
}

// Write has fill write a draft beside path, and then renames it. A link is followed, and a device or pipe is
// written to directly.
func Write(path string, fill func(io.Writer) error) error { return WriteAll(File{path, fill}) }

// A File is a path and what fills it.
type File struct {
	Path string
	Fill func(io.Writer) error
}

// WriteAll is [Write] for files that belong together: none is renamed until every draft is complete.
func WriteAll(files ...File) error {
	if len(files) == 0 {
		return nil
	}
	err := write(files[0].Path, files[0].Fill, func() error { return WriteAll(files[1:]...) })
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write %s: %w", files[0].Path, cause.Err)
	}
	return err
}

// WriteBytes is [Write] for content that is at hand.
func WriteBytes(path string, content []byte) error {
	return Write(path, Bytes(content))
}

// Bytes returns what fills a file with content that is at hand.
func Bytes(content []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	}
}

func write(path string, fill func(io.Writer) error, beforeRename func() error) error {
	mode := fs.FileMode(0o666)
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		device, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		if err := errors.Join(buffered(device, fill), device.Close()); err != nil {
			return err
		}
		return beforeRename()
	} else if err == nil {
		mode = info.Mode().Perm()
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}

	name := filepath.Join(filepath.Dir(path), ".planet-"+rand.Text()+".part")
	drafts.Lock()
	draft, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	drafts.paths[name] = true
	drafts.Unlock()
	defer func() {
		drafts.Lock()
		defer drafts.Unlock()
		delete(drafts.paths, name)
		_ = os.Remove(name) // it is gone already, unless something failed
	}()
	if err != nil {
		return err
	}
	if err := errors.Join(buffered(draft, fill), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := beforeRename(); err != nil {
		return err
	}
	return os.Rename(name, path)
}

func buffered(w io.Writer, fill func(io.Writer) error) error {
	buffer := bufio.NewWriterSize(w, 1<<16)
	if err := fill(buffer); err != nil {
		return err
	}
	return buffer.Flush()
}

// Abandon removes every draft and blocks all further writing. It is for a program about to exit on a signal.
func Abandon() {
	drafts.Lock()
	for path := range drafts.paths {
		_ = os.Remove(path) // nothing more can be done about one that stays
	}
}

// Folder makes a folder for output, with any above it, unless it is there.
func Folder(path string) error {
	if path == "" {
		return fault.Input("the output folder has no name")
	}
	if err := os.MkdirAll(path, 0o777); err != nil {
		return fault.Input("cannot make the folder %s: %w", path, errors.Unwrap(err))
	}
	return nil
}
