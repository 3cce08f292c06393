package coords

import (
	"fmt"
	"math"
	"strings"

	"github.com/planet/planet/internal/input/setting"
)

// A Region lies between two parallels and two meridians, in degrees. West is from −180 up to 180, and East up to a
// turn beyond it, so a region across the date line ends above 180.
type Region struct{ South, West, North, East float64 }

// Globe returns the whole planet.
func Globe() Region { return Region{-90, -180, 90, 180} }

// UnmarshalText reads SOUTH,WEST,NORTH,EAST. The region runs east from WEST, and longitudes may be in any turn.
func (r *Region) UnmarshalText(text []byte) (err error) {
	const least = 1e-9 // degrees, which is finer than any terrain
	parts := strings.Split(string(text), ",")
	if len(parts) != 4 {
		return fmt.Errorf("%q is not SOUTH,WEST,NORTH,EAST, such as 40,-10,50,5", text)
	}
	for i, field := range []*float64{&r.South, &r.West, &r.North, &r.East} {
		if *field, err = setting.ParseNumber(parts[i]); err != nil {
			return err
		}
	}
	span := r.East - r.West
	if span < 0 {
		span = 360 - math.Mod(-span, 360)
	}
	switch {
	case r.South < -90 || r.North > 90 || r.North-r.South < least:
		return fmt.Errorf("in %q, SOUTH must be below NORTH, and both from -90 to 90", text)
	case !(span >= least && span <= 360):
		return fmt.Errorf("in %q, EAST must differ from WEST, by at most 360", text)
	}
	if west := r.West - 360*math.Floor((r.West+180)/360); west != r.West || r.East < west {
		r.West, r.East = west, west+span
	}
	return nil
}

// Extent returns the region's width at its middle latitude and its height, in degrees of arc.
func (r Region) Extent() (width, height float64) {
	return (r.East - r.West) * math.Cos((r.South+r.North)*math.Pi/360), r.North - r.South
}

// Centre returns the middle of the region, or its pole if it goes all round one.
func (r Region) Centre() Place {
	if r.East-r.West == 360 && (r.North == 90) != (r.South == -90) {
		return Place{math.Copysign(90, r.North+r.South), 0}
	}
	return Place{(r.South + r.North) / 2, (r.West + r.East) / 2}
}
