// Package glsl lets a package keep its own shaders, in a folder named shaders.
package glsl

import (
	"embed"
	"io/fs"

	"github.com/planet/planet/shaders"
)

// Library returns the library that finds the files of an embedded folder "shaders", and then the shared ones.
func Library(files embed.FS) shaders.Library {
	folder, _ := fs.Sub(files, "shaders") // only a malformed name fails
	return shaders.Library{Extra: folder}
}
