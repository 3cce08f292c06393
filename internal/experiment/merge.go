package experiment

import (
	"slices"
	"strings"

	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/output/outfile"
	"github.com/planet/planet/internal/output/resume"
)

// Merge gathers the jobs of shards of one plan into a folder, which may be one of theirs. With overwrite, it discards
// any other benchmark there.
func Merge(folder string, shards []*Store, overwrite bool) (*Sweep, error) {
	m := Manifest{Version: Version, Plan: shards[0].Plan}
	for _, shard := range shards {
		if differences := m.Plan.differences(shard.Plan); len(differences) > 0 {
			return nil, badinput.Errorf("%s and %s are not shards of one experiment: they differ in %s",
				shards[0].Folder, shard.Folder, strings.Join(differences, ", "))
		}
		for _, setup := range shard.Setups {
			if !slices.Contains(m.Setups, setup) {
				m.Setups = append(m.Setups, setup)
			}
		}
		if len(shard.Earlier) > len(m.Earlier) {
			m.Earlier = shard.Earlier
		}
		overwrite = overwrite && !outfile.Same(folder, shard.Folder) // which would discard the runs to merge
	}
	jobs, sources := m.Plan.Jobs(), map[Job]*Store{}
	for _, job := range jobs {
		if i := slices.IndexFunc(shards, func(s *Store) bool { return s.Has(job) }); i >= 0 {
			sources[job] = shards[i]
		}
	}
	if missing := len(jobs) - len(sources); missing > 0 {
		return nil, badinput.Errorf("%d of the %d runs are missing, damaged or of another experiment; name every "+
			"shard, and run again any that was interrupted", missing, len(jobs))
	}
	merged, err := begin(folder, m, resume.Shard{}, overwrite, func(s, old *Store) []string {
		s.Numbers = old.Numbers
		return old.Plan.differences(m.Plan)
	})
	if err != nil {
		return nil, err
	}
	for i := 0; i < len(jobs) && err == nil; i++ {
		var record Record
		if record, err = sources[jobs[i]].Load(jobs[i]); err == nil {
			if jobs[i].Run == 0 {
				record.Pictures = sources[jobs[i]].Pictures(jobs[i].Case)
			}
			err = merged.Save(jobs[i], record)
		}
	}
	if err == nil {
		err = merged.writeManifest()
	}
	if err != nil {
		merged.End()
		return nil, err
	}
	return merged, nil
}
