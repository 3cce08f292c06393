package errorview

import (
	"embed"

	"github.com/planet/planet/internal/system/glsl"
)

//go:embed shaders
var shaderFiles embed.FS

var shaderLibrary = glsl.Library(shaderFiles)
