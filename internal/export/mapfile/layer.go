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

	Water       Layer = "water"       // the height of its surface in metres, or NaN on dry ground
	Discharge   Layer = "discharge"   // m³/s
	Temperature Layer = "temperature" // °C
	Moisture    Layer = "moisture"    // from 0 to 1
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
	t, points := f.World.Terrain, f.points(area, 0, 0)
	switch f.Layer {
	case Height:
		return heights(t, points)
	case Water, Discharge:
		return f.waterValues(points)
	case Relief:
		return f.reliefValues(area, points)
	default:
	}
	samples, values := make([]terrain.Sample, len(points)), make([]float32, 0, len(points)*f.Bands.count())
	t.Samples(points, samples)
	painter := f.World.Spec.Materials.Painter()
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
			add(new(painter.Albedo(s).SRGB())[:]...)
		case Temperature:
			add(float64(s.Temperature))
		case Moisture:
			add(float64(s.Moisture))
		default:
			add(new(painter.Weights(s))[:]...)
		}
	}
	return values
}

func (f *File) waterValues(points []icosphere.Point) []float32 {
	waters, values := make([]terrain.Water, len(points)), make([]float32, len(points))
	f.World.Terrain.Waters(points, waters)
	for i, w := range waters {
		switch {
		case f.Layer == Discharge:
			values[i] = w.Discharge
		case w.Depth > 0:
			values[i] = w.Level
		default:
			values[i] = float32(math.NaN())
		}
	}
	return values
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
