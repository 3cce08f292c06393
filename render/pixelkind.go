package render

import "github.com/go-gl/gl/v4.1-core/gl"

// A pixelKind is a range of the depths that sort.frag writes.
type pixelKind struct {
	test  uint32
	depth float64
}

// The depths by which sort.frag tells the kinds apart.
const skyDepth, plantDepth, formationDepth, wetDepth, dryDepth = 0, 0.25, 0.375, 0.5, 1

var (
	skyPixels    = pixelKind{gl.EQUAL, skyDepth}
	notSky       = pixelKind{gl.LESS, skyDepth}
	plantPixels  = pixelKind{gl.EQUAL, plantDepth}
	wetPixels    = pixelKind{gl.EQUAL, wetDepth} // sea, and land that may be at its shore
	dryPixels    = pixelKind{gl.EQUAL, dryDepth}
	groundPixels = pixelKind{gl.LESS, formationDepth}

	formationPixels = pixelKind{gl.EQUAL, formationDepth}
)

// only keeps a pass to the pixels of the kind.
func (k pixelKind) only(draw func()) {
	gl.DepthRange(k.depth, k.depth)
	whereDepth(k.test, false, draw)
	gl.DepthRange(0, 1)
}

func whereDepth(test uint32, write bool, draw func()) {
	gl.Enable(gl.DEPTH_TEST)
	gl.DepthFunc(test)
	gl.DepthMask(write)
	draw()
	gl.DepthMask(true)
	gl.Disable(gl.DEPTH_TEST)
}
