package mapfile

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/terrain"
	"github.com/planet/planet/texturing"
)

// A Layer is what a map shows.
type Layer string

// The layers.
const (
	Height   Layer = "height"   // metres
	Normal   Layer = "normal"   // a unit vector
	Slope    Layer = "slope"    // degrees
	Color    Layer = "color"    // the ground's own, unlit and with no sea, in sRGB
	Material Layer = "material" // the weight of each
	Relief   Layer = "relief"   // an atlas picture
)

// Bands returns the name of each value of a pixel.
func (l Layer) Bands() []string {
	switch l {
	case Normal:
		return []string{"x", "y", "z"}
	case Color, Relief:
		return []string{"red", "green", "blue"}
	case Material:
		names := make([]string, texturing.Count)
		for m := range names {
			names[m] = texturing.Material(m).String()
		}
		return names
	default:
		return []string{string(l)}
	}
}

// isPicture reports whether the layer is for the eye, which needs only 8 bits.
func (l Layer) isPicture() bool { return l == Color || l == Relief }

// points returns the places of an area's pixels, row by row, each moved by a part of a pixel.
func (f *File) points(area image.Rectangle, dx, dy float64) []icosphere.Point {
	if e, ok := f.Projection.(Equirect); ok {
		return e.points(area, dx, dy)
	}
	points := make([]icosphere.Point, 0, area.Dx()*area.Dy())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			points = append(points, f.Projection.point(float64(x)+dx, float64(y)+dy))
		}
	}
	return points
}

func heights(t *terrain.Terrain, points []icosphere.Point) []float32 {
	shapes, values := make([]terrain.Shape, len(points)), make([]float32, len(points))
	t.Shapes(points, shapes)
	for i, s := range shapes {
		values[i] = s.Height
	}
	return values
}

// values returns the file's bands at each pixel of an area.
func (f *File) values(area image.Rectangle) []float32 {
	t, palette, points := f.World.Terrain, &f.World.Spec.Materials, f.points(area, 0, 0)
	if f.Layer == Height {
		return heights(t, points)
	}
	samples, values := make([]terrain.Sample, len(points)), make([]float32, 0, len(points)*f.Bands.count())
	t.Samples(points, samples)
	var slopes []mgl64.Vec3
	if f.Layer == Relief {
		slopes = f.slopes(area)
	}
	add := func(bands ...float64) {
		for _, x := range bands[f.Bands.From:f.Bands.To] {
			values = append(values, float32(x))
		}
	}
	for i := range samples {
		switch s := &samples[i]; f.Layer {
		case Normal:
			add(new(f.Projection.axes(points[i]).Mul3x1(s.Normal))[:]...)
		case Slope:
			add(s.Slope)
		case Color:
			add(new(palette.Albedo(s).SRGB())[:]...)
		case Material:
			add(new(palette.Weights(s))[:]...)
		default:
			add(new(f.atlas(s, slopes[i]).SRGB())[:]...)
		}
	}
	return values
}

// slopes returns the rise across each pixel, to the right and upward, and the run to shade it with. That is less
// than 1 as far as the ground looks flatter at the map's scale than from close by.
func (f *File) slopes(area image.Rectangle) []mgl64.Vec3 {
	t, width := f.World.Terrain, area.Dx()+1
	points := f.points(image.Rectangle{area.Min, area.Max.Add(image.Pt(1, 1))}, -0.5, -0.5)
	corners, slopes := heights(t, points), make([]mgl64.Vec3, 0, len(points))
	for y := range area.Dy() {
		for i := y * width; i < (y+1)*width-1; i++ {
			metres := max(points[i].Unit().Sub(points[i+width].Unit()).Len()*t.Radius(), 1e-6)
			gain := min(max(0.14*metres/(float64(t.Roughness().Deviation(float32(metres), 0.3))+1e-9)-2, 1), 200)
			a, b, c, d := corners[i], corners[i+1], corners[i+width], corners[i+width+1]
			slopes = append(slopes,
				mgl64.Vec3{float64(b+d-a-c) / (2 * metres), float64(a+b-c-d) / (2 * metres), 1 / gain})
		}
	}
	return slopes
}

// atlas returns the ground's colour, or the sea's by its depth, lit from the upper left.
func (f *File) atlas(s *terrain.Sample, slope mgl64.Vec3) texturing.Color {
	light := mgl64.Vec3{-1, 1, math.Sqrt2}.Normalize()
	shade := max(mgl64.Vec3{-slope[0], -slope[1], slope[2]}.Normalize().Dot(light), 0) / light[2]
	if f.World.Terrain.HasSea() && s.Height < 0 {
		shallow, deep := mgl64.Vec3{0.22, 0.47, 0.62}, mgl64.Vec3{0.025, 0.11, 0.3}
		return texturing.Color(deep.Add(shallow.Sub(deep).Mul(math.Exp(float64(s.Height) / 2200))).Mul(0.7 + 0.3*shade))
	}
	// What is finer than a pixel would only speckle the map.
	s.Slope, s.Blend, s.Stone = mgl64.RadToDeg(math.Atan(slope.Vec2().Len())), 0, 0
	c := f.World.Spec.Materials.Albedo(s)
	for i := range c {
		c[i] = math.Pow(c[i], 0.72) * (0.2 + 0.8*shade) // lighter than life, as on paper
	}
	return c
}

// HeightRange returns whole metres that should hold every height of some projections of a size. It surveys a grid,
// and allows for the relief between its points. It is the same in every process, so tiles and shards can share it.
func HeightRange(t *terrain.Terrain, size image.Point, projections []Projection) (low, high float64) {
	const side, allowance = 256, 12
	low, high = math.Inf(1), math.Inf(-1)
	across, down := min(size.X, side), min(size.Y, side)
	spread := func(i, n, pixels int) float64 { return float64(i * (pixels - 1) / max(n-1, 1)) }
	for _, p := range projections {
		points := make([]icosphere.Point, across*down)
		for i := range points {
			points[i] = p.point(spread(i%across, across, size.X), spread(i/across, down, size.Y))
		}
		found, margin := heights(t, points), 0.0
		if across*down < size.X*size.Y {
			middle := mgl64.Vec2{float64(size.X), float64(size.Y)}.Mul(0.5)
			next := p.point(middle[0]*(1+2.0/side), middle[1]*(1+2.0/side))
			gap := p.point(middle[0], middle[1]).Unit().Sub(next.Unit()).Len() * t.Radius()
			margin = allowance * float64(t.Roughness().Deviation(float32(max(gap, 1e-3)), 1))
		}
		low, high = min(low, float64(slices.Min(found))-margin), max(high, float64(slices.Max(found))+margin)
	}
	low, high = math.Floor(max(low, t.Bounds().Min)), math.Ceil(min(high, t.Bounds().Max))
	return low, max(high, low+1)
}
