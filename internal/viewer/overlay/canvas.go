// Package overlay draws text, pictures and controls over the window. Everything is described anew each frame.
// Lengths are in points from the top left, which the canvas scales to the screen's pixels.
package overlay

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/planet/planet/gpu"
)

// Line is the height of a line of text, in points.
const Line = 18

const (
	fontSize  = 13
	atlasSide = 1024
	// The top of the atlas holds the picture, and the rest glyphs, after one white texel for plain fills.
	pictureRows = 256
)

// A Box is a rectangle in points.
type Box struct{ X, Y, Width, Height float64 }

// Holds reports whether a position is in the box.
func (b Box) Holds(at mgl64.Vec2) bool {
	return at[0] >= b.X && at[0] < b.X+b.Width && at[1] >= b.Y && at[1] < b.Y+b.Height
}

type corner struct {
	x, y, atlasX, atlasY float32
	channels             [4]int32
}

type glyph struct {
	inAtlas image.Rectangle
	offset  image.Point // of its top left from the pen
	advance float64
}

// A Canvas collects what a frame draws, and paints it in one call.
type Canvas struct {
	gpu.Resources
	program *gpu.Program
	texture *gpu.Texture
	buffer  *gpu.Buffer[corner]
	array   *gpu.VertexArray
	corners []corner

	size  image.Point // of the window in pixels
	scale float64     // pixels in a point

	clip    Box
	clipped int // corners from this index on are to be clipped

	atlas   *image.RGBA
	changed bool
	picture image.Rectangle
	font    *opentype.Font
	face    font.Face
	glyphs  map[rune]glyph
	next    image.Point // where the next glyph goes
}

// NewCanvas returns an empty canvas.
func NewCanvas(context *gpu.Context) (*Canvas, error) {
	typeface, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return nil, err
	}
	program, err := context.NewProgram(gpu.Stages{
		Files: []string{"overlay.vert", "overlay.frag"}, Library: shaderLibrary,
	})
	if err != nil {
		return nil, err
	}
	c := &Canvas{font: typeface, atlas: image.NewRGBA(image.Rect(0, 0, atlasSide, atlasSide))}
	c.program = gpu.Keep(&c.Resources, program)
	c.texture = gpu.Keep(&c.Resources, gpu.NewTexture(gpu.RGBA8, c.atlas.Rect.Max))
	c.buffer = gpu.Keep(&c.Resources, gpu.NewBuffer[corner]())
	c.array = gpu.Keep(&c.Resources, gpu.NewVertexArray(c.buffer.ID(), 2))
	c.atlas.Set(0, pictureRows+1, color.White)
	return c, nil
}

// Begin starts a frame in a window of a size in pixels, with some pixels to a point, up to 4.
func (c *Canvas) Begin(size image.Point, scale float64) error {
	c.size, c.corners = size, c.corners[:0]
	if scale == c.scale && c.next.Y < atlasSide*3/4 {
		return nil
	}
	face, err := opentype.NewFace(c.font,
		&opentype.FaceOptions{Size: fontSize * scale, DPI: 72, Hinting: font.HintingFull})
	c.scale, c.face, c.glyphs, c.next = scale, face, map[rune]glyph{}, image.Pt(2, pictureRows+1)
	return err
}

// Size returns the window's width and height in points.
func (c *Canvas) Size() (width, height float64) {
	return float64(c.size.X) / c.scale, float64(c.size.Y) / c.scale
}

func (c *Canvas) glyph(r rune) glyph {
	if g, ok := c.glyphs[r]; ok {
		return g
	}
	bounds, mask, from, advance, _ := c.face.Glyph(fixed.Point26_6{}, r) // one that the font lacks is a box
	if c.next.X+bounds.Dx() >= atlasSide {
		c.next = image.Pt(0, c.next.Y+int(Line*c.scale)+1)
	}
	g := glyph{bounds.Sub(bounds.Min).Add(c.next), bounds.Min, float64(advance.Round())}
	if mask != nil {
		draw.DrawMask(c.atlas, g.inAtlas, image.White, image.Point{}, mask, from, draw.Src)
	}
	c.glyphs[r], c.changed = g, true
	c.next.X += bounds.Dx() + 1
	return g
}

// quad adds four corners in pixels, in turn around it, that show a part of the atlas.
func (c *Canvas) quad(at [4]mgl64.Vec2, source image.Rectangle, tint color.NRGBA) {
	r, g, b, a := tint.RGBA()
	xs := [4]int{source.Min.X, source.Max.X, source.Max.X, source.Min.X}
	ys := [4]int{source.Min.Y, source.Min.Y, source.Max.Y, source.Max.Y}
	for _, i := range [6]int{0, 1, 2, 0, 2, 3} {
		k := corner{
			float32(at[i][0]), float32(at[i][1]), float32(xs[i]), float32(ys[i]),
			[4]int32{int32(r >> 8), int32(g >> 8), int32(b >> 8), int32(a >> 8)},
		}
		if source == plainFill {
			k.atlasX, k.atlasY = 0.5, pictureRows+1.5
		}
		c.corners = append(c.corners, k)
	}
}

