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
	`runs/case\d+-run\d+\.json|plots/\d+-.*-(frame|update|triangles|pop|memory|psnr|ssim|flip|along)\.(svg|pdf)|` +
	`(runs/case\d+|pictures/\d+-.*)-(picture|wire|error|reference)\.png)$`)

// OwnFiles returns the paths in a folder that have the names of a benchmark's files.
func OwnFiles(folder string) (paths []string) {
	for _, below := range []string{".", recordFolder, PlotFolder, PictureFolder} {
		entries, _ := os.ReadDir(filepath.Join(folder, below)) // one that is missing has none
		for _, entry := range entries {
			if name := path.Join(below, entry.Name()); ownFile.MatchString(name) {
				paths = append(paths, filepath.Join(folder, name))
			}
		}
	}
	return paths
}

// Begin claims a folder for a shard of an experiment. It keeps the finished jobs of that experiment, or of one that it
// extends. Any other file in the way is refused, unless overwrite is set, which discards all that the folder has.
func Begin(folder string, m Manifest, shard resume.Shard, overwrite bool) (*Sweep, error) {
	return begin(folder, m, shard, overwrite, (*Store).inherit)
}

// begin is Begin, with a function that takes over from a manifest that is there already, or says how it differs.
func begin(
	folder string, m Manifest, shard resume.Shard, overwrite bool, inherit func(s, old *Store) []string,
) (*Sweep, error) {
	s, jobs := &Store{folder, m, m.Plan.hash()}, m.Plan.Jobs()
	var foreign error
	work, err := resume.Job{
		Folder: folder, Name: "benchmark", Plan: []byte(s.planHash), Pieces: resume.Count(len(jobs)), Shard: shard,
		Adopt: func(alone bool) error {
			if !overwrite {
				return s.adopt(inherit)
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
	for _, below := range []string{recordFolder, PlotFolder, PictureFolder} {
		outfile.RemoveLeftovers(filepath.Join(folder, below))
	}
	return &Sweep{s, work}, nil
}

// adopt takes a folder that has none of a benchmark's files, or a manifest that it can inherit.
func (s *Store) adopt(inherit func(s, old *Store) []string) error {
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
	if phrases := inherit(s, old); len(phrases) > 0 {
		return badinput.Errorf("%s holds another experiment, which differs in %s; %s. To add to it, give its own "+
			"flags with longer lists", s.Folder, strings.Join(phrases, ", "), advice)
	}
	if s.planHash != old.planHash {
		return s.writeManifest()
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
		if index := jobs[i].Case; harness.cases[index].AtError > 0 {
			if metered, err := s.Load(Job{Case: index}); err == nil && metered.Metering != nil {
				harness.targets[index] = metered.Metering.Target // else another shard has it, and it is sought again
			}
		}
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
