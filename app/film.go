package app

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/camera/flow"
	"github.com/planet/planet/internal/export/pngmeta"
	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/output/progress"
	"github.com/planet/planet/internal/output/resume"
	"github.com/planet/planet/lod"
)

// A film is the frames of a flight on their way into a folder.
type film struct {
	*shotRenderer
	folder  string
	poses   flight.Flight
	wanted  map[int]bool // the frames that are still to write
	written func()       // is called after each
}

// film writes a shard's frames of some stretches, less those that an earlier run left in the folder.
// It updates the mesh once a frame, as the viewer does, so the pictures show any lag and popping. It does so through
// the frames that it skips too, so each picture is the same however the work was divided.
func (st *shotRenderer) film(
	s *session, folder string, poses flight.Flight, stretches []lod.Range, part resume.Shard,
) error {
	st.rig = s.newRig(st.world, poses, st.files.baseline, st.mesh.target)
	f := &film{shotRenderer: st, folder: folder, poses: poses, wanted: map[int]bool{}}
	work, err := f.job(stretches, part).Begin()
	if err != nil {
		return err
	}
	defer work.End()
	for _, frame := range work.Remaining {
		f.wanted[frame] = true
	}
	if work.Kept > 0 {
		s.note("%d frames are in %s already, and %d remain", work.Kept, folder, len(f.wanted))
	}
	if err := st.rig.open(s, st.mesh, st.renderer.Scene(), f.view(stretches[0].From)); err != nil {
		return err
	}
	bar := progress.New(s.stderr, len(f.wanted), "frames")
	defer bar.Close()
	f.written = func() { bar.Set(len(work.Remaining) - len(f.wanted)) }
	for _, stretch := range stretches {
		if err := f.play(stretch); err != nil {
			return err
		}
	}
	return nil
}

func (f *film) view(frame int) lod.View { return f.poses[frame].View(f.frame.Size) }

// play writes the wanted frames of a stretch.
func (f *film) play(stretch lod.Range) error {
	update := func(frame int) error { return f.rig.refine(f.view(frame), gpu.Method.Update) }
	if err := f.rig.refine(f.view(max(stretch.From-1, 0)), gpu.Settle); err != nil {
		return err
	}
	err := update(stretch.From)
	var now []*take // of this frame, if the flow of the one before needed them
	for i := stretch.From; i < stretch.To && len(f.wanted) > 0 && err == nil; i++ {
		if f.wanted[i] && now == nil {
			if now, err = f.shoot(i, f.poses[i]); err != nil {
				return err
			}
		}
		flows := f.files.hasFlow() && i+1 < len(f.poses) && !f.poses[i+1].Cut
		if i+1 < stretch.To || flows {
			err = update(i + 1)
		}
		var next []*take
		if err == nil && f.wanted[i] && flows {
			next, err = f.shoot(i+1, f.poses[i+1])
		}
		if err == nil && f.wanted[i] {
			err = f.write(i, now, next)
		}
		now = next
	}
	return err
}

// write writes a frame's takes. Its flow is toward the next takes, if there are any.
func (f *film) write(frame int, takes, next []*take) error {
	for i, t := range takes {
		switch {
		case !f.files.hasFlow():
		case next != nil:
			t.Field = flow.Between(flow.DepthMap{View: t.view, Depth: t.Depth},
				flow.DepthMap{View: next[i].view, Depth: next[i].Depth}, f.world.Terrain.Radius())
		default:
			t.Field = flow.None(t.view.Size)
		}
	}
	if err := f.files.write(f.path(frame), takes); err != nil {
		return err
	}
	delete(f.wanted, frame)
	f.written()
	return nil
}

var frameName = regexp.MustCompile(`^(\d{6})\.`)

func (f *film) path(frame int) string { return filepath.Join(f.folder, fmt.Sprintf("%06d.png", frame)) }

// job describes the film.
func (f *film) job(stretches []lod.Range, part resume.Shard) resume.Job {
	plan := fmt.Appendf(nil, "%s %s %v", f.worldFile, f.settings(), f.frame.Size)
	plan, _ = binary.Append(plan, binary.LittleEndian, f.poses) // a pose has a fixed size
	job := resume.Job{
		Folder: f.folder, Name: "film", Plan: plan, Shard: part, Adopt: f.adopt,
		Whole: func(frame int) bool { return f.files.whole(f.path(frame), f.frame.Size) },
	}
	for _, r := range stretches {
		for frame := r.From; frame < r.To; frame++ {
			job.Pieces = append(job.Pieces, frame)
		}
	}
	if f.files.hasFlow() { // with every Nth frame, a shard would render twice as many as it writes
		job.Pieces, job.Shard = part.Run(job.Pieces), resume.Shard{}
	}
	return job
}

// adopt checks the folder. Each frame carries its own plan, so every frame there must be one of this film's, whichever
// shard it belongs to.
func (f *film) adopt(bool) error {
	entries, err := os.ReadDir(f.folder)
	checked := map[string]bool{}
	for _, entry := range entries {
		digits, path := frameName.FindStringSubmatch(entry.Name()), filepath.Join(f.folder, entry.Name())
		if digits == nil {
			continue
		}
		frame, _ := strconv.Atoi(digits[1])
		for camera, picture := range f.files.pictures(f.path(frame)) {
			if checked[picture] ||
				!slices.ContainsFunc(f.files.outputs(picture), func(o output) bool { return o.path == path }) {
				continue
			}
			if checked[picture] = true; !f.isOurs(frame, camera, picture) {
				return badinput.Errorf(
					"%s is from another world, flight or set of flags; give an empty folder to start anew", path)
			}
		}
	}
	return err
}

// isOurs reports whether the files of one camera's frame are this film's: by the picture, or without one by the
// camera file.
func (f *film) isOurs(frame, camera int, picture string) bool {
	if frame >= len(f.poses) {
		return false
	}
	takes, err := f.describe(frame, f.poses[frame])
	if err != nil {
		return false
	}
	t := takes[camera]
	if exists(picture) {
		return resume.Inspect(picture, func(file io.Reader) bool { return pngmeta.Begins(file, t.view.Size, t.notes) })
	}
	return resume.Inspect(cameraPath(picture), func(file io.Reader) bool {
		content, err := io.ReadAll(io.LimitReader(file, int64(len(t.cameraFile))+1))
		return err == nil && bytes.HasPrefix(t.cameraFile, content)
	})
}
