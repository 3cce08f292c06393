package meter

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// ErrorColor returns the colour of an error that is some times its target: dark blue through green to yellow up
// to 1, orange to red up to 4, and magenta beyond.
func ErrorColor(ratio float64) color.NRGBA {
	mix := func(from, to mgl64.Vec3, share float64) color.NRGBA {
		c := from.Add(to.Sub(from).Mul(share))
		return color.NRGBA{uint8(c[0]), uint8(c[1]), uint8(c[2]), 255}
	}
	blue, green, yellow := mgl64.Vec3{24, 36, 96}, mgl64.Vec3{32, 160, 140}, mgl64.Vec3{240, 235, 80}
	switch {
	case ratio <= 0.5:
		return mix(blue, green, 2*ratio)
	case ratio <= 1:
		return mix(green, yellow, 2*ratio-1)
	case ratio <= 4:
		return mix(mgl64.Vec3{255, 120, 0}, mgl64.Vec3{200, 0, 0}, (ratio-1)/3)
	}
	return color.NRGBA{255, 0, 255, 255}
}

// Map draws the picture's errors against a target, in the colours of [ErrorColor]. Cracks are white, the sea is
// grey and the sky black.
func (p *Picture) Map(errors []float32, cracks []int, target float64) *image.NRGBA {
	m := image.NewNRGBA(image.Rectangle{Max: p.Size})
	set := func(pixel int, c color.NRGBA) { m.SetNRGBA(pixel%p.Size.X, pixel/p.Size.X, c) }
	for i, e := range errors {
		switch {
		case e != Unmeasured:
			set(i, ErrorColor(float64(e)/target))
		case p.covered(i):
			set(i, color.NRGBA{70, 70, 70, 255})
		default:
			set(i, color.NRGBA{A: 255})
		}
	}
	for _, i := range cracks {
		set(i, color.NRGBA{255, 255, 255, 255})
	}
	return m
}

// Angles returns the smallest angle of each face, in degrees: 60 is equilateral, and slivers are near 0.
func (p *Picture) Angles() []float32 {
	angles := make([]float32, len(p.faces))
	for i := range p.faces {
		a, b, c := p.faces[i][0].Position(p.Radius), p.faces[i][1].Position(p.Radius), p.faces[i][2].Position(p.Radius)
		u, v, w := b.Sub(a).Len(), c.Sub(b).Len(), a.Sub(c).Len()
		if twiceArea := b.Sub(a).Cross(c.Sub(a)).Len(); twiceArea > 0 {
			angles[i] = float32(mgl64.RadToDeg(math.Asin(twiceArea / max(u*v, v*w, w*u))))
		}
	}
	return angles
}

// Against compares the picture with the depths that a driver drew of the same faces, +Inf where it drew none. It
// returns the pixels well inside the outline that the driver left empty, and the share of the pixels covered by
// either on which they disagree. Outlines alone make that up to a few percent.
func (p *Picture) Against(depths []float32) (slits []int, disagreement float64) {
	front := func(i int) bool { return p.covered(i) && !p.Back[i] }
	inner := image.Rectangle{Max: p.Size}.Inset(1)
	covered, wrong := 0, 0
	for i, depth := range depths {
		drawn := !math.IsInf(float64(depth), 1)
		if p.Back[i] || !drawn && !p.covered(i) {
			continue
		}
		covered++
		if !drawn || math.Abs(p.Depth[i]/float64(depth)-1) > 0.02 {
			wrong++
		}
		if !drawn && image.Pt(i%p.Size.X, i/p.Size.X).In(inner) && front(i-1) && front(i+1) &&
			front(i-p.Size.X) && front(i+p.Size.X) {
			slits = append(slits, i)
		}
	}
	return slits, float64(wrong) / float64(max(covered, 1))
}
