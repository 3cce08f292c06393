package experiment

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/meter"
	"github.com/planet/planet/render"
)

// An inspection is a trial that meters the triangles of the same frames that others time.
type inspection struct {
	*trial
	errorsOnly     bool
	result         Metering
	pictures       Pictures
	errors, angles histogram
}

// measureError is a pass that finds the 99th percentile of the error at a target, and nothing else.
func (t *trial) measureError(target float64) (Number, error) {
	t.Target.Error = target
	if err := t.open(); err != nil {
		return 0, err
	}
	defer t.method.Release()
	n := &inspection{trial: t, errorsOnly: true}
	err := n.inspectAll()
	return n.errors.at(0.99), err
}

// meter is the pass that finds all of a case's quality.
func (t *trial) meter() (*Metering, Pictures, error) {
	if len(t.plan.Metrics) > 0 {
		if err := t.drawReferences(); err != nil {
			return nil, nil, err
		}
	}
	if err := t.open(); err != nil {
		return nil, nil, err
	}
	defer t.method.Release()
	n := &inspection{trial: t, result: Metering{SettleFrames: None()}}
	err := n.inspectAll()
	if err == nil {
		err = n.timeCuts()
	}
	if err == nil {
		n.result.Watched, err = n.watch()
	}
	n.result.Error = Spread{n.errors.at(0.5), n.errors.at(0.99), n.errors.at(1)}
	n.result.Angles = Angles{n.angles.at(0), n.angles.at(0.01), n.angles.at(0.5)}
	return &n.result, n.pictures, err
}

func (n *inspection) inspectAll() error {
	for _, s := range n.stretches {
		if err := n.inspect(s); err != nil {
			return err
		}
	}
	return nil
}

func (n *inspection) inspect(s lod.Range) error {
	// Counting back from the end meters the frames that lie deepest in flight, and one at least.
	due := func(frame int) bool { return frame < s.To && (s.To-1-frame)%n.plan.MeterEvery == 0 }
	if err := n.settle(s.From - 1); err != nil {
		return err
	}
	last, err := n.method.Capture()
	graceEnds := 0
	for frame := s.From; frame < s.To && err == nil; frame++ {
		stats, err := n.update(frame)
		if n.flight[frame].Cut {
			graceEnds = frame + lod.SettleFrames
		}
		if !stats.Unsettled {
			graceEnds = 0
		}
		var faces []lod.Face
		if err == nil && (due(frame) || due(frame+1)) {
			faces, err = n.method.Capture()
		}
		if err == nil && due(frame) {
			metered := MeteredFrame{Number: frame, OverBudget: stats.OverBudget, Settling: frame < graceEnds}
			err = n.read(metered, faces, last)
		}
		if last = faces; err != nil {
			return fmt.Errorf("frame %d: %w", frame, err)
		}
	}
	return err
}

func (n *inspection) read(f MeteredFrame, faces, last []lod.Face) error {
	ground := n.renderer.Scene().Terrain
	picture := meter.Draw(faces, n.view(f.Number), ground.Radius())
	errors := picture.Errors(ground)
	if !f.Settling {
		n.errors.add(errors)
	}
	if n.errorsOnly {
		return nil
	}
	if err := n.draw(f.Number, render.Mask); err != nil {
		return err
	}
	// Much of each measurement is serial, so they run side by side.
	var (
		measuring sync.WaitGroup
		cracks    []int
		pop       = None()
	)
	measuring.Go(func() { cracks = picture.Cracks() })
	measuring.Go(func() { f.Coverage = Number(picture.Coverage(ground)) })
	measuring.Go(func() { n.angles.add(picture.Angles()) })
	if !n.flight[f.Number].Cut {
		measuring.Go(func() { pop = Number(picture.Pop(ground, last)) })
	}
	slits, disagreement := picture.Against(n.renderer.Depths())
	reading := meter.Read(errors)
	measuring.Wait()

	cracks = append(cracks, slits...)
	f.Triangles, f.Cracks, f.Disagreement = len(faces), len(cracks), Number(disagreement)
	f.Error, f.Pop = Spread{None(), None(), None()}, None()
	if reading.Pixels > 0 {
		f.Error, f.Pop = Spread{Number(reading.P50), Number(reading.P99), Number(reading.Max)}, pop
	}
	ending := slices.IndexFunc(n.stretches, func(s lod.Range) bool { return f.Number == s.To-1 })
	if ending >= 0 && len(n.plan.Metrics) > 0 {
		if err := n.compare(&f); err != nil {
			return err
		}
	}
	n.result.Frames = append(n.result.Frames, f)
	if ending != len(n.stretches)/2 || n.plan.NoPictures {
		return nil
	}
	return n.keepPictures(f.Number, picture.Map(errors, cracks, cmp.Or(n.AtError, n.Target.Error)))
}

// timeCuts makes each measured cut again, holds the camera still, and counts the updates until the mesh is final.
func (n *inspection) timeCuts() error {
	for _, s := range n.stretches {
		for frame := s.From; frame < s.To; frame++ {
			if !n.flight[frame].Cut {
				continue
			}
			if err := n.settle(frame - 1); err != nil {
				return err
			}
			var updates Number
			if _, err := lod.Settle(func() (lod.Stats, error) {
				updates++
				return n.update(frame)
			}); err != nil {
				return fmt.Errorf("frame %d: %w", frame, err)
			}
			if !n.result.SettleFrames.Known() || updates > n.result.SettleFrames {
				n.result.SettleFrames = updates
			}
		}
	}
	return nil
}
