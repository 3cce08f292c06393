package terrain

import (
	"cmp"
	"fmt"
	"math"

	"github.com/planet/planet/internal/portable"
	"github.com/planet/planet/noise"
	"github.com/planet/planet/terrain/internal/fields"
)

// The most that a warp can be, and the reach of the differences that find slopes, as shares of the radius. Together
// with a shift of the pattern they stay within what a noise.Domain allows.
const widestWarp, widestDifference, shiftOfPattern = 0.1, 0.02, 0.04

// rounding is the half width of the creases of ridged and billow, in the basis's values.
const rounding = 0.02

// A layering adds users' layers to a terrain.
type layering struct {
	fields.Set
	params Params
	laid   []laidLayer
}

type laidLayer struct {
	Layer
	dials  noise.Fractal
	push   *noise.Vector // the warp in metres, if any
	weight *noise.Field  // from its masks, if any
	height noise.Field
}

// addLayers needs layers that have been checked.
func addLayers(f fields.Set, params Params) fields.Set {
	l := &layering{Set: f, params: params}
	for i, layer := range params.Added.Items() {
		l.add(layer, "layer "+cmp.Or(layer.Name, fmt.Sprint("number ", i+1)))
	}
	limit := LayersLimit * params.Radius
	l.Height = l.Height.Limit(-limit, limit, limit/4)

	// The climate follows the new heights, and so do beaches.
	warming := f.Height.Ramp(1).Sub(l.Height.Ramp(1)).Times(params.Climate.Lapse / 1000)
	l.Temperature = l.Temperature.Add(warming)
	if params.Layers.Sea {
		beach := l.Height.Step(2.7, 1.8).Mul(l.Graph.Resolved(150))
		l.Sand = l.Sand.Mix(beach, l.Height.Sub(f.Height).Fold(1).Step(0, 2))
	}
	return l.Set
}

func (l *layering) add(layer Layer, seed string) {
	next := laidLayer{Layer: layer, weight: l.weight(layer)}
	next.dials = noise.Fractal{Basis: layer.Basis, Lacunarity: layer.Lacunarity, Octaves: noise.Octaves{
		Name: seed, Longest: layer.Wavelength, Amplitude: math.Abs(layer.Amplitude), Gain: layer.Gain,
	}}
	if !layer.Reads("lacunarity") {
		next.dials.Lacunarity = 2
	}
	next.dials.Shortest = max(layer.Wavelength/portable.Pow(next.dials.Lacunarity, float64(layer.Octaves-1)),
		l.params.Layers.Detail)
	if next.push = l.push(&next); next.push != nil {
		next.dials.Domain = l.Graph.Warp(*next.push)
	}
	next.height = l.finish(&next, l.pattern(&next, next.dials))
	if l.laid = append(l.laid, next); layer.Hidden {
		return
	}
	l.Height = l.Height.Add(next.height)
	// Roughness is measured for each ruggedness, so this need only tell the layer's ground from the rest.
	added := l.Ruggedness.Between(0.3, 0)
	if next.weight != nil {
		added = added.Mul(*next.weight)
	}
	l.Ruggedness = l.Ruggedness.Add(added)
}

// finish gives a layer's pattern its sign, the terrain's relief, and its masks.
func (l *layering) finish(layer *laidLayer, pattern noise.Field) noise.Field {
	pattern = pattern.Times(math.Copysign(l.params.Layers.Relief, layer.Amplitude))
	if layer.weight != nil {
		return pattern.Where(*layer.weight)
	}
	return pattern
}

// weight returns the product of a layer's masks, or nil if it has none.
func (l *layering) weight(layer Layer) (weight *noise.Field) {
	within := func(f noise.Field, band, ends [2]float64, limit float64) {
		for side, edge := range band {
			if edge == [2]float64{-limit, limit}[side] {
				continue
			}
			step := f.Step(ends[side], edge)
			if weight != nil {
				step = step.Mul(*weight)
			}
			weight = &step
		}
	}
	widened := func(band [2]float64, fade float64) [2]float64 { return [2]float64{band[0] - fade, band[1] + fade} }
	sines := func(band [2]float64) [2]float64 {
		for i, latitude := range band {
			band[i], _ = portable.SinCos(min(max(latitude, -90), 90))
		}
		return band
	}
	within(l.Height, layer.Height, widened(layer.Height, layer.HeightFade), anyHeight)
	within(l.Graph.Up()[2], sines(layer.Latitude), sines(widened(layer.Latitude, layer.LatitudeFade)), 1)
	for _, earlier := range l.laid {
		if layer.Mask != "" && earlier.Name == layer.Mask {
			within(earlier.height, layer.MaskHeight, widened(layer.MaskHeight, layer.MaskFade), anyHeight)
		}
	}
	return weight
}

