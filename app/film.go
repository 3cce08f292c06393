package app

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/export/pngmeta"
	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/output/outfile"
	"github.com/planet/planet/internal/output/progress"
	"github.com/planet/planet/lod"
)

// film writes a shard's frames of some stretches, less those that an earlier run left in the folder.
// It updates the mesh once a frame, as the viewer does, so the pictures show any lag and popping. It does so through
// the frames that it skips too, so each picture is the same however the work was divided.
func (st *shotRenderer) film(s *session, folder string, poses flight.Flight, stretches []lod.Range, part shard) (err error) {
	if err := outfile.Folder(folder); err != nil {
		return err
	}
	path := func(frame int) string { return filepath.Join(folder, fmt.Sprintf("%06d.png", frame)) }
	wanted, kept := map[int]bool{}, 0
	for _, r := range stretches {
		for i := r.From; i < r.To; i++ {
			if !part.has(i) {
				continue
			}
			st.pose(poses[i])
			if taken, err := st.taken(path(i)); err != nil {
				return err
			} else if taken {
				kept++
			} else {
				wanted[i] = true
			}
		}
	}
	if kept > 0 {
		s.note("%d frames are in %s already, and %d remain", kept, folder, len(wanted))
	}
	if st.method, err = s.settled(st.mesh, st.renderer.Scene(), poses[stretches[0].From].View(st.frame.Size)); err != nil {
		return err
	}
	bar, done := progress.New(s.stderr, len(wanted), "frames"), 0
	defer bar.Close()
	for _, r := range stretches {
		_, err = gpu.Settle(st.method, poses[max(r.From-1, 0)].View(st.frame.Size), st.mesh.target)
		for i := r.From; i < r.To && done < len(wanted) && err == nil; i++ {
			st.pose(poses[i])
			if _, err = st.method.Update(st.frame.View, st.mesh.target); err == nil && wanted[i] {
				err = st.write(path(i))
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

// taken reports whether a file is this very picture. Any other file there is an error, so that films are not mixed.
func (st *shotRenderer) taken(path string) (bool, error) {
	content, err := os.ReadFile(path)
	if os.IsNotExist(err) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	notes, _ := pngmeta.Read(bytes.NewReader(content))
	header, _ := png.DecodeConfig(bytes.NewReader(content))
	if !bytes.Equal(notes.World, st.worldFile) || notes.Settings != st.settings() || notes.View == nil || *notes.View != st.viewpoint ||
		image.Pt(header.Width, header.Height) != st.frame.Size {
		return false, badinput.Errorf("%s is from another world, flight or set of flags; give an empty folder to start anew", path)
	}
	return true, nil
}

// settings describes all else that a picture depends on, besides its world, view and size.
func (st *shotRenderer) settings() string {
	f := st.frame
	return fmt.Sprintf("lod %s, level %d, %+v, show %s, quality %q, shading %q, exposure %v, supersample %d",
		st.mesh.Name, st.mesh.options.Level, st.mesh.target, f.Show, f.Quality, f.Shading, f.Exposure, st.supersample)
}
