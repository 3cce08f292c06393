package render

import (
	"image"

	"github.com/planet/planet/gpu"
)

// An owner makes textures and framebuffers, and releases them together.
type owner struct{ gpu.Resources }

func (o *owner) texture(format gpu.Format, size image.Point) *gpu.Texture {
	return gpu.Keep(&o.Resources, gpu.NewTexture(format, size))
}

func (o *owner) buffer(textures ...*gpu.Texture) *gpu.Framebuffer {
	return gpu.Keep(&o.Resources, gpu.NewFramebuffer(textures...))
}

// fields hold the terrain as terrainsample.glsl packs it.
type fields struct {
	shapes, climates, marks *gpu.Texture
	waters                  *gpu.Texture // nil without rivers
	buffer                  *gpu.Framebuffer
}

func (o *owner) fields(rivers bool, texture func(gpu.Format) *gpu.Texture, depth ...*gpu.Texture) *fields {
	f := &fields{shapes: texture(gpu.RGBA32F), climates: texture(gpu.RGBA16F), marks: texture(gpu.RGBA8)}
	all := []*gpu.Texture{f.shapes, f.climates, f.marks}
	if rivers {
		f.waters = texture(gpu.RGBA16F)
		all = append(all, f.waters)
	}
	f.buffer = o.buffer(append(all, depth...)...)
	return f
}

func (f *fields) bind(p *gpu.Program) {
	p.SetTexture("shapes", f.shapes)
	p.SetTexture("climates", f.climates)
	p.SetTexture("marks", f.marks)
	if f.waters != nil {
		p.SetTexture("waters", f.waters)
	}
}

// targets are the textures whose size follows the picture's.
type targets struct {
	owner
	size        image.Point
	aerialScale int

	depths, levels, kinds                *gpu.Texture // kinds is what sort.frag writes
	radiance, aliased, picture           *gpu.Texture
	geometry, sorted, lit, toned, output *gpu.Framebuffer
	aerial                               aerialTarget
	sunShares                            table // that formations leave
	shadowed                             bool  // some of those may be under 1

	// Few frames need these.
	perPixel      *fields // as checker.glsl lays them out
	sortedChecker *gpu.Framebuffer
	edgeDepths    *gpu.Texture
	edgeBuffer    *gpu.Framebuffer
	mirrors       *gpu.Texture     // as ground.frag writes them
	mirrored      *gpu.Framebuffer // those and the radiance
	ofPlants      [2]plantTargets  // by their scale
	ofOutcrops    *outcropTargets
	ofLayers      *layerTargets
}

// An aerialTarget holds what aerial.frag finds.
type aerialTarget struct {
	light, through *gpu.Texture
	buffer         *gpu.Framebuffer

	// Only a frame with the layer of clouds needs these.
	opacity     *gpu.Texture
	withOpacity *gpu.Framebuffer
}

func (t *targets) newAerial(scale int) aerialTarget {
	reduced := t.size.Div(scale).Add(image.Pt(1, 1))
	light, through := t.texture(gpu.RGBA16F, reduced), t.texture(gpu.RGBA16F, reduced)
	return aerialTarget{light: light, through: through, buffer: t.buffer(light, through)}
}

func (a aerialTarget) bind(p *gpu.Program) {
	p.SetTexture("aerialLight", a.light)
	p.SetTexture("aerialThrough", a.through)
}

// plantTargets are on the grid of grid.glsl.
type plantTargets struct {
	scale                     int
	drawnDepths, tints, forms *gpu.Texture // the last two as surfaces.glsl packs them
	depths                    *gpu.Texture // as mask.frag writes them
	light                     *gpu.Texture
	drawn, lit                *gpu.Framebuffer
	aerial                    aerialTarget
}

// plantAerial is how many times coarser the air in front of plants is than that in front of the ground.
const plantAerial = 3

