package experiment

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/output/outfile"
	"github.com/planet/planet/internal/output/resume"
)

// A Sweep is an experiment under way in its folder. Call End when the report is written.
type Sweep struct {
	*Store
	*resume.Work
}

// ownFile matches all that a benchmark writes in its folder, the report's files too.
var ownFile = regexp.MustCompile(`^(manifest\.json|summary\.json|report\.html|frames\.csv|benchstat\.txt|table\.tex|` +
	`runs/case\d+-run\d+\.json|plots/\d+-.*-(frame|update|triangles|along)\.(svg|pdf))$`)

// OwnFiles returns the paths in a folder that have the names of a benchmark's files.
func OwnFiles(folder string) (paths []string) {
	for _, below := range []string{".", recordFolder, PlotFolder} {
		entries, _ := os.ReadDir(filepath.Join(folder, below)) // one that is missing has none
		for _, entry := range entries {
			if name := path.Join(below, entry.Name()); ownFile.MatchString(name) {
				paths = append(paths, filepath.Join(folder, name))
			}
		}
	}
	return paths
}

// Begin claims a folder for a shard of an experiment. It keeps the finished jobs of the very same experiment. Any other
// file in the way is refused, unless overwrite is set, which discards those and the finished jobs too.
func Begin(folder string, m Manifest, shard resume.Shard, overwrite bool) (*Sweep, error) {
	return begin(folder, m, shard, overwrite, func(old *Store) []string { return old.Differences(&m) })
}

// begin is Begin, with the ways in which a manifest that is there already may not differ.
func begin(
	folder string, m Manifest, shard resume.Shard, overwrite bool, differences func(old *Store) []string,
) (*Sweep, error) {
	s, jobs := &Store{folder, m, m.Plan.hash()}, m.Plan.Jobs()
	var foreign error
	work, err := resume.Job{
		Folder: folder, Name: "benchmark", Plan: []byte(s.planHash), Pieces: resume.Count(len(jobs)), Shard: shard,
		Adopt: func(alone bool) error {
			if !overwrite {
				return s.adopt(differences)
			}
			if !alone { // the first shard to start has done this, and the runs that are there are new
				return s.writeManifest()
			}
			for _, path := range OwnFiles(folder) {
				if err := os.Remove(path); err != nil {
					return err
				}
			}
			return s.writeManifest()
		},
		Whole: func(i int) bool {
			_, err := s.Load(jobs[i])
			if errors.Is(err, errOtherPlan) && !overwrite {
				foreign = err
			}
			return err == nil
		},
	}.Begin()
	if err != nil {
		return nil, err
	}
	if foreign != nil {
		work.End()
		return nil, foreign
	}
	outfile.RemoveLeftovers(filepath.Join(folder, recordFolder))
	outfile.RemoveLeftovers(filepath.Join(folder, PlotFolder))
	return &Sweep{s, work}, nil
}

// adopt takes a folder that has none of a benchmark's files, or a manifest that does not differ.
func (s *Store) adopt(differences func(old *Store) []string) error {
	const advice = "choose another folder, or add --overwrite"
	// Other shards write the manifest before all else, so it is looked for last.
	found := OwnFiles(s.Folder)
	if _, err := os.Lstat(filepath.Join(s.Folder, ManifestFile)); err != nil {
		if len(found) > 0 {
			return badinput.Errorf("%s is in the way, and no %s says which benchmark it belongs to; %s",
				found[0], ManifestFile, advice)
		}
		return s.writeManifest()
	}
	old, err := Open(s.Folder)
	if err != nil {
		return badinput.Errorf("%w; %s", err, advice)
	}
	if phrases := differences(old); len(phrases) > 0 {
		return badinput.Errorf("%s holds another experiment, which differs in %s; %s",
			s.Folder, strings.Join(phrases, ", "), advice)
	}
	return outfile.Folder(filepath.Join(s.Folder, recordFolder))
}

func (s *Store) writeManifest() error {
	if err := outfile.Folder(filepath.Join(s.Folder, recordFolder)); err != nil {
		return err
	}
	m := s.Manifest
	m.Plan = m.Plan.moved(".", s.Folder)
	return WriteJSON(filepath.Join(s.Folder, ManifestFile), m)
}

// Run does the remaining jobs. After each it tells progress how many are done, and stops if that returns an error.
func (s *Sweep) Run(context *gpu.Context, offered []gpu.Registration, progress func(done int) error) error {
	harness, jobs := NewHarness(context, &s.Plan, offered, s.Setups[0].Timer), s.Plan.Jobs()
	defer harness.Release()
	for done, i := range s.Remaining {
		record, err := harness.Do(jobs[i])
		if err == nil {
			err = s.Save(jobs[i], record)
		}
		if err == nil {
			err = progress(done + 1)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