var plainFill image.Rectangle

func (c *Canvas) pixels(b Box) [4]mgl64.Vec2 {
	left, top := math.Round(b.X*c.scale), math.Round(b.Y*c.scale)
	right, bottom := math.Round((b.X+b.Width)*c.scale), math.Round((b.Y+b.Height)*c.scale)
	return [4]mgl64.Vec2{{left, top}, {right, top}, {right, bottom}, {left, bottom}}
}

// Clip keeps the boxes and text that are drawn until [Canvas.Unclip] between the top and the bottom of a box.
func (c *Canvas) Clip(b Box) { c.clip, c.clipped = b, len(c.corners) }

// Unclip ends what [Canvas.Clip] began.
func (c *Canvas) Unclip() {
	box := c.pixels(c.clip)
	for i := c.clipped; i < len(c.corners); i++ {
		// Glyphs are drawn a texel to a pixel, so their place in the atlas moves along.
		k := &c.corners[i]
		y := min(max(k.y, float32(box[0][1])), float32(box[2][1]))
		if k.atlasX != 0.5 { // which is a plain fill's
			k.atlasY += y - k.y
		}
		k.y = y
	}
}

// Fill paints a box.
func (c *Canvas) Fill(b Box, tint color.NRGBA) { c.quad(c.pixels(b), plainFill, tint) }

// Stroke paints a line two points wide.
func (c *Canvas) Stroke(from, to mgl64.Vec2, tint color.NRGBA) {
	if along := to.Sub(from); along.Len() > 0 {
		side := mgl64.Vec2{-along[1], along[0]}.Mul(c.scale / along.Len())
		from, to = from.Mul(c.scale), to.Mul(c.scale)
		c.quad([4]mgl64.Vec2{from.Add(side), to.Add(side), to.Sub(side), from.Sub(side)}, plainFill, tint)
	}
}

// StrokeWithin paints the part of a line that lies between the left and the right of a box.
func (c *Canvas) StrokeWithin(b Box, from, to mgl64.Vec2, tint color.NRGBA) {
	along := to.Sub(from)
	within := func(end mgl64.Vec2) mgl64.Vec2 {
		if excess := end[0] - mgl64.Clamp(end[0], b.X, b.X+b.Width); excess != 0 {
			return end.Sub(along.Mul(excess / along[0]))
		}
		return end
	}
	if max(from[0], to[0]) >= b.X && min(from[0], to[0]) <= b.X+b.Width {
		c.Stroke(within(from), within(to), tint)
	}
}

// Width returns the length of a line of text.
func (c *Canvas) Width(text string) (points float64) {
	for _, r := range text {
		points += c.glyph(r).advance / c.scale
	}
	return points
}

// Text writes a line whose top left is at x and y.
func (c *Canvas) Text(x, y float64, text string, tint color.NRGBA) {
	pen, baseline := math.Round(x*c.scale), math.Round((y+fontSize+1)*c.scale)
	for _, r := range text {
		g := c.glyph(r)
		left, top := pen+float64(g.offset.X), baseline+float64(g.offset.Y)
		right, bottom := left+float64(g.inAtlas.Dx()), top+float64(g.inAtlas.Dy())
		c.quad([4]mgl64.Vec2{{left, top}, {right, top}, {right, bottom}, {left, bottom}}, g.inAtlas, tint)
		pen += g.advance
	}
}

// SetPicture stores the canvas's one picture, which is at most 1024 by 256 pixels.
func (c *Canvas) SetPicture(picture *image.RGBA) {
	c.picture, c.changed = picture.Rect, true
	draw.Draw(c.atlas, c.picture, picture, image.Point{}, draw.Src)
}

// Picture stretches the picture over a box.
func (c *Canvas) Picture(b Box) {
	c.quad(c.pixels(b), c.picture.Inset(1), color.NRGBA{255, 255, 255, 255})
}

// Paint draws the frame over the bound framebuffer.
func (c *Canvas) Paint() {
	if c.changed {
		gpu.WriteTexels(c.texture, c.atlas.Pix)
		c.changed = false
	}
	c.buffer.Replace(c.corners)
	c.program.Use()
	c.program.SetTexture("atlas", c.texture)
	c.program.SetVec2("windowSize", mgl64.Vec2{float64(c.size.X), float64(c.size.Y)})
	c.array.Bind()
	gl.Viewport(0, 0, int32(c.size.X), int32(c.size.Y))
	gl.Enable(gl.BLEND)
	gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	gl.DrawArrays(gl.TRIANGLES, 0, int32(len(c.corners)))
	gl.Disable(gl.BLEND)
}
