package tiles

import (
	"context"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/terrain"
)

const (
	// cells along a side of the grid that is sampled. With Cesium's usual 64, one point in 500 of the presets' land
	// lies beyond the geometric error.
	cells = 128
	// margin is the cells sampled beyond each side. A normal spans as many each way, so neighbours agree on it.
	margin = 2
	// tolerance is the share of the geometric error by which a vertex may be missed, and so left out.
	tolerance = 0.2
)

// A node is a crossing of the grid: its column and row from the south-west, each from 0 to cells.
type node struct{ x, y int }

// A surface is the ground of a tile at full detail, or the water where that covers it.
type surface struct {
	radius  float64
	lattice *lattice
	waters  []terrain.Water
}

// quantize returns where a line of the grid lies in a tile, as the format stores it. The ground is sampled just there.
func quantize(line int) int { return ((line+cells)*quanta+cells/2)/cells - quanta }

func sampleSurface(ctx context.Context, t *terrain.Terrain, tile Tile) (s surface, err error) {
	s.radius = t.Radius()
	s.lattice = newLattice(tile, cells+1+2*margin, quanta, func(i int) int { return quantize(i - margin) })
	s.waters, err = sample(ctx, s.lattice, t.Waters)
	return s, err
}

func (s *surface) at(n node) *terrain.Water {
	return &s.waters[(n.y+margin)*s.lattice.side+n.x+margin]
}

func (s *surface) height(n node) float32 { return s.at(n).Level }

func (s *surface) position(n node) mgl64.Vec3 {
	return s.lattice.up(n.x+margin, n.y+margin).Mul(s.radius + float64(s.height(n)))
}

// normal is not of unit length. It comes from differences, since the terrain's own is that of a pebble.
func (s *surface) normal(n node) mgl64.Vec3 {
	if s.lattice.cosLat[n.y+margin] == 0 { // a pole has no east
		return s.position(n)
	}
	east := s.position(node{n.x + margin, n.y}).Sub(s.position(node{n.x - margin, n.y}))
	north := s.position(node{n.x, n.y + margin}).Sub(s.position(node{n.x, n.y - margin}))
	return east.Cross(north)
}

func makeTerrain(ctx context.Context, t *terrain.Terrain, tile Tile) ([]byte, error) {
	s, err := sampleSurface(ctx, t, tile)
	if err != nil {
		return nil, err
	}
	return encodeQuantizedMesh(&s, simplify(&s, float32(tolerance*GeometricError(s.radius, tile.Zoom)))), nil
}

// waterMask returns one byte for a tile that is all land (0) or all water (255). For any other it returns 256 rows of
// 256, from the north-west, blended between the nodes.
func (s *surface) waterMask() []byte {
	const side = 2 * cells
	var wet [cells + 1][cells + 1]uint16
	count := 0
	for y := range wet {
		for x := range wet[y] {
			if s.at(node{x, y}).Depth > 0 {
				wet[y][x], count = 255, count+1
			}
		}
	}
	if count == 0 || count == (cells+1)*(cells+1) {
		return []byte{byte(wet[0][0])}
	}
	// A pixel's centre lies a quarter of a cell from one line of nodes, and three quarters from the next.
	mask := make([]byte, side*side)
	for y := range side {
		near, far, row := &wet[(y+1)/2], &wet[y/2+1-y%2], mask[(side-1-y)*side:]
		for x := range cells {
			left, right := 3*near[x]+far[x], 3*near[x+1]+far[x+1]
			row[2*x], row[2*x+1] = byte((3*left+right)/16), byte((left+3*right)/16)
		}
	}
	return mask
}
