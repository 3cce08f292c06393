package elevation

import (
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/planet/planet/elevation/internal/projection"
	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/portable"
	"github.com/planet/planet/internal/raster"
)

// An Extent is where a grid of cells lies on a planet.
type Extent struct {
	frame  projection.Frame
	size   image.Point
	radius float64
}

// Cells returns the columns and the rows.
func (e Extent) Cells() image.Point { return e.size }

// Point returns the place that lies some shares of the way right and down from the grid's top left corner.
func (e Extent) Point(right, down float64) icosphere.Point {
	return icosphere.At(e.frame.Place(right*float64(e.size.X), down*float64(e.size.Y)))
}

// Spread returns n points spread evenly over the cells, and over a margin in metres around them.
func (e Extent) Spread(n int, margin float64) []icosphere.Point {
	width, height := e.Size()
	points := make([]icosphere.Point, n)
	for i := range points {
		_, right := math.Modf(float64(i) / math.Phi)
		down := (float64(i) + 0.5) / float64(n)
		points[i] = e.Point(portable.MulAdd(right, 1+2*margin/width, -margin/width),
			portable.MulAdd(down, 1+2*margin/height, -margin/height))
	}
	return points
}

// Covers reports whether a point lies in one of the cells.
func (e Extent) Covers(p icosphere.Point) bool {
	latitude, longitude := p.LatLon()
	_, middle := e.frame.Place(float64(e.size.X)/2, float64(e.size.Y)/2)
	return e.Global() || e.holds(e.frame.Position(latitude, middle+math.Remainder(longitude-middle, 360)), [2]float64{})
}

// holds reports whether a position lies within some columns and rows of the grid.
func (e Extent) holds(position, margin [2]float64) bool {
	return position[0] >= -margin[0] && position[0] <= float64(e.size.X)+margin[0] &&
		position[1] >= -margin[1] && position[1] <= float64(e.size.Y)+margin[1]
}

// Spacing returns the metres across and down a cell in the middle.
func (e Extent) Spacing() (across, down float64) {
	const step = 0.01 // cells
	x, y := float64(e.size.X)/2, float64(e.size.Y)/2
	metres := func(x2, y2 float64) float64 {
		chord := icosphere.At(e.frame.Place(x, y)).Unit().Sub(icosphere.At(e.frame.Place(x2, y2)).Unit())
		return float64(math.Sqrt(portable.Dot(chord, chord)) * e.radius * (1 / step))
	}
	return metres(x+step, y), metres(x, y+step)
}

// Resolution returns the longer side of that cell in metres.
func (e Extent) Resolution() float64 {
	across, down := e.Spacing()
	return max(across, down)
}

// Size returns the metres across and down the grid, if all its cells were like that one.
func (e Extent) Size() (width, height float64) {
	across, down := e.Spacing()
	return float64(across * float64(e.size.X)), float64(down * float64(e.size.Y))
}

// Global reports whether the grid covers the whole planet.
func (e Extent) Global() bool {
	_, north := e.poleGap(90)
	_, south := e.poleGap(-90)
	return e.period() > 0 && north && south
}

// period returns the columns in a turn if the grid goes all the way round, or else 0.
func (e Extent) period() int {
	const rounding = 1e-4 // of a cell's side, in a header
	turn := 360 / e.frame.Dx
	columns := math.Round(turn)
	if !e.frame.Cylindrical() || columns > float64(e.size.X) ||
		math.Abs(turn-columns) > max(cellTolerance, rounding*turn) {
		return 0
	}
	return int(columns)
}

// Room returns the farthest in metres beyond its edge that a grid's fields can reach.
func (e Extent) Room() float64 {
	across, down := e.Spacing()
	room := min(e.radius/12, min(across, down)*raster.Far/2)
	if e.frame.Cylindrical() && e.period() == 0 { // the two sides must not meet
		room = min(room, (360/e.frame.Dx-float64(e.size.X))*across/2)
	}
	return room
}

