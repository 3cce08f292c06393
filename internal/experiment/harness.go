package experiment

import (
	"fmt"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/input/limits"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/render"
)

// A Harness does the jobs of a plan. It holds one world at a time.
type Harness struct {
	context *gpu.Context
	plan    *Plan
	cases   []Case
	methods []gpu.Registration
	timer   Timer
	targets map[int]float64 // by case, as found for its AtError

	world      int
	renderer   *render.Renderer
	flights    []flight.Flight
	warm       map[string]bool // the series whose shaders have run on this world
	references map[referenceKey]reference
}

// NewHarness returns a harness. The plan must have passed its Check with the methods offered.
func NewHarness(c *gpu.Context, plan *Plan, offered []gpu.Registration, timer Timer) *Harness {
	h := &Harness{context: c, plan: plan, cases: plan.Cases(), timer: timer, targets: map[int]float64{}}
	for _, name := range plan.Methods {
		method, _ := limits.Method(offered, name)
		h.methods = append(h.methods, method)
	}
	return h
}

// Release frees the world that the harness holds.
func (h *Harness) Release() {
	if h.renderer != nil {
		h.renderer.Release()
		h.renderer = nil
	}
}

func (h *Harness) enter(index int) error {
	if h.renderer != nil && h.world == index {
		return nil
	}
	h.Release()
	w, err := h.plan.Worlds[index].Build()
	if err != nil {
		return err
	}
	h.world, h.flights, h.warm = index, make([]flight.Flight, len(h.plan.Flights)), map[string]bool{}
	h.references = map[referenceKey]reference{}
	for i, f := range h.plan.Flights {
		if h.flights[i], err = f.Over(w.Terrain); err != nil {
			return err
		}
	}
	h.renderer, err = render.New(h.context, w)
	return err
}

// Do does a job. A method's error or panic is recorded, so that the sweep can go on; any other is returned.
func (h *Harness) Do(job Job) (record Record, err error) {
	c := h.cases[job.Case]
	if err := h.enter(c.World); err != nil {
		return record, err
	}
	t := &trial{Harness: h, Case: c, flight: h.flights[c.Flight]}
	t.stretches = t.flight.Stretches(h.plan.Frames)
	err = Recovering(h.context, func() (err error) {
		passes := 0
		if c.AtError > 0 {
			if h.targets[job.Case] == 0 || job.Run == 0 {
				found, n, err := search(c.AtError, t.measureError)
				if err != nil {
					return err
				}
				h.targets[job.Case], passes = found, n+1
			}
			t.Target.Error = h.targets[job.Case]
		}
		if job.Run == 0 {
			if record.Metering, record.Pictures, err = t.meter(); err == nil {
				record.Metering.Target, record.Metering.Passes = h.targets[job.Case], passes
			}
			return err
		}
		if series := h.plan.series(c); !h.warm[series] {
			h.warm[series] = true
			if _, err := t.time(t.stretches[:1]); err != nil {
				return err
			}
		}
		record.Timing, err = t.time(t.stretches)
		return err
	})
	if err != nil {
		record = Record{Failure: err.Error()}
	}
	return record, nil
}

// A trial is a job under way. Each has a new instance of its method.
type trial struct {
	*Harness
	Case
	flight    flight.Flight
	stretches []lod.Range
	method    gpu.Method
	silent    Silence // since it was opened
}

func (t *trial) open() (err error) {
	t.silent = Silence{true, true, true, true}
	t.method, err = t.methods[t.Method].Open(t.renderer.Scene(), gpu.Options{Level: t.plan.Level})
	return err
}

func (t *trial) view(frame int) lod.View { return t.flight[max(frame, 0)].View(t.plan.Size()) }

func (t *trial) update(frame int) (lod.Stats, error) {
	stats, err := t.method.Update(t.view(frame), t.Target)
	t.silent.hear(stats)
	return stats, err
}

func (t *trial) settle(frame int) error {
	if _, err := lod.Settle(func() (lod.Stats, error) { return t.update(frame) }); err != nil {
		return fmt.Errorf("frame %d: %w", max(frame, 0), err)
	}
	return nil
}

func (t *trial) draw(frame int, show render.Show) error {
	pose := t.flight[max(frame, 0)]
	return t.renderer.Draw(t.method, render.Frame{
		View: t.view(frame), Sun: pose.Sun, Time: pose.Time, Show: show, Quality: t.plan.Quality, Shading: t.Shading,
		NoPlants: !t.plan.Plants, NoFormations: true,
	})
}
