package main

import "github.com/planet/planet/noise/internal/lanes"

// A field's gradient is kept in axes of which the first two lie along the surface. A shader never reads the third
// component, so its compiler drops that, and saves a quarter of the registers. A sum of octaves has its lattice's axes.

// A tangentPlane is the reflection that swaps the z axis with up or down, whichever is farther from it.
type tangentPlane struct {
	k            *lanes.Kernel
	normal, lean lanes.Vec // of the mirror: the second is the first times 2, over its squared length
}

func tangentPlaneAt(k *lanes.Kernel, up lanes.Vec) tangentPlane {
	side := k.Float(-1).Select(up[2].Less(k.Float(0)), k.Float(1))
	normal := lanes.Vec{up[0], up[1], up[2].Add(side)}
	scale := normal[2].Square().InverseRoot()
	return tangentPlane{k, normal, lanes.Vec{up[0].Mul(scale), up[1].Mul(scale), side}}
}

// project takes a gradient from the planet's axes to the plane's, or back.
func (p tangentPlane) project(v lanes.Vec) lanes.Vec { return v.Sub(p.lean.Scale(p.normal.Dot(v))) }

// moving returns v as a function of position that changes at the same rate along each of the planet's axes.
func (p tangentPlane) moving(v lanes.Vec, rate lanes.Float) (moving lanes.Vector) {
	for axis := range moving {
		unit := p.k.Vec(0, 0, 0)
		unit[axis] = p.k.Float(1)
		moving[axis] = lanes.Dual{Value: v[axis], Gradient: p.project(unit).Scale(rate)}
	}
	return moving
}

// upOf declares the argument up, and returns its plane too.
func upOf(k *lanes.Kernel) (lanes.Vec, tangentPlane) {
	up := k.Vector("up").Value.Value()
	return up, tangentPlaneAt(k, up)
}
