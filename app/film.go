package app

import (
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/export/pngmeta"
	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/output/progress"
	"github.com/planet/planet/internal/output/resume"
	"github.com/planet/planet/lod"
)

// film writes a shard's frames of some stretches, less those that an earlier run left in the folder.
// It updates the mesh once a frame, as the viewer does, so the pictures show any lag and popping. It does so through
// the frames that it skips too, so each picture is the same however the work was divided.
func (st *shotRenderer) film(
	s *session, folder string, poses flight.Flight, stretches []lod.Range, part resume.Shard,
) (err error) {
	work, err := st.filmJob(folder, poses, stretches, part).Begin()
	if err != nil {
		return err
	}
	defer work.End()
	wanted := map[int]bool{}
	for _, frame := range work.Remaining {
		wanted[frame] = true
	}
	if work.Kept > 0 {
		s.note("%d frames are in %s already, and %d remain", work.Kept, folder, len(wanted))
	}
	st.method, err = s.settled(st.mesh, st.renderer.Scene(), poses[stretches[0].From].View(st.frame.Size))
	if err != nil {
		return err
	}
	bar, done := progress.New(s.stderr, len(wanted), "frames"), 0
	defer bar.Close()
	for _, r := range stretches {
		_, err = gpu.Settle(st.method, poses[max(r.From-1, 0)].View(st.frame.Size), st.mesh.target)
		for i := r.From; i < r.To && done < len(wanted) && err == nil; i++ {
			st.pose(poses[i])
			if _, err = st.method.Update(st.frame.View, st.mesh.target); err == nil && wanted[i] {
				err = st.write(framePath(folder, i))
				done++
				bar.Set(done)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (st *shotRenderer) pose(p flight.Pose) {
	st.frame.Camera, st.frame.Sun, st.frame.Time = p.Camera, p.Sun, p.Time
	st.viewpoint = viewpoint.Of(st.world.Terrain, p.Camera, p.Sun)
	st.viewpoint.Time = p.Time
}

var frameName = regexp.MustCompile(`^(\d{6})\.png$`)

func framePath(folder string, frame int) string {
	return filepath.Join(folder, fmt.Sprintf("%06d.png", frame))
}

// filmJob describes a film. Each frame carries its own plan, so every frame in the folder must be one of this film's,
// whichever shard it belongs to.
func (st *shotRenderer) filmJob(
	folder string, poses flight.Flight, stretches []lod.Range, part resume.Shard,
) resume.Job {
	plan := fmt.Appendf(nil, "%s %s %v", st.worldFile, st.settings(), st.frame.Size)
	plan, _ = binary.Append(plan, binary.LittleEndian, poses) // a pose has a fixed size
	isOurs := func(frame int) bool {
		if frame >= len(poses) {
			return false
		}
		st.pose(poses[frame])
		return resume.Inspect(framePath(folder, frame), func(file io.Reader) bool {
			return pngmeta.Begins(file, st.frame.Size, st.notes())
		})
	}
	job := resume.Job{
		Folder: folder, Name: "film", Plan: plan, Shard: part,
		Whole: func(frame int) bool { return resume.Inspect(framePath(folder, frame), pngmeta.Whole) },
		Adopt: func(bool) error {
			entries, err := os.ReadDir(folder)
			for _, entry := range entries {
				if digits := frameName.FindStringSubmatch(entry.Name()); digits != nil {
					if frame, _ := strconv.Atoi(digits[1]); !isOurs(frame) {
						return badinput.Errorf(
							"%s is from another world, flight or set of flags; give an empty folder to start anew",
							framePath(folder, frame))
					}
				}
			}
			return err
		},
	}
	for _, r := range stretches {
		for frame := r.From; frame < r.To; frame++ {
			job.Pieces = append(job.Pieces, frame)
		}
	}
	return job
}

func (st *shotRenderer) notes() pngmeta.Notes {
	return pngmeta.Notes{World: st.worldFile, View: &st.viewpoint, Settings: st.settings()}
}

// settings describes all else that a picture depends on, besides its world, view and size.
func (st *shotRenderer) settings() string {
	f := st.frame
	settings := fmt.Sprintf("lod %s, level %d, %+v, show %s, quality %q, shading %q, exposure %v, supersample %d",
		st.mesh.Name, st.mesh.options.Level, st.mesh.target, f.Show, f.Quality, f.Shading, f.Exposure, st.supersample)
	if f.NoPlants {
		settings += ", no plants"
	}
	return settings
}
