package render

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// The counterparts of these are in storms.glsl.
const (
	lowCount, hurricaneCount = 20, 4 // at most, in each pattern of the weather
	lowReach, hurricaneReach = 6, 3  // sizes from the centre, beyond which a storm changes nothing
)

// A storm is a cyclone.
type storm struct {
	centre  mgl64.Vec3
	size    float64 // radii of the planet
	winding float64 // radians by which it has turned its centre
	bearing float64 // radians by which all of it is turned
}

// lows returns the extratropical cyclones of a pattern. They follow each other along a track in each hemisphere.
func (r *Renderer) lows(pattern uint64) []storm {
	const (
		lowest, highest   = 38.0, 66.0  // degrees of latitude
		smallest, largest = 0.075, 0.14 // radii
		youngest, oldest  = 2.5, 8.5    // radians of winding
	)
	storms, first := make([]storm, lowCount), r.random(1000 * pattern)[0]
	for i := range storms {
		place, shape := r.random(1000*pattern+uint64(100+i)), r.random(1000*pattern+uint64(200+i))
		// Neighbours on a track lie in different halves of its width, so that they seldom run together.
		latitude := mgl64.DegToRad(lowest+(highest-lowest)*(place[0]+float64(i/2%2))/2) * float64(1-i%2*2)
		longitude := 2 * math.Pi * (first + (float64(i)+1.2*place[1])/lowCount)
		storms[i] = storm{
			centre: mgl64.SphericalToCartesian(1, math.Pi/2-latitude, longitude),
			size:   smallest + (largest-smallest)*shape[0], winding: youngest + (oldest-youngest)*shape[1],
			bearing: 0.7 * (shape[2] - 0.5),
		}
	}
	return storms
}

// hurricanes returns the tropical cyclones of a pattern: over wide, warm sea, and away from the clearings.
func (r *Renderer) hurricanes(pattern uint64, sites []climateSite, clearings []mgl64.Vec3) []storm {
	const (
		lowest, highest   = 0.14, 0.45  // sines of latitude: nearer the equator nothing turns them
		smallest, largest = 0.045, 0.07 // radii
		apart             = 0.7         // radii
		tries             = 400
	)
	var storms []storm
	for try := uint64(0); try < tries && len(storms) < hurricaneCount; try++ {
		random := r.random(1000*pattern + 300 + try)
		site, size := sites[int(random[0]*float64(len(sites)))], smallest+(largest-smallest)*random[1]
		within := func(radii float64, p mgl64.Vec3) bool { return p.Sub(site.up).LenSqr() < radii*radii }
		cools := func(s climateSite) bool { return s.sea*s.tropical < 0.5 && within(size, s.up) }
		if sine := math.Abs(site.up[2]); sine < lowest || sine > highest || site.sea*site.tropical < 0.9 ||
			slices.ContainsFunc(storms, func(s storm) bool { return within(apart, s.centre) }) ||
			slices.ContainsFunc(clearings, func(p mgl64.Vec3) bool { return within(hurricaneReach*size, p) }) ||
			slices.ContainsFunc(sites, cools) {
			continue
		}
		storms = append(storms, storm{site.up, size, 2 + random[2], 2 * math.Pi * random[2]})
	}
	return storms
}
