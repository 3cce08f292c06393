package generator2

import (
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/drainage"
	"github.com/planet/planet/noise"
	"github.com/planet/planet/terrain/internal/fields"
	"github.com/planet/planet/terrain/internal/generator2/tiles"
)

// A mapper finds where the streams of a network lie on the planet. No height depends on it.
type mapper struct {
	network            *drainage.Network
	bends              *noise.Program
	radius, widthScale float64
}

// A line is a reach within a tile.
type line struct {
	points    []tiles.Point
	discharge float64
}

func (m *mapper) reaches(
	least float64, wanted func(centre icosphere.Point, reach float64) bool,
) iter.Seq[fields.Reach] {
	const cellReach = 45 * km // from a centre to any point of its cell, however bent
	scale := m.widthScale * m.widthScale
	return func(yield func(fields.Reach) bool) {
		for cell := range m.network.EachCell {
			inlets, runoff := cell.Discharges()
			if scale*(inlets[0]+inlets[1]+max(runoff, 0)) < least ||
				!wanted(icosphere.Toward(cell.Direction(drainage.TileWidth/2, drainage.TileHeight/2)),
					cellReach*m.widthScale) {
				continue
			}
			tile := &tiles.All().Tiles[cell.Tile()-1]
			for _, l := range slices.Concat(trunkLines(tile, inlets, runoff), brookLines(tile, runoff, least/scale)) {
				if l.discharge*scale >= least &&
					!yield(fields.Reach{Points: m.place(cell, l.points), Discharge: l.discharge * scale}) {
					return
				}
			}
		}
	}
}

// isWet reports whether a stream is wide enough to be found again, by the root of its discharge.
func isWet(root float64) bool { return drainage.HalfWidth*root > 1.5*drainage.Seepage }

// trunkLines returns the river through a cell, and the lesser one down to where it joins.
func trunkLines(tile *tiles.Tile, inlets [2]float64, runoff float64) (lines []line) {
	greater := 0
	if inlets[1] > inlets[0] {
		greater = 1
	}
	for river, path := range tile.Trunks {
		l := line{discharge: inlets[0] + inlets[1] + max(runoff, 0)}
		if river != greater {
			l.discharge = inlets[river]
			path = path[:slices.IndexFunc(path, func(p tiles.TrunkPoint) bool { return p.Course < 0.475 })+1]
		}
		for _, p := range path {
			discharge := inlets[river]
			if river == greater {
				discharge += runoff * float64(1-p.Course)
			}
			if l.points != nil || isWet(math.Sqrt(max(discharge, 0))) {
				l.points = append(l.points, p.Point)
			}
		}
		if len(l.points) > 1 {
			lines = append(lines, l)
		}
	}
	return lines
}

// brookLines returns each brook from where it has some discharge.
func brookLines(tile *tiles.Tile, runoff, least float64) (lines []line) {
	const pieces = 3 // of a segment, which bends on the planet
	var l line
	for i, v := range tile.Vertices {
		discharge := runoff * float64(v.Size*v.Size)
		wet := isWet(math.Sqrt(runoff) * (float64(v.Size) - drainage.Spring))
		if v.X <= drainage.TileWidth/2+drainage.Spacing/2 && (l.points != nil || discharge >= least && wet) {
			if l.points != nil {
				before := tile.Vertices[i-1]
				for piece := float32(1); piece < pieces; piece++ {
					l.points = append(l.points, tiles.Point{
						X: before.X + (v.X-before.X)*piece/pieces, Y: before.Y + (v.Y-before.Y)*piece/pieces,
					})
				}
			}
			l = line{append(l.points, tiles.Point{X: v.X, Y: v.Y}), discharge}
		}
		if v.Mouth {
			if len(l.points) > 1 {
				lines = append(lines, l)
			}
			l = line{}
		}
	}
	return lines
}

// place finds the points that are bent to some positions in a cell, by moving each back by what it still misses.
func (m *mapper) place(cell drainage.Placed, positions []tiles.Point) []icosphere.Point {
	const mostRounds, tolerance = 60, 0.02 // in the network's metres
	points, bends := make([]icosphere.Point, len(positions)), make([]noise.Sample, 3*len(positions))
	targets := make([]mgl64.Vec3, len(positions))
	for i, p := range positions {
		targets[i] = cell.Direction(float64(p.X), float64(p.Y))
		points[i] = icosphere.Toward(targets[i])
	}
	for range mostRounds {
		m.bends.Eval(points, bends)
		worst := 0.0
		for i, p := range points {
			bend := mgl64.Vec3{float64(bends[3*i].Value), float64(bends[3*i+1].Value), float64(bends[3*i+2].Value)}
			miss := targets[i].Sub(p.Unit().Add(bend.Mul(1 / m.radius)).Normalize())
			points[i], worst = icosphere.Toward(p.Unit().Add(miss.Mul(0.8))), max(worst, miss.Len())
		}
		if worst*m.radius < tolerance*m.widthScale {
			break
		}
	}
	return points
}
