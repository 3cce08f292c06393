package experiment

import (
	"slices"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/methods"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/render"
)

// DefaultPlan returns an experiment that takes minutes on a GPU, or else on a software renderer. It has no worlds yet.
func DefaultPlan(offered []gpu.Registration, software bool) Plan {
	p := Plan{
		Criteria: []lod.Criterion{lod.ByError}, Shadings: []render.Shading{""}, Budgets: []int{0}, Level: 6,
		Errors: []float64{1, 2, 4}, Flights: []flight.Source{{Name: flight.Descent}, {Name: flight.Skim}},
		Width: 1280, Height: 720, Show: render.Shaded, Quality: render.High, Frames: 120, MeterEvery: 10, Runs: 5,
		PopFrames: 80,
	}
	if software {
		p.Errors, p.Flights = []float64{2, 4, 8}, p.Flights[:1]
		p.Width, p.Height, p.Show, p.Quality = 320, 180, render.Mask, render.Low
		p.Frames, p.MeterEvery, p.Runs = 12, 1, 4
	}
	for _, m := range offered {
		if methods.IsAdaptive(m) {
			p.Methods = append(p.Methods, m.Name)
		}
	}
	return p
}

// SetFlights replaces the plan's flights by those of some names or files, or by all that are built in for "all".
func (p *Plan) SetFlights(names []string) (err error) {
	if slices.Equal(names, []string{"all"}) {
		names = flight.Names()
	}
	p.Flights = make([]flight.Source, len(names))
	for i, name := range names {
		if p.Flights[i], err = flight.Find(name); err != nil {
			return err
		}
	}
	return nil
}
