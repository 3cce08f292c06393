package viewpoint

import (
	"math"
	"math/rand/v2"

	"github.com/planet/planet/terrain"
)

// Random returns the nth set of some views from dry land, or from the terrain's regional data. Their places, headings
// and light are left to chance. Where there is hardly any land, some are over water.
func Random(t *terrain.Terrain, n uint64, count int) []Viewpoint {
	const tries, eyeLevel = 2000, 2
	const lowestSun, highestSun = 15, 55 // degrees; toward the poles it is no higher than at noon in summer
	random, points := rand.New(rand.NewPCG(n, uint64(t.Seed()))), t.Spread(1<<17)
	views := make([]Viewpoint, count)
	for i := range views {
		p := points[random.IntN(len(points))]
		for try := 0; try < tries && t.WaterAt(p).Depth > 0; try++ {
			p = points[random.IntN(len(points))]
		}
		latitude, longitude := p.LatLon()
		v := Above(t, latitude, longitude, eyeLevel)
		v.Heading, v.SunAzimuth = float64(random.IntN(360)), float64(random.IntN(360))
		v.SunElevation = float64(lowestSun + random.IntN(min(highestSun, 113-int(math.Abs(latitude)))-lowestSun))
		views[i] = clearOfTrees(t, v).Rounded(t.Radius())
	}
	return views
}

// Raised returns the view from another altitude over its place. The higher it is, the more it looks down.
func (s Viewpoint) Raised(t *terrain.Terrain, altitude float64) Viewpoint {
	tilt := 4 * (math.Log10(max(altitude, 2)) - 1.5)
	s.Altitude, s.Pitch = altitude, math.Round(max(Above(t, 0, 0, altitude).Pitch-tilt, -90))
	return s
}
