package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/portable"
	"github.com/planet/planet/internal/system/parallel"
	"github.com/planet/planet/terrain"
)

// The climate map is a volume with the planet inside it. That has no seams, and is cheaper to read than a cube map.
// The counterparts are in climate.glsl.
const (
	climateSide   = 64   // texels
	climateRadius = 30   // of the planet, in texels
	humidityRange = 4.0  // between the bytes 0 and 255
	climateSites  = 9000 // at which the terrain is sampled: about one a texel
)

// A climateSite is what the ground at a place does to the clouds over it.
type climateSite struct {
	up       mgl64.Vec3
	humidity float64 // what it adds to the weather's, with a mean of 0 over the planet
	sea      float64 // 1 over open water
	tropical float64 // 1 where it is warm and wet enough for deep convection
}

// ramp goes smoothly from 0 to 1 as x goes from one value to another, which may be less.
func ramp(from, to, x float64) float64 { return portable.Smoothstep((x - from) / (to - from)) }

// sampleClimate returns sites that are spread evenly over a terrain.
func sampleClimate(t *terrain.Terrain) []climateSite {
	const (
		seaHumidity = 0.25  // over that of land with the same moisture
		freezing    = -10.0 // °C of yearly mean, below which the sea is mostly ice
		convecting  = 24.0  // °C, above which air rises through the whole troposphere
	)
	points, samples := icosphere.Spiral(climateSites), make([]terrain.Sample, climateSites)
	coarse := t.Without(t.Radius() / climateRadius)
	parallel.Chunks(climateSites, 512, func(from, to int) { coarse.Samples(points[from:to], samples[from:to]) })
	sites := make([]climateSite, climateSites)
	for i, s := range samples {
		site, moisture, temperature := &sites[i], float64(s.Moisture), float64(s.Temperature)
		site.up = points[i].Unit()
		if t.HasSea() && s.Height < 0 {
			site.sea = ramp(freezing-4, freezing+4, temperature)
		}
		site.tropical = ramp(convecting-5, convecting, temperature) * ramp(0.3, 0.6, moisture)
		// Deserts are far clearer than steppe, but rain forest is little cloudier than woodland.
		overLand := 1.7*ramp(-0.05, 0.55, moisture) + 0.3*moisture
		overSea := seaHumidity + 0.9 + 0.9*ramp(0.1, 0.7, moisture) + 0.25*ramp(convecting, 10, temperature)
		site.humidity = overLand + site.sea*(overSea-overLand) - 0.3*ramp(freezing, 2*freezing, temperature)
	}
	addUpwelling(sites)
	mean := 0.0
	for _, site := range sites {
		mean += site.humidity / climateSites
	}
	for i := range sites {
		sites[i].humidity -= mean // so that the cover is the dial's in any climate
	}
	return sites
}

// addUpwelling makes the subtropical sea humid to the west of land. Cold water wells up there, and keeps a deck of
// stratocumulus under the dry air. The sites must be in order of latitude.
func addUpwelling(sites []climateSite) {
	const (
		humidity = 0.85
		reach    = 0.3  // radii from the coast
		breadth  = 0.05 // sine of latitude, to either side, within which land counts
	)
	window := int(breadth / 2 * float64(len(sites)))
	for i := window; i < len(sites)-window; i++ {
		site := &sites[i]
		subtropical := site.sea * ramp(0.15, 0.3, math.Abs(site.up[2])) * ramp(0.68, 0.52, math.Abs(site.up[2]))
		if subtropical == 0 {
			continue
		}
		land, all := 0.0, 1e-9
		x, y := site.up[0], site.up[1]
		for j := i - window; j <= i+window; j++ {
			other := &sites[j]
			if east := x*other.up[1] - y*other.up[0]; east > 0 && east < reach && x*other.up[0]+y*other.up[1] > 0 {
				land, all = land+1-other.sea, all+1
			}
		}
		upwelling := subtropical * ramp(0.05, 0.6, land/all)
		site.humidity, site.tropical = site.humidity+humidity*upwelling*(1-site.tropical/2), site.tropical*(1-upwelling)
	}
}

// climateTexels returns the climate map. Each texel near the surface is a weighted mean of the sites around it.
func climateTexels(sites []climateSite, clearings []mgl64.Vec3) []uint8 {
	sums := make([][5]float32, climateSide*climateSide*climateSide) // four channels, then the weight
	for _, s := range sites {
		sheltered := 0.0
		for _, clearing := range clearings {
			sheltered = max(sheltered, ramp(3, 1.5, climateRadius*s.up.Sub(clearing).Len()))
		}
		values := [...]float64{0.5 + s.humidity/humidityRange, s.sea, s.tropical, sheltered, 1}
		first, weights := 0, [3][3]float64{} // of a quadratic B-spline along each axis
		for axis := 2; axis >= 0; axis-- {
			whole, part := math.Modf(climateSide/2 + climateRadius*s.up[axis])
			first = first*climateSide + int(whole) - 1
			weights[axis] = [3]float64{(1 - part) * (1 - part) / 2, 0.5 + part*(1-part), part * part / 2}
		}
		for i := range 27 {
			x, y, z := i%3, i/3%3, i/9
			sum := &sums[first+(z*climateSide+y)*climateSide+x]
			for channel, value := range values {
				sum[channel] += float32(weights[0][x] * weights[1][y] * weights[2][z] * value)
			}
		}
	}
	texels := make([]uint8, 4*len(sums))
	for i, sum := range sums {
		for channel := 0; channel < 4 && sum[4] > 0; channel++ {
			texels[4*i+channel] = uint8(255*min(max(sum[channel]/sum[4], 0), 1) + 0.5)
		}
	}
	return texels
}
