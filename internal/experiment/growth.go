package experiment

import (
	"slices"

	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/input/datapath"
	"github.com/planet/planet/lod"
)

// Growth is what a manifest keeps of a sweep that has taken on more cases. No file of a run moves or changes when it
// does, so writing the manifest is the whole step.
type Growth struct {
	Earlier []string `json:"earlier_plans,omitempty"` // the hashes of plans whose runs count as this one's
	Numbers []int    `json:"case_numbers,omitempty"`  // of each case in the names of its files, if not its index
}

func (g *Growth) number(index int) int {
	if g.Numbers == nil {
		return index
	}
	return g.Numbers[index]
}

// An identity is the same for a case in any plan that has it.
type identity struct {
	world   World
	flight  flight.Source
	series  string
	target  lod.Target
	atError float64
}

func (p *Plan) identities() (all []identity) {
	worlds := p.withFiles(datapath.Strip).Worlds
	for _, c := range p.Cases() {
		all = append(all, identity{worlds[c.World], p.Flights[c.Flight], p.series(c), c.Target, c.AtError})
	}
	return all
}

// inherit makes the store go on from an old one, and returns a phrase for each thing that forbids it. The plan may have
// longer lists, and runs where the old had none. For a new method, the program may be another too.
func (s *Store) inherit(old *Store) (differences []string) {
	setup := s.Setups[0]
	if len(old.Plan.differences(s.Plan)) == 0 {
		if old.Earlier == nil {
			return old.Differences(&s.Manifest)
		}
		s.Growth, s.Setups = old.Growth, old.Setups
		return Differences(old.Setups[len(old.Setups)-1], setup)
	}
	numbers, covered := s.Plan.renumber(old)
	if !covered {
		return old.Differences(&s.Manifest)
	}
	grown, before := old.Plan, old.Setups[len(old.Setups)-1]
	grown.Methods, grown.Criteria, grown.Shadings = s.Plan.Methods, s.Plan.Criteria, s.Plan.Shadings
	grown.Errors, grown.AtErrors, grown.Budgets = s.Plan.Errors, s.Plan.AtErrors, s.Plan.Budgets
	grown.Flights, grown.Worlds = s.Plan.Flights, s.Plan.Worlds
	if grown.Runs == 0 {
		grown.Runs = s.Plan.Runs
	}
	if len(s.Plan.Methods) > len(old.Plan.Methods) {
		before.Commit, before.Modified, before.Program, before.Go =
			setup.Commit, setup.Modified, setup.Program, setup.Go
	}
	s.Growth = Growth{append(old.Earlier, old.planHash), numbers}
	s.Setups = slices.DeleteFunc(slices.Clone(old.Setups), func(other Setup) bool { return other == setup })
	s.Setups = append(s.Setups, setup)
	return slices.Concat(grown.differences(s.Plan), Differences(before, setup))
}

// renumber gives each case its number in an old store, or else a new one, and reports whether it has all the old cases.
func (p *Plan) renumber(old *Store) (numbers []int, covered bool) {
	left := map[identity]int{}
	for i, id := range old.Plan.identities() {
		left[id] = old.number(i)
	}
	next := len(left)
	for _, id := range p.identities() {
		number, known := left[id]
		if delete(left, id); !known {
			number, next = next, next+1
		}
		numbers = append(numbers, number)
	}
	return numbers, len(left) == 0
}
