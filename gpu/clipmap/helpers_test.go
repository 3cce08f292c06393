package clipmap

import (
	"image"
	"math"
	"testing"
	"unsafe"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/terrain"
)

var size = image.Pt(192, 108)

// above returns a view from some metres over the ground, with the horizon near its top.
func above(t *terrain.Terrain, over icosphere.Point, altitude float64) lod.View {
	return lod.View{Camera: lod.Camera{Over: over, Height: t.Floor(over) + altitude, Pitch: -25, FOV: 60}, Size: size}
}

func settle(t *testing.T, c *clipmap, view lod.View, target lod.Target) []lod.Face {
	t.Helper()
	if _, err := lod.Settle(func() (lod.Stats, error) { return c.update(view, target), nil }); err != nil {
		t.Fatal(err)
	}
	return c.faces()
}

// faces does in float64 what the vertex shader does, and lists the triangles in the order in which they are drawn.
func (c *clipmap) faces() []lod.Face {
	faces, p, nadir := make([]lod.Face, 0, c.selection.triangles), c.pyramid, c.view.Over.Unit()
	blended := make([]lod.Vertex, p.grid.size)
	for level := c.selection.levels - 1; level >= 0; level-- {
		list := &c.selection.lists[level]
		start, perMetre := c.blend(level)
		for i, offset := range list.offsets {
			for n, v := range p.vertices[offset:][:p.grid.size] {
				ground := v.point.Unit().Sub(nadir).Len() * c.terrain.Radius()
				alpha := min(max((math.Hypot(ground, c.drawn.lift)-start)*perMetre, 0), 1)
				blended[n] = lod.Vertex{
					Point: v.point, Height: v.height + float32(float64(v.coarser-v.height)*alpha),
					Level: float32(p.grid.depth + level),
				}
			}
			for _, t := range p.grid.triangles[list.starts[i]/unsafe.Sizeof(icosphere.Triangle{}):][:list.counts[i]/3] {
				faces = append(faces, lod.Face{blended[t[0]], blended[t[1]], blended[t[2]]})
			}
		}
	}
	return faces
}
