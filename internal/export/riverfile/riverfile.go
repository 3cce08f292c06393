// Package riverfile writes a terrain's rivers as GeoJSON (RFC 7946).
package riverfile

import (
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/input/coords"
	"github.com/planet/planet/terrain"
)

type feature struct {
	Type       string `json:"type"`
	Properties struct {
		Discharge float32 `json:"discharge"` // m³/s
	} `json:"properties"`
	Geometry struct {
		Type        string     `json:"type"`
		Coordinates []position `json:"coordinates"`
	} `json:"geometry"`
}

// A position is a longitude, a latitude and a height in metres.
type position [3]float64

// Write writes a LineString for each reach in a region that carries at least some m³/s, and returns their number.
func Write(w io.Writer, t *terrain.Terrain, region coords.Region, leastDischarge float64) (count int, err error) {
	if _, err := io.WriteString(w, `{"type":"FeatureCollection","features":[`+"\n"); err != nil {
		return 0, err
	}
	near := func(centre icosphere.Point, metres float64) bool {
		return within(region, centre, mgl64.RadToDeg(metres/t.Radius()))
	}
	lines, separator := json.NewEncoder(w), ""
	for reach := range t.Rivers(leastDischarge, near) {
		f := feature{Type: "Feature"}
		f.Properties.Discharge, f.Geometry.Type = float32(reach.Discharge), "LineString"
		for f.Geometry.Coordinates = range pieces(reach, region) {
			if _, err := fmt.Fprint(w, separator); err != nil {
				return count, err
			}
			if err := lines.Encode(f); err != nil {
				return count, err
			}
			count, separator = count+1, ","
		}
	}
	_, err = io.WriteString(w, "]}\n")
	return count, err
}

// within reports whether a point is in a region, or may be within some degrees of arc of it.
func within(r coords.Region, p icosphere.Point, margin float64) bool {
	latitude, longitude := p.LatLon()
	if latitude < r.South-margin || latitude > r.North+margin {
		return false
	}
	margin /= math.Cos(mgl64.DegToRad(min(math.Abs(latitude)+margin, 90)))
	return math.Abs(math.Remainder(longitude-(r.West+r.East)/2, 360)) <= (r.East-r.West)/2+margin
}

// pieces yields the parts of a reach that lie in a region. It cuts them at the date line, as GeoJSON asks.
func pieces(reach terrain.Reach, region coords.Region) iter.Seq[[]position] {
	round := func(x, scale float64) float64 { return math.Round(x*scale) / scale }
	return func(yield func([]position) bool) {
		var line []position
		for i, p := range reach.Points {
			latitude, longitude := p.LatLon()
			inside := within(region, p, 0)
			if !inside || line != nil && math.Abs(longitude-line[len(line)-1][0]) > 180 {
				if len(line) > 1 && !yield(line) {
					return
				}
				line = nil
			}
			if inside { // to a centimetre and a millimetre on Earth
				line = append(line,
					position{round(longitude, 1e7), round(latitude, 1e7), round(float64(reach.Levels[i]), 1e3)})
			}
		}
		if len(line) > 1 {
			yield(line)
		}
	}
}