// swirl returns noise of a layer's warp, within ±1.
func (l *layering) swirl(layer *laidLayer, name string) noise.Field {
	longest := cmp.Or(layer.WarpWavelength, layer.Wavelength)
	return l.Graph.Sum(noise.Fractal{Basis: layer.Basis, Lacunarity: 2, Octaves: noise.Octaves{
		Name: layer.dials.Name + name, Longest: longest, Shortest: longest / 4, Amplitude: 2, Gain: 0.45,
	}, Domain: l.domainOf(layer, name)}).Limit(-1, 1, 0.6)
}

// shift returns a vector that depends on a name, or nil. OpenSimplex has one pattern for the whole world, so each use
// of it takes another part of that.
func (l *layering) shift(layer *laidLayer, name string) *noise.Vector {
	if layer.Basis != noise.OpenSimplex {
		return nil
	}
	var v noise.Vector
	for axis := range v {
		code := axis + 1
		for _, letter := range layer.dials.Name + name {
			code = (code*7919 + int(letter)) % 10007
		}
		v[axis] = l.Graph.Constant(shiftOfPattern * l.params.Radius * float64(2*code-10007) / 10007)
	}
	return &v
}

func (l *layering) domainOf(layer *laidLayer, name string) *noise.Domain {
	if shift := l.shift(layer, name); shift != nil {
		return l.Graph.Warp(*shift)
	}
	return nil
}

// push returns how far a layer's pattern is moved, in metres, or nil if it is not.
func (l *layering) push(layer *laidLayer) *noise.Vector {
	push := l.shift(layer, "")
	if layer.Warp > 0 {
		var warp noise.Vector
		for axis, name := range []string{" warp x", " warp y", " warp z"} {
			warp[axis] = l.swirl(layer, name).Times(layer.Warp)
		}
		return sum(push, warp)
	}
	return push
}

// sum adds a vector to one that may be nil.
func sum(total *noise.Vector, v noise.Vector) *noise.Vector {
	if total != nil {
		v = v.Add(*total)
	}
	return &v
}

func (l *layering) pattern(layer *laidLayer, dials noise.Fractal) noise.Field {
	g := l.Graph
	var bend noise.Field // of patterns that cannot be read at another place, in their own wavelengths
	if layer.Warp > 0 {
		bend = l.swirl(layer, " bend").Times(layer.Warp / layer.Wavelength)
	}
	switch layer.Type {
	case FBM:
		return g.Sum(dials)
	case Ridged:
		return g.Ridged(dials, noise.Ridges{Offset: layer.Offset, Feedback: layer.Feedback, Rounding: rounding})
	case Billow:
		return g.Billow(dials, rounding)
	case Midpoint:
		return g.Midpoint(dials.Octaves, dials.Domain)
	case Craters:
		if layer.Warp > 0 {
			bend = bend.Times(10) // which then moves an outline by about the warp
		}
		height, _ := g.Craters(noise.Scatter{Octaves: dials.Octaves, Density: layer.Density, Wobble: bend},
			layer.Complexity)
		return height
	case Gullies:
		height, _ := g.Erode(noise.Relief{Uphill: l.uphill(layer)}, noise.Gullies{
			Stripes: noise.Stripes{Octaves: dials.Octaves, PerCell: 1.2, Disorder: 0.55, Meander: bend},
			Level:   g.Constant(0), Flat: max(0.3*dials.Amplitude/dials.Longest, 1e-6), Rounding: 0.06,
			Branching: layer.Branching,
		})
		return height
	}
	return registeredPatterns()[layer.Type](g, layer.Layer, dials, l.Height)
}

// uphill returns the slope that steers gullies. It needs gradients of its own, so it comes from differences of the
// coarser octaves of earlier layers, over the corners of a tetrahedron. With no slope at all, gullies get unseen hills.
func (l *layering) uphill(gullies *laidLayer) noise.Vector {
	g, total := l.Graph, l.Uphill
	for _, layer := range l.laid {
		if layer.Hidden || !layer.Type.isFractal() && layer.Type != Midpoint {
			continue
		}
		dials := layer.dials
		dials.Shortest = min(max(dials.Shortest, gullies.Wavelength), dials.Longest)
		reach := min(dials.Shortest/8, widestDifference*l.params.Radius)
		for _, corner := range [4][3]float64{{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}} {
			direction := noise.Vector{g.Constant(corner[0]), g.Constant(corner[1]), g.Constant(corner[2])}
			dials.Domain = g.Warp(*sum(layer.push, direction.Mul(g.Constant(reach))))
			total = sum(total, direction.Mul(l.finish(&layer, l.pattern(&layer, dials)).Times(1/(4*reach))))
		}
	}
	if total != nil {
		return *total
	}
	breadth := min(4*gullies.Wavelength, 2*l.params.Radius)
	return g.Hills(noise.Octaves{
		Name: gullies.dials.Name + " hills", Longest: breadth, Shortest: breadth / 2,
		Amplitude: 8 * gullies.dials.Amplitude, Gain: 0.6,
	}).Uphill
}
