package experiment

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"sync"

	"golang.org/x/image/draw"

	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/meter"
	"github.com/planet/planet/render"
)

// An inspection is a trial that meters the triangles of the same frames that others time.
type inspection struct {
	*trial
	result         Metering
	errors, angles histogram
	pictured       int // the frame that the report shows
}

func (t *trial) meter() (*Metering, error) {
	if err := t.open(); err != nil {
		return nil, err
	}
	defer t.method.Release()
	n := &inspection{trial: t, result: Metering{SettleFrames: None()}, pictured: t.stretches[len(t.stretches)/2].To - 1}
	for _, s := range t.stretches {
		if err := n.inspect(s); err != nil {
			return nil, err
		}
	}
	if err := n.timeCuts(); err != nil {
		return nil, err
	}
	n.result.Error = Spread{n.errors.at(0.5), n.errors.at(0.99), n.errors.at(1)}
	n.result.Angles = Angles{n.angles.at(0), n.angles.at(0.01), n.angles.at(0.5)}
	return &n.result, nil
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
		stats, err := n.method.Update(n.view(frame), n.Target)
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
	if err := n.draw(f.Number, render.Mask); err != nil {
		return err
	}
	ground := n.renderer.Scene().Terrain
	picture := meter.Draw(faces, n.view(f.Number), ground.Radius())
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
	errors := picture.Errors(ground)
	reading := meter.Read(errors)
	measuring.Wait()

	cracks = append(cracks, slits...)
	f.Triangles, f.Cracks, f.Disagreement = len(faces), len(cracks), Number(disagreement)
	f.Error, f.Pop = Spread{None(), None(), None()}, None()
	if reading.Pixels > 0 {
		f.Error, f.Pop = Spread{Number(reading.P50), Number(reading.P99), Number(reading.Max)}, pop
	}
	if !f.Settling {
		n.errors.add(errors)
	}
	n.result.Frames = append(n.result.Frames, f)
	if f.Number != n.pictured || n.plan.NoPictures || !n.plan.Pictured(n.Target.Error, n.Target.Budget) {
		return nil
	}
	show := n.plan.Show
	if show == render.Mask { // which is timed to leave shading out, not to be looked at
		show = render.Shaded
	}
	if err := n.draw(f.Number, show); err != nil {
		return err
	}
	var seen, mapped bytes.Buffer
	if err := jpeg.Encode(&seen, thumbnail(n.renderer.Image(), draw.BiLinear), &jpeg.Options{Quality: 88}); err != nil {
		return err
	}
	err := png.Encode(&mapped, thumbnail(picture.Map(errors, cracks, n.Target.Error), draw.NearestNeighbor))
	n.result.Picture, n.result.ErrorMap = seen.Bytes(), mapped.Bytes()
	return err
}

func thumbnail(picture *image.NRGBA, scaler draw.Scaler) image.Image {
	const side = 640
	size := picture.Rect.Size()
	longest := max(size.X, size.Y)
	if longest <= side {
		return picture
	}
	small := image.NewNRGBA(image.Rect(0, 0, max(size.X*side/longest, 1), max(size.Y*side/longest, 1)))
	scaler.Scale(small, small.Rect, picture, picture.Rect, draw.Src, nil)
	return small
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
				return n.method.Update(n.view(frame), n.Target)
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
