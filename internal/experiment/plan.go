// Package experiment runs experiments that compare methods of level of detail, and sums them up.
//
// A [Plan] spreads into cases. Each case has one untimed job that meters what was drawn, and some timed ones.
// A [Sweep] has a [Harness] do each job, and keeps its [Record] in a [Store]. [Summarise] makes rows of the records.
package experiment

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"

	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/input/datapath"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/render"
	"github.com/planet/planet/world"
)

// Version is the version of the files that this package writes, and the newest that it reads.
const Version = 1

// A Plan is an experiment: every combination of the items of its lists. It holds all that is needed to repeat it.
type Plan struct {
	Methods  []string         `json:"methods"` // one that is named twice is compared with itself
	Criteria []lod.Criterion  `json:"criteria"`
	Shadings []render.Shading `json:"shadings"` // empty text is the quality's own
	Errors   []float64        `json:"errors"`
	AtErrors []float64        `json:"at_errors,omitempty"` // measured errors, for which each series's target is sought
	Budgets  []int            `json:"max_triangles"`       // 0 is none

	Level      int            `json:"level"`
	NoCull     bool           `json:"no_cull"`
	Width      int            `json:"width"`
	Height     int            `json:"height"`
	Show       render.Show    `json:"show"`
	Quality    render.Quality `json:"quality"`
	Frames     int            `json:"frames"`
	MeterEvery int            `json:"meter_every"`
	Runs       int            `json:"runs"` // 0 measures quality alone
	NoPictures bool           `json:"no_pictures"`
	Plants     bool           `json:"plants,omitempty"`
	PopFrames  int            `json:"pop_frames,omitempty"` // in which to see the surface move, besides those metered
	Metrics    []Metric       `json:"metrics,omitempty"`

	Flights []flight.Source `json:"flights"`
	Worlds  []World         `json:"worlds"`
}

// hash identifies the plan in its records. For those to stay valid, a field added to Plan must be omitted when unset.
func (p *Plan) hash() string {
	content, _ := json.Marshal(p.withFiles(datapath.Strip)) // it holds nothing that JSON lacks
	return fmt.Sprintf("%.8x", sha256.Sum256(content))
}

// withFiles returns the plan with a change made to each world file.
func (p Plan) withFiles(change func(file string) string) Plan {
	p.Worlds = slices.Clone(p.Worlds)
	for i := range p.Worlds {
		p.Worlds[i].File = change(p.Worlds[i].File)
	}
	return p
}

// moved takes a plan whose paths of data count from one folder, and returns one whose paths count from another.
func (p Plan) moved(from, to string) Plan {
	return p.withFiles(func(file string) string { return datapath.Move(file, from, to) })
}

// differences is [Differences], except that data may lie anywhere. Its hashes say whether it is the same.
func (p Plan) differences(other Plan) []string {
	return Differences(p.withFiles(datapath.Strip), other.withFiles(datapath.Strip))
}

// Size returns the size of the picture in pixels.
func (p *Plan) Size() image.Point { return image.Pt(p.Width, p.Height) }

// A World is a world file with what tables say of it.
type World struct {
	Name        string     `json:"name"` // of its preset or file
	Seed        world.Seed `json:"seed"`
	Fingerprint string     `json:"fingerprint"`
	File        string     `json:"file"`
}

// WorldOf describes a world.
func WorldOf(name string, w *world.World) World {
	return World{name, w.Spec.Seed, w.Fingerprint(), string(w.File())}
}

// Build makes the world again.
func (w World) Build() (*world.World, error) {
	spec, err := world.Preset(world.Presets()[0])
	if err == nil {
		_, err = spec.Read([]byte(w.File))
	}
	if err != nil {
		return nil, fmt.Errorf("the world %s: %w", w.Name, err)
	}
	return world.Build(spec)
}

// A Case is one combination, and one row of the results.
type Case struct {
	World, Flight, Method int // indices in the plan
	Target                lod.Target
	AtError               float64 // if not 0, the measured error for which the target's is to be found
	Shading               render.Shading
}

// Cases returns the combinations, in the order of the results.
func (p *Plan) Cases() []Case {
	cases := []Case{{Target: lod.Target{NoCull: p.NoCull}}}
	sweep := func(n int, set func(c *Case, i int)) {
		next := make([]Case, 0, n*len(cases))
		for _, c := range cases {
			for i := range n {
				set(&c, i)
				next = append(next, c)
			}
		}
		cases = next
	}
	sweep(len(p.Worlds), func(c *Case, i int) { c.World = i })
	sweep(len(p.Flights), func(c *Case, i int) { c.Flight = i })
	sweep(len(p.Methods), func(c *Case, i int) { c.Method = i })
	sweep(len(p.Criteria), func(c *Case, i int) { c.Target.Criterion = p.Criteria[i] })
	sweep(len(p.Shadings), func(c *Case, i int) { c.Shading = p.Shadings[i] })
	sweep(len(p.Budgets), func(c *Case, i int) { c.Target.Budget = p.Budgets[i] })
	sweep(len(p.Errors)+len(p.AtErrors), func(c *Case, i int) {
		if c.Target.Error, c.AtError = 0, 0; i < len(p.Errors) {
			c.Target.Error = p.Errors[i]
		} else {
			c.AtError = p.AtErrors[i-len(p.Errors)]
		}
	})
	return cases
}

// CountJobs returns the number of jobs without making them. It is a float64, which cannot overflow.
func (p *Plan) CountJobs() float64 {
	n := float64(p.Runs + 1)
	for _, length := range []int{
		len(p.Worlds), len(p.Flights), len(p.Methods), len(p.Criteria), len(p.Shadings), len(p.Budgets),
		len(p.Errors) + len(p.AtErrors),
	} {
		n *= float64(length)
	}
	return n
}

// series names the curve of cost against error that a case lies on.
func (p *Plan) series(c Case) string {
	name := p.Methods[c.Method]
	repeats := 0
	for _, earlier := range p.Methods[:c.Method] {
		if earlier == name {
			repeats++
		}
	}
	if repeats > 0 {
		name += fmt.Sprintf("#%d", repeats+1)
	}
	if c.Target.Criterion != lod.ByError {
		name += "+" + c.Target.Criterion.String()
	}
	if c.Shading != "" {
		name += "+" + string(c.Shading)
	}
	return name
}

// A Job is one pass over a case's frames.
type Job struct {
	Case int // an index in [Plan.Cases]
	Run  int // from 1, or 0 for the pass that meters
}

// Jobs returns the jobs in the order to do them. Each round has every case of a world once, freshly shuffled, so that
// a machine that drifts favours none. The order depends only on the plan.
func (p *Plan) Jobs() (jobs []Job) {
	random, perWorld := rand.New(rand.NewPCG(1, 0)), len(p.Cases())/len(p.Worlds)
	for w := range p.Worlds {
		for run := range p.Runs + 1 {
			for _, i := range random.Perm(perWorld) {
				jobs = append(jobs, Job{w*perWorld + i, run})
			}
		}
	}
	return jobs
}
