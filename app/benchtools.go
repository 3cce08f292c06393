package app

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/planet/planet/internal/experiment"
	"github.com/planet/planet/internal/experiment/report"
	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/output/outfile"
)

type mergeCommand struct {
	Shards []string `arg:"" name:"dir" help:"The folders of the shards."`
	Output string   `short:"o" required:"" placeholder:"DIR" help:"The folder for the whole. It may be one of theirs."`

	Overwrite bool `help:"Discard another benchmark that the folder holds."`
}

func (c *mergeCommand) Run(s *session) (err error) {
	if _, err := s.readSpec(); err != nil {
		return err
	}
	inTheWay := experiment.OwnFiles(c.Output)
	if err := cmp.Or(outfile.CheckFolder(c.Output), s.spareWorld(otherFile, inTheWay...)); err != nil {
		return err
	}
	shards := make([]*experiment.Store, len(c.Shards))
	for i, folder := range c.Shards {
		if shards[i], err = experiment.Open(folder); err != nil {
			return err
		}
	}
	merged, err := experiment.Merge(c.Output, shards, c.Overwrite)
	if err != nil {
		return err
	}
	defer merged.End()
	return s.report(merged.Store)
}

type compareCommand struct {
	A string `arg:"" help:"The folder of the benchmark to compare with."`
	B string `arg:"" help:"The folder of the other."`
}

func (c *compareCommand) Run(s *session) error {
	if _, err := s.readSpec(); err != nil {
		return err
	}
	var both [2]report.Report
	for i, folder := range []string{c.A, c.B} {
		store, err := experiment.Open(folder)
		if err != nil {
			return err
		}
		both[i].Manifest = store.Manifest
		if both[i].Summary, err = store.Summary(); err != nil {
			return err
		}
	}
	if differences := both[0].Differences(&both[1].Manifest); len(differences) > 0 {
		s.note("warning: the manifests differ in %s", strings.Join(differences, ", "))
	}
	text, matched := report.Compare(&both[0], &both[1])
	if matched == 0 {
		return badinput.Errorf("%s and %s have no row with the same world, seed, flight, method and target", c.A, c.B)
	}
	if rest := len(both[0].Summary.Rows) + len(both[1].Summary.Rows) - 2*matched; rest > 0 {
		s.note("leaving out %d rows that only one of them has", rest)
	}
	_, err := io.WriteString(s.stdout, text)
	return err
}

type noiseCommand struct {
	JSON bool `name:"json" help:"Print JSON."`
}

func (c *noiseCommand) Run(s *session) error {
	if _, err := s.readSpec(); err != nil {
		return err
	}
	speeds := experiment.Noise(time.Second)
	if c.JSON {
		return json.NewEncoder(s.stdout).Encode(map[string][]experiment.KernelSpeed{"kernels": speeds})
	}
	text := fmt.Appendf(nil, "%d octaves of simplex fBm with gradients, on one thread\n%-8s %12s %10s\n",
		experiment.NoiseOctaves, "kernel", "ns/octave", "speed-up")
	for _, k := range speeds {
		text = fmt.Appendf(text, "%-8s %12.2f %9.1f×\n", k.Name, k.Nanoseconds, speeds[0].Nanoseconds/k.Nanoseconds)
	}
	_, err := s.stdout.Write(text)
	return err
}
