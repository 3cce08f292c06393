package render

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/world"
)

// Earth's air at sea level, per metre at 680, 550 and 440 nm, as Bruneton (2017) and Hillaire (2020) give it.
// Ozone's red is nearer its peak, where a screen's red lies. At 680 nm it would turn the planet's rim pink.
var (
	earthGas   = mgl64.Vec3{5.802e-6, 13.558e-6, 33.1e-6}
	earthOzone = mgl64.Vec3{2.0e-6, 1.881e-6, 0.085e-6}
)

const (
	earthDust       = 4.44e-6
	earthGasHeight  = 8000
	earthDustHeight = 1200
)

// airBlock is the block of air.glsl.
type airBlock struct {
	gasScattering                                      [3]float32
	gasHeight                                          float32
	dustScattering                                     [3]float32
	dustHeight                                         float32
	ozoneAbsorption                                    [3]float32
	dustExtinction                                     float32
	bottomRadius, bottomHeight, thickness, dustForward float32
}

func airOf(w *world.World) *airBlock {
	const scaleHeights = 12.5 // to the top of the air
	spec, radius := w.Spec.Air, w.Terrain.Radius()
	gasHeight := min(spec.ScaleHeight, radius/20)
	dustHeight := gasHeight * spec.DustHeight
	// Air that is squeezed onto a small planet is also thinned, or it would hide the ground.
	amount := math.Pow(gasHeight/spec.ScaleHeight, 0.2)
	gas := amount * earthGasHeight / gasHeight
	dust := amount * spec.Dust * earthDust * earthDustHeight / dustHeight
	bottom := 0.0
	if !w.Terrain.HasSea() {
		bottom = min(w.Terrain.Bounds().Min/4, 0) // about the floor of the basins
	}
	return &airBlock{
		gpu.Vec3(earthGas.Mul(spec.Gas * gas)), float32(gasHeight),
		gpu.Vec3(mgl64.Vec3(spec.DustColor).Mul(dust)), float32(dustHeight),
		gpu.Vec3(earthOzone.Mul(spec.Ozone * gas)), float32(dust),
		float32(radius + bottom), float32(bottom), float32(scaleHeights * gasHeight), float32(spec.DustForward),
	}
}

// A table is a texture that a pass fills.
type table struct {
	*gpu.Texture
	buffer *gpu.Framebuffer
}

func (r *Renderer) newTable(format gpu.Format, width, height int) table {
	t := gpu.Keep(&r.resources, gpu.NewTexture(format, image.Pt(width, height)))
	return table{t, gpu.Keep(&r.resources, gpu.NewFramebuffer(t))}
}

// The sizes of the tables of transmittance and of the sky's irradiance.
const sunColumns, sunRows, skyColumns, skyRows = 256, 64, 48, 12

// air holds the tables of air.glsl and sky.glsl.
type air struct {
	block    *gpu.Block[airBlock]
	tables   []airTable
	skyViews map[int]table // by their side
	skyView  table
}

type airTable struct {
	table
	sampler string
}

func (r *Renderer) newAir() *air {
	a := &air{block: gpu.Keep(&r.resources, gpu.NewBlock[airBlock](r.scene.Context, "Air")), skyViews: map[int]table{}}
	a.block.Set(airOf(r.world))
	// Each table is made from those before it.
	sunAndSky := r.newTable(gpu.RGBA32F, sunColumns, sunRows+skyRows)
	scattering := r.newTable(gpu.RGBA32F, 48, 20)
	fill := func(v variant, columns, rows, firstRow int) {
		part := r.newTable(gpu.RGBA32F, columns, rows)
		r.fillTable(a, part, "air/airtable.frag", v)
		part.buffer.CopyInto(sunAndSky.Texture, image.Pt(0, firstRow))
	}
	fill("TRANSMITTANCE", sunColumns, sunRows, 0)
	a.tables = append(a.tables, airTable{sunAndSky, "sunAndSky"})
	r.fillTable(a, scattering, "air/airtable.frag", "SINGLE_SCATTERING")
	a.tables = append(a.tables, airTable{scattering, "multipleScattering"})
	fill("IRRADIANCE", skyColumns, skyRows, sunRows)
	return a
}

func (r *Renderer) fillTable(a *air, t table, fragment string, v variant) {
	r.programs.run(t.buffer, fragment, v, func(p *gpu.Program) {
		a.bind(p)
		p.SetVec2("tableSize", mgl64.Vec2{float64(t.Size().X), float64(t.Size().Y)})
	})
}

func (a *air) bind(p *gpu.Program) {
	a.block.Bind()
	for _, t := range a.tables {
		p.SetTexture(t.sampler, t.Texture)
	}
}

func (a *air) bindSky(p *gpu.Program) {
	a.bind(p)
	p.SetTexture("skyView", a.skyView.Texture)
}

func (r *Renderer) drawSkyView() {
	a, side := r.air, r.programs.effort.skySide
	if _, ok := a.skyViews[side]; !ok {
		a.skyViews[side] = r.newTable(gpu.RGBA32F, side, side)
	}
	a.skyView = a.skyViews[side]
	r.fillTable(a, a.skyView, "air/skyview.frag", plain)
}
