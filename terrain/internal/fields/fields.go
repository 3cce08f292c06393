// Package fields defines what a terrain generator must produce.
package fields

import (
	"iter"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/noise"
)

// A Set is a terrain as fields of one noise graph. Package terrain's Sample gives their units and ranges.
type Set struct {
	Graph *noise.Graph

	Height, Ruggedness                                      noise.Field
	Temperature, Moisture, Sand, Stone, Tone, Ridges, Blend noise.Field

	Uphill *noise.Vector // about the gradient of the height, to steer gullies by; nil if that is not known
	Water  *Water        // nil if there is none but the sea
}

// Water is rivers and lakes.
type Water struct {
	Depth     noise.Field // in metres above the height; 0 on dry ground
	Discharge noise.Field // in m³/s; 0 off rivers
	Cover     noise.Field // the share of the footprint that is under water
	Salt      noise.Field // from 0 to 1: the crust of a closed basin
	Damp      noise.Field // from 0 to 1: the ground that water has wetted at its edge

	// Reaches yields the streams that have at least some discharge, in each disc that is wanted.
	Reaches func(leastDischarge float64, wanted func(centre icosphere.Point, radius float64) bool) iter.Seq[Reach]
}

// A Reach is a stretch of a stream, from upstream down.
type Reach struct {
	Points    []icosphere.Point
	Discharge float64 // in m³/s, at its lower end
}