// check returns an error if the grid cannot lie on a planet.
func (e Extent) check() error {
	const finest, widest = 0.005, 4 // metres in a cell, and radii across a map with one centre
	f := e.frame
	north, _ := e.poleGap(90)
	south, _ := e.poleGap(-90)
	across, down := e.Spacing()
	switch degrees := f.Dx * float64(e.size.X); {
	case !(f.Dx > 0 && f.Dy > 0 && math.Abs(f.Left)+math.Abs(f.Top)+f.Dx+f.Dy < 1e9):
		return errors.New("its coordinates are not finite, or the size of its cells is not positive")
	case e.inDegrees() && min(north, south) < -0.5-10*cellTolerance:
		return fmt.Errorf("its latitudes run from %.6g to %.6g, which is beyond a pole; place it with dem.region",
			f.Top-f.Dy*float64(e.size.Y), f.Top)
	case f.Cylindrical() && e.period() == 0 && degrees >= 360:
		return fmt.Errorf("it is %.6g° wide, and its columns do not divide a turn; place it with dem.region", degrees)
	case !(min(across, down) >= finest):
		return fmt.Errorf("its cells are %.3g m by %.3g m on this world, but must be at least %v m", across, down,
			finest)
	case !f.Cylindrical() && !(e.hasCorners() && portable.Hypot(e.Size()) < widest*e.radius):
		return errors.New("it is too large for the planet, or lies far outside its projection")
	}
	return nil
}

// hasCorners reports whether the projection takes each corner to a place and back.
func (e Extent) hasCorners() bool {
	for i := range 4 {
		x, y := float64(i%2*e.size.X), float64(i/2*e.size.Y)
		if back := e.frame.Position(e.frame.Place(x, y)); !(portable.Hypot(back[0]-x, back[1]-y) < 1) {
			return false
		}
	}
	return true
}

// chart returns the table that places the cells, and some metres around them.
func (e Extent) chart(reach float64) *raster.Chart {
	_, down := e.Spacing()
	columns, _ := e.columnsWithin(reach)
	box := e.box([2]float64{columns + 2, reach/down + 2})
	if e.period() == 0 {
		return raster.NewChart(box, e.frame.Position)
	}
	// A turn must end exactly on the last column's edge, or there would be a step along the first meridian.
	box.West, box.East = e.frame.Left, e.frame.Left+360
	return raster.NewChart(box, func(latitude, longitude float64) [2]float64 {
		position := e.frame.Position(latitude, longitude)
		if longitude > box.East-0.01 {
			position[0] = float64(e.size.X)
		}
		return position
	})
}

// box returns one that holds the cells, and a margin of some columns and rows.
func (e Extent) box(margin [2]float64) raster.Box {
	const steps, slack = 64, 0.01 // along each side, and as a share of the box
	b := raster.Box{South: 90, West: math.Inf(1), North: -90, East: math.Inf(-1)}
	for i := range steps + 1 {
		along := float64(i) / steps
		for _, share := range [4][2]float64{{along, 0}, {along, 1}, {0, along}, {1, along}} {
			latitude, longitude := e.frame.Place(
				portable.MulAdd(share[0], float64(e.size.X)+margin[0]+margin[0], -margin[0]),
				portable.MulAdd(share[1], float64(e.size.Y)+margin[1]+margin[1], -margin[1]))
			if !math.IsNaN(latitude + longitude) {
				b = raster.Box{
					South: min(b.South, latitude), West: min(b.West, longitude),
					North: max(b.North, latitude), East: max(b.East, longitude),
				}
			}
		}
	}
	middle, half := float64((b.West+b.East)/2), float64((b.East-b.West)*(0.5+slack))
	for _, pole := range []float64{-90, 90} {
		if !e.frame.Cylindrical() && e.holds(e.frame.Position(pole, 0), margin) {
			b.South, b.North, half = min(b.South, pole), max(b.North, pole), 180
		}
	}
	rise, half := float64((b.North-b.South)*slack), min(half, 180)
	return raster.Box{South: b.South - rise, West: middle - half, North: b.North + rise, East: middle + half}
}
