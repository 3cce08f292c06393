// Package generator2 is terrain generator 2, whose land is shaped by plates and by water. Users' seeds depend on every
// bit of its heights, so once released nothing here or in its subpackages may change a result.
//
// It works in two stages. The first runs once, on the nodes of a grid that are 30 km apart: plates raise the land,
// winds bring rain, and rivers find their way to the sea. That gives a drainage.Network. The second is a noise graph,
// which cuts the network's valleys at any point, and adds gullies, dunes and ground.
//
// The first stage is in metres on a planet of Earth's size. It must give the same bits on every platform: take
// functions from package portable, and convert any product that is then added to.
package generator2

import (
	"math"
	"runtime/debug"
	"sync"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/drainage"
	"github.com/planet/planet/internal/portable"
	"github.com/planet/planet/internal/system/parallel"
	"github.com/planet/planet/noise"
	"github.com/planet/planet/terrain/internal/fields"
	"github.com/planet/planet/terrain/internal/generator2/flood"
	"github.com/planet/planet/terrain/internal/generator2/tiles"
)

const (
	km          = 1000.0
	earthRadius = 6371 * km
)

// Params are the dials of generator 2. Those of package terrain explain them and give their ranges.
type Params struct {
	Radius                                                                float64
	Sea                                                                   bool
	Plates                                                                int
	Land, Relief, Detail, Uplift, Rain                                    float64
	Mountains, Erosion, Volcanoes, Faults, Craters, Dunes, Ground, Stones float64
	Equator, Poles, Lapse, Moisture                                       float64
}

// A planet is the first stage. Its slices have an entry for each node.
type planet struct {
	Params
	seed int64
	grid *drainage.Grid

	// Factors on lengths, each 1 at Earth's radius. A small planet has fewer cells, so that its slopes stay the same.
	heightScale, widthScale float64

	areas      []float32 // about 1 on average
	ranks      []float32 // by height, from −1 in the deepest sea, through 0 at the shore, to 1 on the highest land
	inland     []float32 // the share of land within about 100 km
	ruggedness []float32 // the relief that the plates call for
	knolls     []float32 // noise within about ±0.5, on the scale of a few cells
	volcanism  []float32 // the chance of a volcano
	hardness   []float32 // from 0 to 1: level beds of hard rock
	youth      []float32 // from 0 to 1: a sea floor that sediment has not smoothed
	moisture   []float32

	heights   []float32 // the mean of the ground
	reliefs   []float32 // from the floors of the valleys to the summits
	floors    []float32
	levels    []float32 // of the water at a cell's inlets
	flows     []float32 // in m³/s, at its outlet
	receivers []int32   // or one of the constants for those that have none
	order     []int32   // the cells that have valleys, each after its receiver

	bottoms []drainage.Bottom
	fills   []float32 // those that lakes and salt pans need

	spare []float32 // for blur
}

// Generate returns the terrain of a seed. The parameters must be within their ranges.
//
// Rivers drown some of the land that the plates lay out, and silt adds some. Where that misses the share of land, as it
// does for extreme ones, the planet is made again with a share that makes up for it.
func Generate(seed int64, params Params) (f fields.Set) {
	const attempts = 6
	want := params.Land
	for attempt := range attempts {
		f = generate(seed, params)
		got := landShare(f)
		if math.Abs(got-want) < min(0.007, want/5, (1-want)/5) || params.Relief == 0 {
			break
		}
		// The odds of land stay within their range, whatever the correction.
		miss := clamp(want*(1-got)/(float64((1-want)*got)+1e-9), 0.4, 2.5)
		odds := params.Land / (1 - params.Land) * portable.Pow(miss, 2/float64(2+attempt))
		params.Land = float64(odds) / (1 + float64(odds))
	}
	return f
}

func generate(seed int64, params Params) fields.Set {
	var ready sync.WaitGroup
	ready.Go(func() { tiles.All() })

	p := newPlanet(seed, params)
	p.movePlates()
	p.blowWinds()
	p.runRivers()
	p.raiseVolcanoes()
	p.gather()
	p.fillLakes()
	p.findReliefs()
	ready.Wait()
	if p.grid.Divisions == drainage.MaxDivisions {
		debug.FreeOSMemory() // that of making the tiles, before the network takes its own
	}
	return p.landforms(p.network())
}

func landShare(f fields.Set) float64 {
	points, program := icosphere.Spiral(1<<15), f.Graph.Compile(f.Height).WithGradients(0)
	heights, land := make([]noise.Sample, len(points)), 0
	parallel.Chunks(len(points), 1024, func(from, to int) { program.Eval(points[from:to], heights[from:to]) })
	for _, h := range heights {
		if h.Value > 0 {
			land++
		}
	}
	return float64(land) / float64(len(points))
}

func newPlanet(seed int64, params Params) *planet {
	const fewest = 24 // divisions
	mapScale := params.Radius / earthRadius
	p := &planet{Params: params, seed: seed}
	p.heightScale = min(portable.Pow(mapScale, 0.75), portable.Pow(mapScale, 0.2))
	divisions := min(max(math.Round(drainage.MaxDivisions*mapScale/p.heightScale), fewest), drainage.MaxDivisions)
	p.widthScale, p.grid = mapScale*drainage.MaxDivisions/divisions, drainage.NewGrid(int(divisions))

	nodes := len(p.grid.Directions)
	for _, values := range []*[]float32{
		&p.areas, &p.ranks, &p.inland, &p.ruggedness, &p.knolls, &p.youth, &p.volcanism, &p.hardness, &p.moisture,
		&p.heights, &p.reliefs, &p.floors, &p.levels, &p.flows, &p.spare,
	} {
		*values = make([]float32, nodes)
	}
	p.receivers, p.order, p.bottoms = make([]int32, nodes), make([]int32, 0, nodes), make([]drainage.Bottom, nodes)
	p.eachNode(func(node int32) {
		a, b := p.direction(node), p.direction(p.grid.Neighbours[node][0])
		c := p.direction(p.grid.Neighbours[node][1])
		p.areas[node] = float32(math.Abs(b.sub(a).cross(c.sub(a)).dot(a)) * float64(len(p.areas)) / (4 * math.Pi))
	})
	return p
}

// eachNode works on the nodes in no set order.
func (p *planet) eachNode(work func(node int32)) {
	parallel.Chunks(len(p.grid.Directions), 4096, func(from, to int) {
		for node := from; node < to; node++ {
			work(int32(node))
		}
	})
}

func (p *planet) direction(node int32) vector {
	d := p.grid.Directions[node]
	return vector{float64(d[0]), float64(d[1]), float64(d[2])}
}

// A draw is one use of chance.
type draw int

const (
	plateDraw draw = iota
	fractureDraw
	hotSpotDraw
	seamountDraw
	routeDraw
	basinDraw
	lakeDraw
	volcanoDraw
	coneDraw
	tileDraw
	fillDraw
)

func (p *planet) word(d draw, n int) uint64 { return flood.Hash(flood.Hash(uint64(p.seed), int(d)), n) }

// chance returns the nth number of a draw, from 0 to 1.
func (p *planet) chance(d draw, n int) float64 {
	return float64(flood.Uniform(flood.Hash(uint64(p.seed), int(d)), n))
}

// blur replaces each value by its mean with its neighbours', some times over.
func (p *planet) blur(values []float32, times int) {
	for range times {
		p.eachNode(func(node int32) {
			sum := values[node]
			for _, other := range &p.grid.Neighbours[node] {
				sum += values[other]
			}
			p.spare[node] = sum / 7
		})
		copy(values, p.spare)
	}
}
