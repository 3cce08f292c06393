package render

import (
	"image"
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/icosphere"
)

const (
	cacheLevels = 30
	cacheSpan   = 4  // radii across level 0
	cacheBand   = 32 // texels by which a level moves at a time
)

// cacheBlock is the block of cache.glsl.
type cacheBlock struct {
	chartAxes   [3][4]float32
	eyeOnChart  [3]float32
	side        float32
	finest      float32
	_           [3]float32
	levelPlaces [cacheLevels][4]float32
}

// A terrainCache holds the terrain and its shadows around the eye. No method of level of detail affects it.
type terrainCache struct {
	owner
	side        int
	block       *gpu.Block[cacheBlock]
	fields      *fields
	patches     table // as patches.glsl packs them
	appearances table // as appearance.frag writes them
	horizons    *gpu.Texture
	draft       *gpu.Framebuffer // a level's horizons are drawn here and then copied, since they read the next coarser

	anchor icosphere.Point // the centre of the chart
	levels []cacheLevel
}

type cacheLevel struct {
	window   image.Rectangle // the texels that it holds, counted from the anchor
	mirrored image.Rectangle // those whose appearance it holds
	lit      lighting        // what its horizons were found for
}

type lighting struct {
	window image.Rectangle
	sun    mgl64.Vec3
	steps  int
}

// Release frees the terrain cache, until the next call of fit.
func (c *terrainCache) Release() {
	c.owner.Release()
	*c = terrainCache{}
}

func (c *terrainCache) fit(scene *gpu.Scene, side, levels int) {
	if c.side == side {
		return
	}
	c.Release()
	c.side, c.levels = side, make([]cacheLevel, levels)
	c.block = gpu.Keep(&c.Resources, gpu.NewBlock[cacheBlock](scene.Context, "TerrainCache"))
	layers := func(format gpu.Format, count int) *gpu.Texture {
		return gpu.Keep(&c.Resources, gpu.NewLayers(format, side, count))
	}
	// Levels are filled under the depth test of the frame's own fields, which every texel passes. With any other state
	// llvmpipe would compile the terrain a second time.
	c.fields = c.owner.fields(scene.Terrain.HasRivers(),
		func(format gpu.Format) *gpu.Texture { return layers(format, levels) },
		c.texture(gpu.Depth, image.Pt(side, side)))
	gl.ClearDepth(1)
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	c.patches.Texture, c.appearances.Texture = layers(gpu.RGBA8, levels), layers(gpu.RGBA16F, levels)
	c.patches.buffer, c.appearances.buffer = c.buffer(c.patches.Texture), c.buffer(c.appearances.Texture)
	c.horizons, c.draft = layers(gpu.RGBA32F, levels), c.buffer(c.texture(gpu.RGBA32F, image.Pt(side, side)))
}

// anchorFor returns the centre of the chart: a point of a coarse grid, so that it seldom changes, and near enough
// to the eye that all in sight is on the chart's own side of the planet.
func anchorFor(f *Frame, radius float64) icosphere.Point {
	spacing := 1.0 / 8
	for spacing > radius/(radius+max(f.Height, 0))/2 {
		spacing /= 2
	}
	up := f.Over.Unit()
	for axis, x := range up {
		up[axis] = math.Round(x / spacing)
	}
	return icosphere.Toward(up)
}

// altitude returns the metres from the eye to the ground or the water below it.
func (r *Renderer) altitude(f *Frame) float64 {
	if above := f.Height - r.world.Terrain.Floor(f.Over); above > 0 {
		return above
	}
	return math.Abs(f.Height - r.world.Terrain.Height(f.Over))
}

