package experiment

import (
	"slices"
	"testing"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/testutil/faulty"
	"github.com/planet/planet/internal/testutil/gputest"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/uniform"
	"github.com/planet/planet/terrain"
)

func TestByDefaultChunksPopAndROAMDoesNot(t *testing.T) {
	p := DefaultPlan(nil, true)
	p.Worlds, p.Errors, p.Runs, p.NoPictures = smallPlan(t, flight.Source{}).Worlds, []float64{4}, 0, true
	rows := run(t, gputest.Context(t), p, Finish, faulty.Hooked{}.Named("roam"), faulty.Chunked())
	if r := rows[0]; len(r.Faults) > 0 || r.PopFrames.Popped != 0 || !(r.PopFrames.Moved >= Number(p.PopFrames)) {
		t.Errorf("roam has the faults %q, and pops of %+v in %+v", r.Faults, r.Pop, r.PopFrames)
	}
	if r := rows[1]; !slices.Contains(r.Faults, Pops) || !(r.Pop.Max > 1) || !(r.PopFrames.Popped >= 10) {
		t.Errorf("the chunks have the faults %q, and pops of %+v in %+v", r.Faults, r.Pop, r.PopFrames)
	}
}

// stepping is a fixed mesh that lies 300 km lower from one frame of a flight on.
type stepping struct {
	mesh  *lod.Mesh
	below float64 // the height of the eye in that frame
}

func (s *stepping) Refine(view lod.View, _ lod.Target) (*lod.Mesh, lod.Stats) {
	s.mesh.MarkAllChanged()
	for i := range s.mesh.Vertices {
		s.mesh.Vertices[i].Height = float32(share(view.Height <= s.below)) * -300e3
	}
	return s.mesh, lod.Stats{}
}

func TestOnePopInAFlightIsMetAndNoneIsUnknown(t *testing.T) {
	p, w := smallPlan(t, flight.Source{Name: flight.Descent}), testworld.New(t, "sphere")
	p.Worlds, p.PopFrames, p.Width, p.Height = []World{WorldOf("sphere", w)}, 80, 64, 36
	steppingAt := func(name string, below float64) gpu.Registration {
		return gpu.Registration{Name: name, NewRefiner: func(t *terrain.Terrain, _ gpu.Options) lod.Refiner {
			mesh, _ := uniform.New(t, 2).Refine(flight.New(t, flight.Orbit)[0].View(p.Size()), lod.Target{Error: 1})
			return &stepping{mesh: mesh, below: below}
		}}
	}
	poses := flight.New(w.Terrain, flight.Descent)
	rows := run(t, gputest.Context(t), p, Finish, steppingAt("early", poses[100].Height),
		steppingAt("late", poses[400].Height), steppingAt("never", -1))
	for _, r := range rows[:2] {
		if r.PopFrames != (PopFrames{Number(len(poses)), 1, 1}) || r.Pop.P99 != 0 || !slices.Contains(r.Faults, Pops) {
			t.Errorf("%s has the faults %q, and pops of %+v in %+v", r.Method, r.Faults, r.Pop, r.PopFrames)
		}
	}
	if r := rows[2]; r.Pop.P50.Known() || r.Pop.Max.Known() || r.PopFrames.Popped.Known() || r.PopFrames.Moved != 0 {
		t.Errorf("a mesh that never changes has pops of %+v in %+v", r.Pop, r.PopFrames)
	}
	if r := rows[2]; r.Splits.Known() || r.Merges.Known() || r.Topology.Known() || !(r.UploadedBytes > 0) {
		t.Errorf("a method that reports nothing has %v splits, %v merges, %v ms and %v bytes",
			r.Splits, r.Merges, r.Topology, r.UploadedBytes)
	}
}
