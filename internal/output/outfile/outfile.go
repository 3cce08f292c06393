// Package outfile writes files whole or not at all. A failure leaves an existing file untouched.
package outfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/planet/planet/internal/input/badinput"
)

// Check returns an error if path plainly cannot be written, so that a command can refuse before its work.
func Check(path string) error {
	if path == "" {
		return badinput.Errorf("the output file has no name")
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return badinput.Errorf("cannot write %s: it is a folder", path)
	} else if err == nil && !info.Mode().IsRegular() {
		return nil // opening a pipe would wait for its reader
	}
	if info, err := os.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
		return badinput.Errorf("cannot write %s: there is no folder %s", path, filepath.Dir(path))
	}
	d, err := begin(path)
	if err != nil {
		return badinput.Errorf("%w", explain(path, err))
	}
	d.discard()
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
	return writeAll(files, func(fill func()) { fill() }, func() {})
}

// WriteConcurrently is [WriteAll] with all drafts filled at the same time. They are still renamed in order.
func WriteConcurrently(files ...File) error {
	var group sync.WaitGroup
	return writeAll(files, group.Go, group.Wait)
}

func writeAll(files []File, start func(fill func()), wait func()) error {
	begun, failures := make([]draft, len(files)), make([]error, len(files))
	for i, f := range files {
		var err error
		if begun[i], err = begin(f.Path); err != nil {
			return explain(f.Path, err)
		}
		defer begun[i].discard()
	}
	for i, f := range files {
		start(func() { failures[i] = begun[i].fill(f.Fill) })
	}
	wait()
	for i, err := range failures {
		if err != nil {
			return explain(files[i].Path, err)
		}
	}
	drafts.Lock() // so that a signal cannot come between them
	defer drafts.Unlock()
	for _, d := range begun {
		if d.target == "" {
			continue
		}
		if err := d.rename(); err != nil {
			return explain(d.target, err)
		}
	}
	return nil
}

// explain names the user's file in place of its draft.
func explain(path string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	} else if cause, ok := errors.AsType[*os.LinkError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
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

// CheckFolder is [Check] for a folder of output, which need not be there yet.
func CheckFolder(path string) error {
	if path == "" {
		return badinput.Errorf("the output folder has no name")
	}
	nearest := path
	missing := func(path string) bool {
		_, err := os.Stat(path)
		return errors.Is(err, fs.ErrNotExist)
	}
	for missing(nearest) && nearest != filepath.Dir(nearest) {
		nearest = filepath.Dir(nearest)
	}
	d, err := begin(filepath.Join(nearest, rand.Text()))
	if err != nil {
		return badinput.Errorf("%w", explain("in "+path, err))
	}
	d.discard()
	return nil
}

// Folder makes a folder for output, with any above it, unless it is there.
func Folder(path string) error {
	if err := os.MkdirAll(path, 0o777); err != nil {
		return explain("in "+path, err)
	}
	return nil
}

// Same reports whether two paths lead to one file or folder.
func Same(a, b string) bool {
	first, err := os.Stat(a)
	if err != nil {
		return false
	}
	second, err := os.Stat(b)
	return err == nil && os.SameFile(first, second)
}
