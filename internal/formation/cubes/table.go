// Package cubes is marching cubes (Lorensen and Cline 1987) on the CPU, with the table of cases that the GPU uses too.
//
// A cube's corner has bit 0 for x, bit 1 for y and bit 2 for z. A case has a bit for each corner that is solid.
package cubes

import (
	"slices"
	"sync"
)

// An Edge of the cube is its lower corner times 4, plus the axis that it runs along.
type Edge uint8

// Corner returns the edge's lower corner.
func (e Edge) Corner() int { return int(e >> 2) }

// Axis returns 0, 1 or 2 for x, y or z.
func (e Edge) Axis() int { return int(e & 3) }

func edgeBetween(a, b int) Edge { return Edge((a&b)<<2 | (a^b)>>1) }

// sharesFace reports whether two edges lie on one face of the cube.
func (e Edge) sharesFace(other Edge) bool {
	alike := ^(e.Corner() ^ other.Corner()) &^ (1<<e.Axis() | 1<<other.Axis())
	return alike&7 != 0
}

// A Triangle has a vertex on each of three edges. It runs counter-clockwise, seen from the air.
type Triangle [3]Edge

// MostTriangles is the most that a case has.
const MostTriangles = 5

// Cases returns the triangles of each case.
//
// They are derived from the faces. On each, the surface cuts off every run of solid corners, so the two solid corners
// of an ambiguous face stay apart. That depends on the face alone, so both its cubes agree, and the mesh has no holes.
var Cases = sync.OnceValue(func() (cases *[256][]Triangle) {
	cases = new([256][]Triangle)
	for solid := range cases {
		for _, loop := range loops(solid) {
			triangles, _ := triangulate(loop)
			cases[solid] = append(cases[solid], triangles...)
		}
	}
	return cases
})

// faces returns the corners of each, counter-clockwise seen from outside.
func faces() (all [][4]int) {
	for axis := range 3 {
		u, v, out := 1<<((axis+1)%3), 1<<((axis+2)%3), 1<<axis
		all = append(all, [4]int{0, v, u | v, u}, [4]int{out, out | u, out | u | v, out | v})
	}
	return all
}

// loops returns the closed paths in which the surface of a case meets the cube's faces.
func loops(solid int) (all [][]Edge) {
	next := map[Edge]Edge{}
	for _, face := range faces() {
		corner := func(i int) int { return face[i%4] }
		isSolid := func(i int) bool { return solid>>corner(i)&1 == 1 }
		for i := range face {
			if isSolid(i) || !isSolid(i+1) {
				continue
			}
			last := i + 1
			for isSolid(last + 1) {
				last++
			}
			next[edgeBetween(corner(i), corner(i+1))] = edgeBetween(corner(last), corner(last+1))
		}
	}
	for start := range Edge(8 << 2) {
		var loop []Edge
		for at := start; ; {
			following, open := next[at]
			if !open {
				break
			}
			delete(next, at)
			loop, at = append(loop, at), following
		}
		if loop != nil {
			all = append(all, loop)
		}
	}
	return all
}

// triangulate fills a loop with no diagonal in a face of the cube, where the next cube might have the same one.
func triangulate(loop []Edge) (_ []Triangle, ok bool) {
	if len(loop) == 3 {
		return []Triangle{Triangle(loop)}, true
	}
	for i, tip := range loop {
		before, after := loop[(i+len(loop)-1)%len(loop)], loop[(i+1)%len(loop)]
		if before.sharesFace(after) {
			continue
		}
		if rest, ok := triangulate(slices.Delete(slices.Clone(loop), i, i+1)); ok {
			return append(rest, Triangle{before, tip, after}), true
		}
	}
	return nil, false
}
