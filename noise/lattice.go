package noise

import (
	"github.com/planet/planet/noise/internal/kernel"
)

// A frame places a basis's lattice in the planet's frame.
type frame struct {
	// matrix takes a position to lattice coordinates. It is made of small integers, so that this is exact, and
	// its rows are shorter than 24, or 16 if the result is to be rescaled, so that it cannot overflow.
	matrix [9]int32
	// rotation takes a position to the axes in which the basis measures distances, and multiplies it by scale.
	rotation [9]int32
	scale    float64
}

// cellsPerStep times an octave's step is the number of cells in one radius.
func (f frame) cellsPerStep() float64 { return f.scale * (1 << 26) }

// toPlanet returns the inverse of the rotation, times a length.
func (f frame) toPlanet(length float64) (m [9]float32) {
	for i := range m {
		m[i] = float32(float64(f.rotation[i%3*3+i/3]) * length / f.scale)
	}
	return m
}

// cubicFrame turns a cubic lattice by the quaternion w + xi + yj + zk.
func cubicFrame(w, x, y, z int32) frame {
	rotation := [9]int32{
		w*w + x*x - y*y - z*z, 2 * (x*y - w*z), 2 * (x*z + w*y),
		2 * (x*y + w*z), w*w - x*x + y*y - z*z, 2 * (y*z - w*x),
		2 * (x*z - w*y), 2 * (y*z + w*x), w*w - x*x - y*y + z*z,
	}
	return frame{rotation, rotation, float64(w*w + x*x + y*y + z*z)}
}

// simplexFrame also skews the lattice, to the coordinates (y+z, x+z, x+y).
func simplexFrame(w, x, y, z int32) frame {
	f := cubicFrame(w, x, y, z)
	for i := range f.matrix {
		f.matrix[i] = f.rotation[(i+3)%9] + f.rotation[(i+6)%9]
	}
	return f
}

var (
	// Any one lattice lies square to the surface somewhere, and shows there. So layers take one of several.
	// The kernels rely on these having scale 13.
	doublingFrames = []frame{simplexFrame(2, 2, 2, 1), simplexFrame(2, -1, 2, -2), simplexFrame(1, 2, -2, 2)}

	// basisFrames serve octaves of any frequency. OpenSimplex is not turned, so that it matches other libraries.
	basisFrames = [...]frame{
		Simplex:     simplexFrame(2, 1, -1, 1),
		Perlin:      cubicFrame(2, 2, 1, 2),
		OpenSimplex: {[9]int32{5, -1, -1, -1, 5, -1, -1, -1, 5}, [9]int32{6, 0, 0, 0, 6, 0, 0, 0, 6}, 6},
	}
)

// A Domain is where fractals are sampled: the sphere itself, or a warped copy of it.
type Domain struct {
	graph    *Graph
	point    kernel.Point
	offset   kernel.Vector // in radii; unused for the sphere itself
	lattices map[frame]kernel.Point
}

// Warp returns the domain in which each point is moved by an offset, whose bounds must lie within a sixth of the
// radius. The offset is only as exact as float32, so warp wavelengths that are over a ten-thousandth of its size.
func (g *Graph) Warp(offset Vector) *Domain {
	for i, component := range offset {
		offset[i] = component.Times(1 / g.radius)
		if b := offset[i].Bounds(); b.Min < -1.0/6 || b.Max > 1.0/6 {
			panic("noise: a warp is larger than a sixth of the radius")
		}
	}
	d := &Domain{graph: g, point: g.newPoint(), offset: g.join(offset)}
	g.do(kernel.Warp(g.sphere.point, d.offset, d.point))
	return d
}

func (d *Domain) lattice(f frame) kernel.Point {
	if _, ok := d.lattices[f]; !ok {
		if d.lattices == nil {
			d.lattices = map[frame]kernel.Point{}
		}
		d.lattices[f] = d.graph.newPoint()
		d.graph.do(kernel.Frame(d.point, d.lattices[f], f.matrix))
	}
	return d.lattices[f]
}

// finish converts the gradient of a sum of octaves from its lattice to the sphere.
func (d *Domain) finish(sum Field, f frame) Field {
	g, toPlanet := d.graph, f.toPlanet(f.cellsPerStep())
	return g.derive(sum.Bounds(), func(r kernel.Field) kernel.Call {
		if d == g.sphere {
			return kernel.Turn(sum.id, g.up, r, toPlanet)
		}
		return kernel.Unwarp(sum.id, d.offset, g.up, r, toPlanet)
	})
}
