package render

import (
	"fmt"

	"github.com/planet/planet/gpu"
)

// effort is what a quality spends on each part of a frame.
type effort struct {
	shading       Shading
	cacheSide     float64 // over the picture's height
	shadowSteps   int
	skySide       int // of the table of the sky
	skySteps      int
	aerialScale   int // pixels each way that share their air and clouds
	airSteps      int
	cloudLegs     int
	cloudSteps    int // in a leg, at most
	detailLevels  int
	parallaxSteps int
	mirrorSteps   int
	sitePixels    float64 // between the farthest trees that stand
	meshPixels    float64 // the size from which a plant is a mesh
	shadowSide    float64 // of the shadows of plants, over the picture's height
	cubePixels    float64 // the most across a cell of a formation's mesh, beyond its finest level
	finestCubes   int     // that level
	lowQuality    bool    // shaders take short cuts, and there is no antialiasing
}

var efforts = map[Quality]effort{
	Low:    {Cached, 0.42, 6, 48, 16, 5, 6, 4, 7, 2, 1, 1, 9.7, 440, 0.65, 10, 1, true},
	Medium: {Cached, 0.62, 14, 96, 24, 3, 8, 6, 9, 3, 5, 14, 3.4, 220, 1.4, 7, 0, false},
	High:   {Analytic, 0.55, 24, 128, 32, 2, 12, 9, 12, 4, 10, 26, 2.2, 120, 2, 5, 0, false},
}

// plantScale returns the pixels each way that share a texel of plants. The counterpart is in grid.glsl.
func (e effort) plantScale() int { return 1 + int(gpu.Bool(e.lowQuality)) }

// defines returns the effort as the shaders know it.
func (e effort) defines() []string {
	return []string{
		fmt.Sprint("SHADOW_STEPS ", e.shadowSteps), fmt.Sprint("SKY_STEPS ", e.skySteps),
		fmt.Sprint("LOW_QUALITY ", gpu.Bool(e.lowQuality)), fmt.Sprint("AIR_STEPS ", e.airSteps),
		fmt.Sprint("CLOUD_LEGS ", e.cloudLegs), fmt.Sprint("CLOUD_STEPS ", e.cloudSteps),
		fmt.Sprint("DETAIL_LEVELS ", e.detailLevels), fmt.Sprint("PARALLAX_STEPS ", e.parallaxSteps),
		fmt.Sprint("MIRROR_STEPS ", e.mirrorSteps),
	}
}
