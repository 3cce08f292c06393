package formation

import (
	"math/rand/v2"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/terrain"
)

const probeSide = 4

// A survey is the terrain at a grid of points in one cell. It decides what the land there calls for.
type survey struct {
	*terrain.Terrain
	random  *rand.Rand
	luck    float64 // a kind that suits the cell is tried if its chance is greater
	points  [probeSide * probeSide]icosphere.Point
	samples [probeSide * probeSide]terrain.Sample
}

// A recipe says where a kind stands on land, and how it is shaped.
type recipe struct {
	kind   Kind
	chance float64 // in a cell that suits it, at an amount of 1
	suits  func(*survey, *terrain.Sample) bool
	design func(*builder) (fits bool)
}

var recipes = []recipe{
	{Bridge, 0.1, (*survey).dryCountry, (*builder).bridge},
	{Hoodoos, 0.14, (*survey).dryCountry, (*builder).hoodoos},
	{Crag, 0.18, (*survey).mountainside, (*builder).crag},
	{Cave, 0.12, (*survey).hillside, (*builder).cave},
	{LavaTube, 0.03, (*survey).lavaPlain, (*builder).lavaTube},
}

func (s *survey) kind() terrain.Kind { return s.Params().Layers.Kind }

func (s *survey) dryCountry(at *terrain.Sample) bool {
	return s.HasSea() && at.Moisture < 0.27 && at.Temperature > 2 && at.Sand < 0.1 && at.Ruggedness > 0.06 &&
		at.Slope < 22
}

// Nothing weathers the Moon.
func (s *survey) mountainside(at *terrain.Sample) bool {
	return s.kind() != terrain.Moon && at.Slope > 32 && at.Slope < 55
}

func (s *survey) hillside(at *terrain.Sample) bool {
	return s.kind() != terrain.Moon && s.kind() != terrain.Mars && at.Slope > 24 && at.Slope < 50
}

// Lava is the darker rock.
func (s *survey) lavaPlain(at *terrain.Sample) bool {
	return (s.kind() == terrain.Moon || s.kind() == terrain.Mars) && at.Tone > 0.5 && at.Slope < 8 && at.Sand < 0.3
}

// formation returns the cell's, or nil. What it is does not depend on the luck, only whether it is there.
func (s *survey) formation() *Formation {
	const coastChance, archShare, tries = 0.9, 0.5, 4
	if s.HasSea() {
		for _, shore := range s.shores(tries) {
			kind, design := Stacks, (*builder).stacks
			if s.random.Float64() < archShare {
				kind, design = SeaArch, (*builder).seaArch
			}
			if f := newBuilder(s.Terrain, s.random, kind, shore).build(design); f != nil {
				if s.luck >= coastChance {
					return nil
				}
				return f
			}
		}
	}
	return s.inland(tries)
}

func (s *survey) inland(tries int) *Formation {
	var chosen *recipe
	var spots []icosphere.Point
	total, random := 0.0, s.random
	for i := range recipes {
		var suited []icosphere.Point
		for _, j := range random.Perm(len(s.points)) {
			if at := &s.samples[j]; (at.Height > 5 || !s.HasSea()) && recipes[i].suits(s, at) {
				suited = append(suited, s.points[j])
			}
		}
		if len(suited) == 0 {
			continue
		}
		if total += recipes[i].chance; random.Float64()*total < recipes[i].chance {
			chosen, spots = &recipes[i], suited
		}
	}
	if s.luck >= total {
		return nil
	}
	for _, spot := range spots[:min(tries, len(spots))] {
		b := newBuilder(s.Terrain, random, chosen.kind, spot)
		if f := b.build(chosen.design); f != nil && b.dry() {
			return f
		}
	}
	return nil
}

// shores returns up to some points of height 0, between probes on land and probes at sea.
func (s *survey) shores(most int) (shores []icosphere.Point) {
	const leastRise = 12 // metres between them, below which there is no cliff
	for i := range s.points {
		for _, j := range []int{i + 1, i + probeSide} {
			if j >= len(s.points) || j == i+1 && j%probeSide == 0 || len(shores) == most {
				continue
			}
			land, sea := i, j
			if s.samples[land].Height < s.samples[sea].Height {
				land, sea = sea, land
			}
			if s.samples[land].Height > leastRise && s.samples[sea].Height < 0 {
				shores = append(shores, ShoreBetween(s.Terrain, s.points[land], s.points[sea], 8))
			}
		}
	}
	return shores
}

// ShoreBetween returns a point of land at a shore, found by halving the way from land to sea some times.
func ShoreBetween(t *terrain.Terrain, land, sea icosphere.Point, halvings int) icosphere.Point {
	for range halvings {
		if middle := icosphere.Midpoint(land, sea); t.Height(middle) < 0 {
			sea = middle
		} else {
			land = middle
		}
	}
	return land
}
