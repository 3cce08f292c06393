package app

import (
	"fmt"
	"image"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/camera/flow"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/export/camerafile"
	"github.com/planet/planet/internal/export/pngmeta"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/meter"
	"github.com/planet/planet/render"
)

// A shotRenderer renders a shot, and writes its pictures.
type shotRenderer struct {
	shot
	files       pictureFiles
	supersample int
	worldFile   []byte
	cameraFile  camerafile.Picture
	renderer    *render.Renderer
	rig         *rig
	reading     meter.Reading // of the last picture of errors
}

// A take is what one camera records of one frame.
type take struct {
	view       lod.View
	notes      pngmeta.Notes
	cameraFile []byte

	picture image.Image
	*render.Layers
	flow.Field // toward the next frame
}

func (st *shotRenderer) still(s *session, path string) error {
	pose := flight.Pose{Camera: st.frame.Camera, Sun: st.frame.Sun, Time: st.frame.Time}
	st.rig = s.newRig(st.world, flight.Flight{pose}, st.files.baseline, st.mesh.target)
	if err := st.rig.open(s, st.mesh, st.renderer.Scene(), st.frame.View); err != nil {
		return err
	}
	takes, err := st.shoot(0, pose)
	if err != nil {
		return err
	}
	takes[0].notes.View = &st.viewpoint // to the digit as it was given
	return st.files.write(path, takes)
}

// describe returns each camera's take of a frame, with nothing rendered yet.
func (st *shotRenderer) describe(number int, pose flight.Pose) (takes []*take, err error) {
	for _, camera := range st.rig.cameras(pose.Camera) {
		at := viewpoint.Of(st.world.Terrain, camera, pose.Sun)
		at.Time, pose.Camera = pose.Time, camera
		t := &take{
			view:  pose.View(st.frame.Size),
			notes: pngmeta.Notes{World: st.worldFile, View: &at, Settings: st.settings()},
		}
		if t.cameraFile, err = st.cameraFile.Of(number, pose, st.frame.Size); err != nil {
			return nil, err
		}
		takes = append(takes, t)
	}
	return takes, nil
}

// shoot renders each camera's take of a frame, with the meshes as they are.
func (st *shotRenderer) shoot(number int, pose flight.Pose) ([]*take, error) {
	takes, err := st.describe(number, pose)
	frame := st.frame
	frame.Sun, frame.Time = pose.Sun, pose.Time
	for i := 0; i < len(takes) && err == nil; i++ {
		t, method := takes[i], st.rig.method(i)
		if frame.View = t.view; frame.Show == showError {
			t.picture, err = st.errorPicture(method, t.view)
		} else {
			t.picture, t.Layers, err = st.renderer.StillWithLayers(method, frame, st.supersample, st.files.needs())
		}
	}
	return takes, err
}

func (st *shotRenderer) errorPicture(method gpu.Method, view lod.View) (image.Image, error) {
	faces, err := method.Capture()
	if err != nil {
		return nil, err
	}
	picture := meter.Draw(faces, view, st.world.Terrain.Radius())
	errors := picture.Errors(st.world.Terrain)
	st.reading = meter.Read(errors)
	return picture.Map(errors, picture.Cracks(), st.mesh.target.Error), nil
}

// settings describes all else that a picture depends on, besides its world, view and size.
func (st *shotRenderer) settings() string {
	f := st.frame
	settings := fmt.Sprintf("lod %s, level %d, %+v, show %s, quality %q, shading %q, exposure %v, supersample %d",
		st.mesh.Name, st.mesh.options.Level, st.mesh.target, f.Show, f.Quality, f.Shading, f.Exposure, st.supersample)
	if f.NoPlants {
		settings += ", no plants"
	}
	if f.Lamp {
		settings += ", lamp"
	}
	return settings + st.files.settings()
}
