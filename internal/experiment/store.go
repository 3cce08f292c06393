package experiment

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/input/versioned"
	"github.com/planet/planet/internal/output/outfile"
)

// Some names in an experiment's folder.
const (
	ManifestFile  = "manifest.json"
	SummaryFile   = "summary.json"
	PlotFolder    = "plots"
	PictureFolder = "pictures"
	recordFolder  = "runs"
)

// A Store is a folder with a manifest, and a file for each finished job.
type Store struct {
	Folder string
	Manifest
	planHash string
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
	if len(s.Setups) == 0 || s.Plan.Runs < 0 || s.Plan.CountJobs() == 0 || s.Plan.CountJobs() > MaxJobs ||
		s.Numbers != nil && len(s.Numbers) != len(s.Plan.Cases()) {
		return nil, badinput.Errorf("%s is not the manifest of a benchmark", path)
	}
	s.Plan, s.planHash = s.Plan.moved(s.Folder, "."), s.Plan.hash()
	return s, nil
}

// MaxJobs is the size of the largest experiment.
const MaxJobs = 1_000_000

func (s *Store) path(job Job) string {
	return filepath.Join(s.Folder, recordFolder, fmt.Sprintf("case%d-run%d.json", s.number(job.Case), job.Run))
}

func (s *Store) picturePath(index int, kind PictureKind) string {
	return filepath.Join(s.Folder, recordFolder, fmt.Sprintf("case%d-%s.png", s.number(index), kind))
}

// Pictures returns those that the store has of the case with an index. Release 1 kept none.
func (s *Store) Pictures(index int) Pictures {
	pictures := Pictures{}
	for _, kind := range PictureKinds() {
		if content, err := readFile(s.picturePath(index, kind)); err == nil {
			pictures[kind] = content
		}
	}
	return pictures
}

// Has reports whether a job's record is there, whole, and of this plan.
func (s *Store) Has(job Job) bool {
	_, err := s.Load(job)
	return err == nil
}

// Save keeps a job's record.
func (s *Store) Save(job Job, r Record) error {
	for kind, content := range r.Pictures { // first, since the record says that the job is done
		if err := outfile.WriteBytes(s.picturePath(job.Case, kind), content); err != nil {
			return err
		}
	}
	r.Plan = s.planHash
	content, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return outfile.WriteBytes(s.path(job), content)
}

var errOtherPlan = errors.New("is a run of another experiment")

// Load returns a finished job's record.
func (s *Store) Load(job Job) (r Record, err error) {
	content, err := readFile(s.path(job))
	if err != nil {
		return r, err
	}
	if json.Unmarshal(content, &r) != nil || !r.fits(job) {
		return r, badinput.Errorf("%s is not the record of a run; run the benchmark again", s.path(job))
	}
	if r.Plan != "" && r.Plan != s.planHash && !slices.Contains(s.Earlier, r.Plan) {
		return r, badinput.Errorf("%s %w; delete it, or add --overwrite", s.path(job), errOtherPlan)
	}
	return r, nil
}

// Summary reads the rows that were written when the experiment ended.
func (s *Store) Summary() (summary Summary, err error) {
	err = readVersioned(filepath.Join(s.Folder, SummaryFile), &summary)
	return summary, err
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
