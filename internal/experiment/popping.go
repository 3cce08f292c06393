package experiment

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/meter"
)

// A WatchedFrame is one whose mesh was compared with that of the frame before.
type WatchedFrame struct {
	Number    int    `json:"frame"`
	Triangles int    `json:"triangles"`
	Pop       Number `json:"pop_px"`
}

// PopFrames says how many frames a row's pops rest on.
type PopFrames struct {
	Watched Number `json:"watched"`
	Moved   Number `json:"moved"`        // in which the visible surface moved at all
	Popped  Number `json:"over_half_px"` // by more than MaxPop; unknown if none moved
}

// watchPatience is the most frames that are flown for each one that is wanted.
const watchPatience = 30

// watch looks for pops, until it has seen the surface move in the plan's PopFrames. A method that seldom changes its
// mesh is so flown for longer, up to the whole flight. That costs little, since such frames need no metering.
func (t *trial) watch() (frames []WatchedFrame, err error) {
	frames = []WatchedFrame{} // not nil, as in the records from before there was a watch
	if t.plan.PopFrames == 0 {
		return frames, nil
	}
	stretches, wanted := t.flight.Stretches(t.plan.PopFrames), 0
	for i, s := range append(stretches, lod.Range{}) { // the last is the flight's start, if frames are still wanted
		end := len(t.flight)
		if next := (i + 1) % (len(stretches) + 1); next < len(stretches) {
			end = stretches[next].From
		}
		wanted += s.To - s.From
		end = min(end, s.From+watchPatience*t.plan.PopFrames/len(stretches))
		seen, err := t.watchStretch(lod.Range{From: s.From, To: end}, wanted-moves(frames))
		if err != nil {
			return nil, err
		}
		frames = append(frames, seen...)
	}
	return frames, nil
}

// watchStretch flies a stretch from a settled mesh, until the surface has moved in some frames.
func (t *trial) watchStretch(s lod.Range, wanted int) (frames []WatchedFrame, err error) {
	if wanted <= 0 || s.From >= s.To {
		return nil, nil
	}
	if err := t.settle(s.From - 1); err != nil {
		return nil, err
	}
	ground := t.renderer.Scene().Terrain
	last, err := t.method.Capture()
	for frame := s.From; frame < s.To && wanted > 0 && err == nil; frame++ {
		var faces []lod.Face
		if _, err = t.update(frame); err == nil {
			faces, err = t.method.Capture()
		}
		if err != nil {
			return nil, fmt.Errorf("frame %d: %w", frame, err)
		}
		f := WatchedFrame{Number: frame, Triangles: len(faces)}
		switch {
		case t.flight[frame].Cut:
			f.Pop = None()
		case !slices.Equal(faces, last):
			f.Pop = Number(meter.Draw(faces, t.view(frame), ground.Radius()).Pop(ground, last))
		}
		if f.Pop > 0 {
			wanted--
		}
		frames, last = append(frames, f), faces
	}
	return frames, err
}

func moves(frames []WatchedFrame) int {
	return count(frames, func(f WatchedFrame) bool { return f.Pop > 0 })
}

// Along returns the watched and the metered frames, in order. Of a frame that is both, it keeps the larger pop.
func (m *Metering) Along() []WatchedFrame {
	frames := slices.Clone(m.Watched)
	for _, f := range m.Frames {
		frames = append(frames, WatchedFrame{f.Number, f.Triangles, f.Pop})
	}
	slices.SortFunc(frames, func(a, b WatchedFrame) int { return cmp.Or(a.Number-b.Number, cmp.Compare(b.Pop, a.Pop)) })
	return slices.CompactFunc(frames, func(a, b WatchedFrame) bool { return a.Number == b.Number })
}

// sumPops leaves the pops unknown if the surface never moved: such a sample says nothing of what a change would do.
// Only a stored result that has no watch keeps the 0 that it was written with.
func (r *Row) sumPops() {
	frames := r.Metering.Along()
	pops, moved := known(each(frames, func(f WatchedFrame) Number { return f.Pop })), moves(frames)
	r.PopFrames = PopFrames{Number(len(pops)), Number(moved), None()}
	if moved > 0 {
		r.PopFrames.Popped = Number(count(pops, func(pixels float64) bool { return pixels > MaxPop }))
	} else if r.Metering.Watched != nil {
		pops = nil
	}
	r.Pop = Spread{percentile(pops, 0.5), percentile(pops, 0.99), percentile(pops, 1)}
}
