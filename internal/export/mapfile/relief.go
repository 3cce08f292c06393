package mapfile

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/terrain"
	"github.com/planet/planet/texturing"
)

// reliefValues returns the atlas picture of an area, whose pixels lie at some points.
func (f *File) reliefValues(area image.Rectangle, points []icosphere.Point) (values []float32) {
	// All the tiles of a map must have one footprint, so it is that of the first pixel.
	t := f.World.Terrain
	t = t.Filtered(f.Projection.point(0, 0).Unit().Sub(f.Projection.point(0, 1).Unit()).Len() * t.Radius())
	samples, waters := make([]terrain.Sample, len(points)), make([]terrain.Water, len(points))
	if t.Samples(points, samples); t.HasRivers() {
		t.Waters(points, waters)
	}
	painter := f.World.Spec.Materials.Painter()
	for i, slope := range f.slopes(t, area) {
		for _, x := range new(f.atlas(painter, &samples[i], waters[i], slope).SRGB())[f.Bands.From:f.Bands.To] {
			values = append(values, float32(x))
		}
	}
	return values
}

// slopes returns the rise across each pixel, to the right and upward, and the run to shade it with. That is less
// than 1 as far as the ground looks flatter at the map's scale than from close by.
func (f *File) slopes(t *terrain.Terrain, area image.Rectangle) []mgl64.Vec3 {
	width := area.Dx() + 1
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
func (f *File) atlas(p *texturing.Painter, s *terrain.Sample, water terrain.Water, slope mgl64.Vec3) texturing.Color {
	light := mgl64.Vec3{-1, 1, math.Sqrt2}.Normalize()
	shade := max(mgl64.Vec3{-slope[0], -slope[1], slope[2]}.Normalize().Dot(light), 0) / light[2]
	shallow, deep := mgl64.Vec3{0.22, 0.47, 0.62}, mgl64.Vec3{0.025, 0.11, 0.3}
	if f.World.Terrain.HasSea() && s.Height < 0 && water.Level <= 0 {
		return texturing.Color(deep.Add(shallow.Sub(deep).Mul(math.Exp(float64(s.Height) / 2200))).Mul(0.7 + 0.3*shade))
	}
	// What is finer than a pixel would only speckle the map.
	s.Slope, s.Blend, s.Stone = mgl64.RadToDeg(math.Atan(slope.Vec2().Len())), 0, 0
	c, salt, inland := p.Albedo(s), mgl64.Vec3{0.75, 0.72, 0.66}, mgl64.Vec3{0.06, 0.25, 0.55}
	// As in any atlas, rivers are drawn more strongly than their width would give.
	wet := min(math.Pow(float64(water.Cover), 0.4)*2.2-0.2, 1)
	for i := range c {
		c[i] = math.Pow(c[i], 0.72) * (0.2 + 0.8*shade) // lighter than life, as on paper
		c[i] += (salt[i] - c[i]) * float64(water.Salt)
		c[i] += (inland[i] - c[i]) * max(wet, 0)
	}
	return c
}
