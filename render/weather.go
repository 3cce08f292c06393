package render

import (
	"fmt"
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/render/internal/texture3d"
)

const (
	weatherSide = 512 // texels along a face of the weather map
	weatherTile = 128 // texels along a part of a face that is drawn with only the storms that reach it
)

// addSeason draws the weather's second pattern, which a picture at time 0 has no need of.
func (r *Renderer) addSeason(c *clouds) {
	gl.ColorMask(false, true, false, true)
	r.drawWeather(c, 2, nil)
	gl.ColorMask(true, true, true, true)
	c.seasonal = true
}

// cubeFaces have the directions of s, t and the centre of each face of a cube map, as OpenGL lays them out.
var cubeFaces = [6]mgl64.Mat3{
	{0, 0, -1, 0, -1, 0, 1, 0, 0}, {0, 0, 1, 0, -1, 0, -1, 0, 0},
	{1, 0, 0, 0, 0, 1, 0, 1, 0}, {1, 0, 0, 0, 0, -1, 0, -1, 0},
	{1, 0, 0, 0, -1, 0, 0, 0, 1}, {-1, 0, 0, 0, -1, 0, 0, 0, -1},
}

// drawWeather fills the weather map with pattern 1 or 2.
func (r *Renderer) drawWeather(c *clouds, pattern uint64, clearings []mgl64.Vec3) {
	p := r.programs.use("clouds/weather.frag", plain)
	if p == nil {
		return
	}
	grain, faces := gpu.NewVolume(gpu.RGBA8, texture3d.Side), gpu.NewFramebuffer(c.weather)
	defer grain.Release()
	defer faces.Release()
	gpu.WriteTexels(grain, texture3d.Textures().Grain)
	p.SetTexture("grain", grain)
	p.SetTexture("billows", c.billows)
	p.SetTexture("climate", c.climate)
	p.SetVec3("seed", r.random(1000*pattern+1))
	p.SetInt("clearingCount", len(clearings))
	for i, place := range clearings {
		p.SetVec3(fmt.Sprintf("clearings[%d]", i), place)
	}
	lows, hurricanes := r.lows(pattern), r.hurricanes(pattern, c.sites, clearings)
	for face, axes := range cubeFaces {
		faces.BindLayer(face)
		fromTexels := axes.Mul3(mgl64.Translate2D(-1, -1)).Mul3(mgl64.Scale2D(2.0/weatherSide, 2.0/weatherSide))
		for i := range 3 {
			p.SetVec3(fmt.Sprintf("fromTexels[%d]", i), fromTexels.Col(i))
		}
		for y := 0; y < weatherSide; y += weatherTile {
			for x := 0; x < weatherSide; x += weatherTile {
				centre := fromTexels.Mul3x1(mgl64.Vec3{float64(x + weatherTile/2), float64(y + weatherTile/2), 1})
				setStorms(p, "low", lows, lowReach, centre.Normalize())
				setStorms(p, "hurricane", hurricanes, hurricaneReach, centre.Normalize())
				gl.Viewport(int32(x), int32(y), weatherTile, weatherTile)
				r.scene.Fill()
			}
		}
	}
}

// setStorms gives weather.frag those storms that reach the tile with a centre.
func setStorms(p *gpu.Program, kind string, storms []storm, reach float64, centre mgl64.Vec3) {
	const corner = math.Sqrt2 * weatherTile / weatherSide // radii from the centre, at most
	count := 0
	for _, s := range storms {
		if s.centre.Sub(centre).Len() > reach*s.size+corner {
			continue
		}
		hemisphere := math.Copysign(1, s.centre[2])
		east := mgl64.Vec3{-s.centre[1], s.centre[0], 0}.Normalize()
		name := fmt.Sprintf("%ss[%d].", kind, count)
		p.SetVec3(name+"centre", s.centre)
		p.SetVec3(name+"east", mgl64.QuatRotate(s.bearing, s.centre).Rotate(east))
		p.SetFloat(name+"size", s.size)
		p.SetFloat(name+"winding", s.winding)
		p.SetFloat(name+"hemisphere", hemisphere)
		count++
	}
	p.SetInt(kind+"Count", count)
}
