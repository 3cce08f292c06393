// Package datapath keeps the paths in world files right. In a file, a path counts from that file's folder and has
// forward slashes, so that the two can move together. In memory it counts from the working folder.
package datapath

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// realFolder returns a folder's absolute path with no links, so that ".." means the same to the system as to Join.
// The folder need not exist yet.
func realFolder(folder string) string {
	if resolved, err := filepath.EvalSymlinks(folder); err == nil && filepath.IsAbs(resolved) {
		return resolved
	} else if err == nil {
		working, _ := os.Getwd() // with none, paths stay relative
		working, _ = filepath.EvalSymlinks(working)
		return filepath.Join(working, resolved)
	}
	if parent := filepath.Dir(folder); parent != folder {
		return filepath.Join(realFolder(parent), filepath.Base(folder))
	}
	return folder
}

// move takes a path that counts from one folder, and returns one that counts from another.
func move(path, from, to string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(realFolder(from), path)
	}
	if relative, err := filepath.Rel(realFolder(to), path); err == nil { // Windows has none across drives
		return relative
	}
	return path
}

// Resolve returns the path in memory of one that a file in a folder has.
func Resolve(folder, path string) string {
	if path = filepath.FromSlash(path); filepath.IsAbs(path) {
		return path
	}
	return move(path, folder, ".")
}

// Line returns the key that names a path, for a world file in a folder.
func Line(folder, path string) string { return line(filepath.ToSlash(move(path, ".", folder))) }

func line(path string) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text) // JSON's strings are TOML's too
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(path) // any string can be encoded
	return "file = " + strings.TrimSpace(text.String())
}

// written matches what Line returns. No other line of a file that planet wrote starts so.
var written = regexp.MustCompile(`(?m)^file = ".*"$`)

func rewrite(file string, change func(path string) string) string {
	return written.ReplaceAllStringFunc(file, func(old string) string {
		var path string
		if json.Unmarshal([]byte(strings.TrimPrefix(old, "file = ")), &path) != nil {
			return old
		}
		return line(filepath.ToSlash(change(filepath.FromSlash(path))))
	})
}

// Move returns a world file that planet wrote for one folder, as it would be in another.
func Move(file, from, to string) string {
	return rewrite(file, func(path string) string { return move(path, from, to) })
}

// Strip returns such a file with only the names of its data, so that it is the same in any folder.
func Strip(file string) string { return rewrite(file, filepath.Base) }