func (t *targets) plants(scale int) *plantTargets {
	p := &t.ofPlants[scale-1]
	if p.scale == 0 {
		size := t.size.Add(image.Pt(scale-1, scale-1)).Div(scale)
		p.scale, p.drawnDepths, p.depths = scale, t.texture(gpu.Depth, size), t.texture(gpu.Depth, size)
		p.tints, p.forms, p.light = t.texture(gpu.RGBA8, size), t.texture(gpu.RGBA8, size), t.texture(gpu.RGBA16F, size)
		p.drawn, p.lit = t.buffer(p.tints, p.forms, p.drawnDepths), t.buffer(p.light, p.depths)
		p.aerial = t.newAerial(plantAerial * t.aerialScale)
	}
	return p
}

// outcropTargets hold the surfaces of formations, as formations/surface.glsl reads them.
type outcropTargets struct {
	surfaces, depths, terrainDepths *gpu.Texture // the last from before they are merged
	buffer, terrainBuffer, merged   *gpu.Framebuffer
}

func (t *targets) outcrops() *outcropTargets {
	if t.ofOutcrops == nil {
		o := &outcropTargets{
			surfaces: t.whole(gpu.RGBA16F), depths: t.whole(gpu.Depth), terrainDepths: t.whole(gpu.Depth),
		}
		o.buffer, o.terrainBuffer = t.buffer(o.surfaces, o.depths), t.buffer(o.terrainDepths)
		o.merged = t.buffer(t.depths)
		t.ofOutcrops = o
	}
	return t.ofOutcrops
}

func (o *outcropTargets) bind(p *gpu.Program) {
	p.SetTexture("outcrops", o.surfaces)
	p.SetTexture("outcropDepths", o.depths)
}

// Release frees the targets, until the next call of fit.
func (t *targets) Release() {
	t.owner.Release()
	*t = targets{}
}

func (t *targets) fit(size image.Point, aerialScale int) {
	if t.size == size && t.aerialScale == aerialScale {
		return
	}
	t.Release()
	t.size, t.aerialScale = size, aerialScale
	t.depths, t.levels, t.kinds = t.whole(gpu.Depth), t.whole(gpu.R8), t.whole(gpu.Depth)
	t.radiance, t.aliased, t.picture = t.whole(gpu.RGBA16F), t.whole(gpu.RGBA8), t.whole(gpu.RGBA8)
	t.geometry, t.sorted = t.buffer(t.depths, t.levels), t.buffer(t.kinds)
	t.aerial = t.newAerial(aerialScale)
	t.sunShares.Texture, t.shadowed = t.whole(gpu.R8), true
	t.sunShares.buffer = t.buffer(t.sunShares.Texture)
	t.lit, t.toned, t.output = t.buffer(t.radiance, t.kinds), t.buffer(t.aliased), t.buffer(t.picture)
}

func (t *targets) whole(format gpu.Format) *gpu.Texture { return t.texture(format, t.size) }

func (t *targets) pixelFields(rivers bool) *fields {
	if t.perPixel == nil {
		half := func(format gpu.Format) *gpu.Texture { return t.texture(format, image.Pt((t.size.X+1)/2, t.size.Y)) }
		kinds := half(gpu.Depth)
		t.perPixel, t.sortedChecker = t.fields(rivers, half, kinds), t.buffer(kinds)
	}
	return t.perPixel
}

func (t *targets) withMirrors() *gpu.Framebuffer {
	if t.mirrors == nil {
		t.mirrors = t.whole(gpu.RGBA32F)
		t.mirrored = t.buffer(t.radiance, t.mirrors, t.kinds)
	}
	return t.mirrored
}

func (t *targets) edges() (*gpu.Texture, *gpu.Framebuffer) {
	if t.edgeDepths == nil {
		t.edgeDepths = t.whole(gpu.Depth)
		t.edgeBuffer = t.buffer(t.edgeDepths)
	}
	return t.edgeDepths, t.edgeBuffer
}
