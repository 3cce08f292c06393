// Package fields defines what a terrain generator must produce.
package fields

import "github.com/planet/planet/noise"

// A Set is a terrain as fields of one noise graph. Package terrain's Sample gives their units and ranges.
type Set struct {
	Graph *noise.Graph

	Height, Ruggedness                                      noise.Field
	Temperature, Moisture, Sand, Stone, Tone, Ridges, Blend noise.Field

	Uphill *noise.Vector // about the gradient of the height, to steer gullies by; nil if that is not known
}
