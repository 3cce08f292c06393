package generator2

import (
	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/system/parallel"
	"github.com/planet/planet/noise"
)

// patterns are the noises at a node. Each is mostly within ±0.5.
type patterns struct {
	direction             vector
	place                 vector  // where the node is among the plates
	crust, coasts         float64 // the broad and the fine part of the crust's thickness
	sutures, branches     float64 // ranges lie where these are 0: the old ones, and those within a belt
	uplands, vigour, beds float64 // over thousands of kilometres
	swells, knolls        float64 // over hundreds, and over a few cells
}

// eachPattern works on the nodes in no set order.
func (p *planet) eachPattern(work func(node int32, at *patterns)) {
	g := noise.NewGraph(p.seed, earthRadius)
	fbm := func(name string, longest, shortest, gain float64) noise.Field {
		return g.FBM(noise.Octaves{
			Name: name, Longest: longest * km, Shortest: shortest * km, Amplitude: 1, Gain: gain,
		})
	}
	drift := g.Swirl(noise.Octaves{
		Name: "drift", Longest: 3900 * km, Shortest: 490 * km, Amplitude: 1150 * km, Gain: 0.45,
	})
	outputs := []noise.Field{
		drift[0], drift[1], drift[2], fbm("crust", 3900, 490, 0.5), fbm("coasts", 490, 61, 0.6),
		fbm("sutures", 3900, 490, 0.4), fbm("branches", 980, 245, 0.4), fbm("uplands", 3900, 245, 0.52),
		fbm("vigour", 1960, 490, 0.6), fbm("beds", 1960, 490, 0.6), fbm("swells", 490, 122, 0.6), fbm("knolls", 122,
			61, 0.9),
	}
	program := g.Compile(outputs...).WithGradients(0)
	parallel.Chunks(len(p.areas), 16384, func(from, to int) {
		var points [noise.Batch]icosphere.Point
		var at patterns
		samples := make([]noise.Sample, len(outputs)*noise.Batch)
		for ; from < to; from += noise.Batch {
			batch := points[:min(noise.Batch, to-from)]
			for i := range batch {
				d := p.direction(int32(from + i)).times(icosphere.One)
				batch[i] = icosphere.Point{int64(d.x), int64(d.y), int64(d.z)}
			}
			program.Eval(batch, samples[:len(outputs)*len(batch)])
			for i := range batch {
				v := func(output int) float64 { return float64(samples[len(outputs)*i+output].Value) }
				place := p.direction(int32(from + i)).add(vector{v(0), v(1), v(2)}.times(1 / earthRadius)).unit()
				at = patterns{
					p.direction(int32(from + i)), place, v(3), v(4), v(5), v(6), v(7), v(8), v(9), v(10), v(11),
				}
				work(int32(from+i), &at)
			}
		}
	})
}