// updateCache moves each level that the frame can see to the eye, and fills in what is new to it.
func (r *Renderer) updateCache(f *Frame) {
	const finestTexel = 0.02 // metres
	c, radius := &r.cache, r.world.Terrain.Radius()
	side := cacheBand * min(max(int(r.programs.effort.cacheSide*float64(f.Size.Y)/cacheBand+0.5), 3), 24)
	if side&(side-1) == 0 { // llvmpipe would compile its shaders again for a power of two
		side += cacheBand
	}
	levelOf := func(texel float64) int { return max(int(math.Log2(cacheSpan*radius/float64(side)/texel)), 0) }
	c.fit(r.scene, side, min(levelOf(finestTexel)+1, cacheLevels))
	if anchor := anchorFor(f, radius); anchor != c.anchor {
		c.anchor = anchor
		clear(c.levels)
	}
	// A level is of use if its texels are no smaller than a pixel on the nearest ground, and if it reaches a little
	// way out from below the eye.
	altitude := r.altitude(f)
	finest := min(levelOf(max(altitude/f.Focal(), altitude*min(f.FOV/60, 1)/float64(side), finestTexel)),
		len(c.levels)-1)

	east, north := c.anchor.Compass()
	axes := mgl64.Mat3FromCols(east, north, c.anchor.Unit())
	eye := axes.Transpose().Mul3x1(f.Over.Unit())
	block := cacheBlock{
		chartAxes: gpu.Mat3(axes), eyeOnChart: gpu.Vec3(eye), side: float32(side), finest: float32(finest),
	}
	var windows [cacheLevels]image.Rectangle
	for level := range finest + 1 {
		var first [2]int
		for axis := range first {
			texels := math.Ldexp(eye[axis]*float64(side)/cacheSpan, level)
			first[axis] = cacheBand * int(math.Round((texels-float64(side)/2)/cacheBand))
			block.levelPlaces[level][axis] = float32(texels - float64(side)*math.Floor(texels/float64(side)))
			block.levelPlaces[level][2+axis] = float32(float64(first[axis]) - texels)
		}
		windows[level] = image.Rect(first[0], first[1], first[0]+side, first[1]+side)
	}
	c.block.Set(&block)

	for level, window := range windows[:finest+1] {
		if f.lit() || f.Shading == Cached {
			r.fillLevel(level, window)
		}
		if r.mirrors(f) {
			r.fillAppearances(level)
		}
		if now := (lighting{window, f.Sun, r.programs.effort.shadowSteps}); f.lit() && c.levels[level].lit != now {
			c.levels[level].lit = now
			r.findHorizons(level)
		}
	}
}

// fillLevel evaluates the terrain on the bands of a window that the level does not hold yet.
func (r *Renderer) fillLevel(level int, window image.Rectangle) {
	c := &r.cache
	bands := newBands(c.levels[level].window, window, cacheBand)
	if len(bands) == 0 {
		return
	}
	c.levels[level].window = window
	c.fields.buffer.BindLayer(level)
	r.evaluateBands(c.fields, bands, level)
	c.patches.buffer.BindLayer(level)
	r.programs.runIn(c.patches.buffer, bands, "fields/patches.frag", plain, func(p *gpu.Program) {
		r.withPatchNoise(p)
		p.SetInt("level", level)
	})
}

// evaluateBands runs fields.frag on some parts of a framebuffer whose depths are all 1.
func (r *Renderer) evaluateBands(f *fields, bands []image.Rectangle, level int) {
	groundPixels.only(func() {
		r.programs.runIn(f.buffer, bands, "fields/fields.frag", plain, func(p *gpu.Program) {
			r.withDepths(p)
			p.SetInt("level", level)
		})
	})
}

// newBands returns the parts of a texture that change when the square window that wraps around in it is moved. Windows
// lie on multiples of a band.
func newBands(held, window image.Rectangle, band int) (bands []image.Rectangle) {
	side := window.Dx()
	if kept := held.Intersect(window).Size(); kept.X+kept.Y <= side {
		return []image.Rectangle{image.Rect(0, 0, side, side)}
	}
	for offset := 0; offset < side; offset += band {
		at := window.Min.Add(image.Pt(offset, offset))
		texel := at.Mod(image.Rect(0, 0, side, side))
		if at.X < held.Min.X || at.X >= held.Max.X {
			bands = append(bands, image.Rect(texel.X, 0, texel.X+band, side))
		}
		if at.Y < held.Min.Y || at.Y >= held.Max.Y {
			bands = append(bands, image.Rect(0, texel.Y, side, texel.Y+band))
		}
	}
	return bands
}

func (r *Renderer) findHorizons(level int) {
	c := &r.cache
	r.programs.run(c.draft, "fields/horizon.frag", plain, func(p *gpu.Program) {
		p.SetInt("level", level)
		p.SetTexture("shapes", c.fields.shapes)
		p.SetTexture("horizons", c.horizons)
	})
	c.draft.CopyTo(c.horizons, level)
}
