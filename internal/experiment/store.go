package experiment

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/input/versioned"
	"github.com/planet/planet/internal/output/outfile"
)

// The files of an experiment's folder that are read again.
const (
	ManifestFile = "manifest.json"
	SummaryFile  = "summary.json"
	recordFolder = "runs"
)

// A Store is a folder with a manifest, and a file for each finished job.
type Store struct {
	Folder string
	Manifest
}

// Open reads the manifest of a folder, or one that is named itself.
func Open(path string) (*Store, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, ManifestFile)
	}
	s := &Store{Folder: filepath.Dir(path)}
	if err := readVersioned(path, &s.Manifest); err != nil {
		return nil, err
	}
	if len(s.Setups) == 0 || s.Plan.Runs < 1 || s.Plan.CountJobs() == 0 || s.Plan.CountJobs() > MaxJobs {
		return nil, badinput.Errorf("%s is not the manifest of a benchmark", path)
	}
	return s, nil
}

// MaxJobs is the size of the largest experiment.
const MaxJobs = 1_000_000

// Create readies a folder for an experiment. It keeps the finished jobs of the very same experiment. One that differs
// is refused, unless overwrite is set, which discards the jobs of either.
func Create(folder string, m Manifest, overwrite bool) (*Store, error) {
	s := &Store{folder, m}
	if _, err := os.Stat(filepath.Join(folder, ManifestFile)); err == nil && !overwrite {
		old, err := Open(folder)
		if err != nil {
			return nil, badinput.Errorf("%w; choose another folder, or add --overwrite", err)
		}
		if differences := old.Differences(&m); len(differences) > 0 {
			return nil, badinput.Errorf("%s holds another experiment, which differs in %s; choose another folder, or add --overwrite", folder, strings.Join(differences, ", "))
		}
		return s, s.makeFolders()
	}
	if err := s.makeFolders(); err != nil {
		return nil, err
	}
	if overwrite {
		stale := []string{filepath.Join(folder, SummaryFile)} // which would pass for that of the new manifest
		for _, job := range m.Plan.Jobs() {
			stale = append(stale, s.path(job))
		}
		for _, path := range stale {
			if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return nil, err
			}
		}
	}
	return s, WriteJSON(filepath.Join(folder, ManifestFile), m)
}

func (s *Store) makeFolders() error { return outfile.Folder(filepath.Join(s.Folder, recordFolder)) }

// Differences returns a phrase for each way in which two manifests differ.
func (m *Manifest) Differences(other *Manifest) []string {
	phrases := slices.Concat(Differences(m.Plan, other.Plan), Differences(m.Setups[0], other.Setups[0]))
	if !slices.Equal(m.Setups[1:], other.Setups[1:]) {
		phrases = append(phrases, "the machines of their shards")
	}
	return phrases
}

func (s *Store) path(job Job) string {
	return filepath.Join(s.Folder, recordFolder, fmt.Sprintf("case%d-run%d.json", job.Case, job.Run))
}

// Has reports whether a job is finished.
func (s *Store) Has(job Job) bool {
	_, err := os.Stat(s.path(job))
	return err == nil
}

// Save keeps a job's record.
func (s *Store) Save(job Job, r Record) error {
	content, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return outfile.WriteBytes(s.path(job), content)
}

// Load returns a finished job's record.
func (s *Store) Load(job Job) (r Record, err error) {
	content, err := readFile(s.path(job))
	if err != nil {
		return r, err
	}
	if json.Unmarshal(content, &r) != nil || !r.fits(job) {
		return r, badinput.Errorf("%s is not the record of a run; delete it, and run the benchmark again", s.path(job))
	}
	return r, nil
}

// Summary reads the rows that were written when the experiment ended.
func (s *Store) Summary() (summary Summary, err error) {
	err = readVersioned(filepath.Join(s.Folder, SummaryFile), &summary)
	return summary, err
}

// Merge gathers the jobs of shards of one plan into a folder, which may be one of theirs.
func Merge(folder string, shards []*Store) (*Store, error) {
	m := Manifest{Version: Version, Plan: shards[0].Plan}
	for _, shard := range shards {
		if differences := Differences(m.Plan, shard.Plan); len(differences) > 0 {
			return nil, badinput.Errorf("%s and %s are not shards of one experiment: they differ in %s", shards[0].Folder, shard.Folder, strings.Join(differences, ", "))
		}
		for _, setup := range shard.Setups {
			if !slices.Contains(m.Setups, setup) {
				m.Setups = append(m.Setups, setup)
			}
		}
	}
	jobs, sources := m.Plan.Jobs(), map[Job]*Store{}
	for _, job := range jobs {
		if i := slices.IndexFunc(shards, func(s *Store) bool { return s.Has(job) }); i >= 0 {
			sources[job] = shards[i]
		}
	}
	if len(sources) < len(jobs) {
		return nil, badinput.Errorf("%d of the %d runs are missing; name every shard, and run again any that was interrupted", len(jobs)-len(sources), len(jobs))
	}
	if old, err := Open(folder); err == nil && len(Differences(m.Plan, old.Plan)) > 0 {
		return nil, badinput.Errorf("%s holds another experiment; choose another folder", folder)
	}
	merged := &Store{folder, m}
	if err := merged.makeFolders(); err != nil {
		return nil, err
	}
	for _, job := range jobs {
		record, err := sources[job].Load(job)
		if err == nil {
			err = merged.Save(job, record)
		}
		if err != nil {
			return nil, err
		}
	}
	return merged, WriteJSON(filepath.Join(folder, ManifestFile), m)
}

// maxFileSize in bytes holds the record of the longest flight, or the summary of 100,000 cases.
const maxFileSize = 500_000_000

func readFile(path string) ([]byte, error) {
	// A device or a pipe might never end.
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > maxFileSize) {
		return nil, badinput.Errorf("%s must be a plain file of at most %d MB", path, maxFileSize/1_000_000)
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, badinput.Errorf("%w", err)
	}
	return bytes.TrimPrefix(content, []byte("\ufeff")), nil
}

func readVersioned[T Manifest | Summary](path string, value *T) error {
	content, err := readFile(path)
	if err != nil {
		return err
	}
	if err = versioned.Check(content, Version); err == nil {
		err = json.Unmarshal(content, value)
	}
	if err != nil {
		return badinput.Errorf("%s cannot be read as a file of planet bench: %w", path, err)
	}
	return nil
}

// WriteJSON writes an indented file.
func WriteJSON[T any](path string, value T) error {
	content, err := json.MarshalIndent(value, "", " ")
	if err != nil {
		return err
	}
	return outfile.WriteBytes(path, append(content, '\n'))
}
