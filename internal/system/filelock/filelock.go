// Package filelock has advisory locks on open files. A lock ends when its file is closed or its process dies.
// Taking a lock replaces the one that the file has, but not atomically.
package filelock

import "os"

// Shared waits for a lock that others may share. It fails on a file system that has no locks.
func Shared(file *os.File) error {
	_, err := lock(file, false, true)
	return err
}

// Exclusive waits for a lock that nobody shares.
func Exclusive(file *os.File) error {
	_, err := lock(file, true, true)
	return err
}

// TryExclusive is like [Exclusive], but reports false instead of waiting.
func TryExclusive(file *os.File) (bool, error) { return lock(file, true, false) }

// Linked reports whether an open file still has its name. Whoever held its lock before may have removed it.
func Linked(file *os.File) bool {
	opened, err := file.Stat()
	if err != nil {
		return false
	}
	named, err := os.Stat(file.Name())
	return err == nil && os.SameFile(opened, named)
}

// RemoveIfUnused closes a file, and removes it unless another holds a lock on it, or may.
func RemoveIfUnused(file *os.File) {
	alone, _ := TryExclusive(file)
	stays := alone && Linked(file) && os.Remove(file.Name()) != nil
	if _ = file.Close(); stays {
		_ = os.Remove(file.Name()) // Windows removes no file that is open
	}
}
