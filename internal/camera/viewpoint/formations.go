package viewpoint

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/formation"
	"github.com/planet/planet/internal/system/parallel"
	"github.com/planet/planet/terrain"
)

// The places that are formations. Not every world has them, so they are found by [FindFormation].
const (
	Arch Place = "arch" // a sea arch, or else a natural bridge
	Cave Place = "cave" // or a lava tube
)

// FindFormation returns a good one for a place, in fair weather if it can, or nil if it finds none. It is always
// the same.
func FindFormation(t *terrain.Terrain, atlas *formation.Atlas, place Place) *formation.Formation {
	if atlas.Empty() {
		return nil
	}
	s := newPlaceFinder(t)
	type search struct {
		kind        formation.Kind
		suitability func(*terrain.Sample) float64
	}
	searches := map[Place][]search{
		Arch: {{formation.SeaArch, s.cliffed}, {formation.Bridge, dryAndBroken}},
		Cave: {{formation.Cave, s.hilly}, {formation.LavaTube, darkAndLevel}},
	}[place]
	sunny := s.inFairWeather(atlas)
	for _, search := range searches {
		if f := s.mostSuitable(sunny, search.kind, search.suitability); f != nil {
			return f
		}
		if f := s.search(atlas, search.kind, search.suitability); f != nil {
			return f
		}
	}
	return nil
}

func (s *placeFinder) cliffed(at *terrain.Sample) float64 {
	return ruggedWeight*min(float64(at.Ruggedness), 0.5) + s.pleasant(at) - float64(max(at.Height, -at.Height))/300
}

func (s *placeFinder) hilly(at *terrain.Sample) float64 {
	return min(at.Slope, 30)/15 + s.pleasant(at) - 4*max(float64(at.Moisture)-0.45, 0)
}

func dryAndBroken(at *terrain.Sample) float64 {
	return float64(min(at.Ruggedness, 0.2)*5 - 4*at.Moisture - at.Sand + min(at.Height, 0))
}

func darkAndLevel(at *terrain.Sample) float64 { return float64(at.Tone) - at.Slope/20 }

// inFairWeather returns the formations around the [Sunny] places.
func (s *placeFinder) inFairWeather(atlas *formation.Atlas) []*formation.Formation {
	const around = 0.003 // radii; well within the clearings of weather.frag
	places := Sunny()
	found := make([][]*formation.Formation, len(places))
	parallel.Chunks(len(places), 1, func(i, _ int) {
		found[i] = atlas.Near(s.find(places[i]).Point(), min(around*s.Radius(), 20e3))
	})
	return slices.Concat(found...)
}

// mostSuitable returns the best of some formations that is of a kind and in plain sight, or nil.
func (s *placeFinder) mostSuitable(
	all []*formation.Formation, kind formation.Kind, suitability func(*terrain.Sample) float64,
) (best *formation.Formation) {
	highest := math.Inf(-1)
	for _, f := range all {
		if f.Kind != kind || !s.covers(f.Over) {
			continue
		}
		var at [1]terrain.Sample
		s.Samples([]icosphere.Point{f.Over}, at[:])
		if score := suitability(&at[0]); score > highest && s.inPlainSight(f) {
			best, highest = f, score
		}
	}
	return best
}

// search looks around the most suitable of the surveyed points, in batches, until one has a formation of a kind
// in plain sight. Failing that, it takes the first that it saw.
func (s *placeFinder) search(
	atlas *formation.Atlas, kind formation.Kind, suitability func(*terrain.Sample) float64,
) (hidden *formation.Formation) {
	const batch, most, around = 8, 160, 7000 // points, points and metres
	order, _ := s.rank(suitability)
	for points := range slices.Chunk(order[:min(most, len(order))], batch) {
		found := make([][]*formation.Formation, len(points))
		parallel.Chunks(len(points), 1, func(i, _ int) { found[i] = atlas.Near(s.points[points[i]], around) })
		for _, f := range slices.Concat(found...) {
			if f.Kind != kind || !s.covers(f.Over) {
				continue
			}
			if s.inPlainSight(f) {
				return f
			}
			hidden = cmp.Or(hidden, f)
		}
	}
	return hidden
}

// inPlainSight reports whether no forest hides a formation from the start of its way.
func (s *placeFinder) inPlainSight(f *formation.Formation) bool {
	const sparse = 0.2
	return mostTrees(s.Terrain, icosphere.Toward(f.ToPlanet(f.Way[0]))) <= sparse
}

// Before returns the viewpoint at the start of a formation's way, with the sun behind and to one side.
func Before(t *terrain.Terrain, f *formation.Formation) Viewpoint {
	v := Looking(t, f.ToPlanet(f.Way[0]), f.ToPlanet(f.Way[1]))
	v.SunAzimuth, v.SunElevation = math.Mod(v.Heading+230, 360), 30
	switch f.Kind {
	case formation.LavaTube:
		v.SunElevation = 55 // or none would reach its floor
	case formation.Cave: // straight ahead is the way in
	default:
		v.Pitch += 4
	}
	return v.tidied()
}

// Looking returns the viewpoint at one position in the planet's frame that faces another.
func Looking(t *terrain.Terrain, eye, at mgl64.Vec3) Viewpoint {
	over, ahead := icosphere.Toward(eye), at.Sub(eye).Normalize()
	latitude, longitude := over.LatLon()
	v := Above(t, latitude, longitude, eye.Len()-t.Radius()-t.Floor(over))
	v.Heading, v.Pitch = Bearing(over, ahead), mgl64.RadToDeg(math.Asin(ahead.Dot(over.Unit())))
	return v
}
