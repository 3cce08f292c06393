package app

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/formation"
	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/input/setting"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/render"
)

// cameraFlags are the part of a view that does not depend on light.
type cameraFlags struct {
	At   *string     `placeholder:"LAT,LON,ALT|PLACE" help:"Where the eye is. ALT is above the ground or the water, from -1000km to 1e7km. A PLACE is orbit (the default), peak, valley, coast, plain, river, lake, forest, arch, cave, or dem for the last --dem file (the default with one)."`
	Look *string     `placeholder:"HEADING,PITCH[,ROLL]" help:"Heading 0 is north and 90 east; pitch runs from -90, straight down, to 90. A positive roll lowers the camera's right side."`
	FOV  *string     `name:"fov" placeholder:"DEG" help:"Vertical field of view, from 1 to 150 (default 60)."`
	Size pictureSize `default:"1280x720" placeholder:"WxH" help:"Size of the picture in pixels (default 1280x720). A side is at most ${stillSide}, or ${frameSide} in the window."`

	Intrinsics *intrinsics `placeholder:"FX,FY,CX,CY" help:"Focal lengths and principal point in pixels, as in OpenCV, in place of --fov. Not in the window."`
}

type viewFlags struct {
	cameraFlags

	Sun      *string     `placeholder:"AZIMUTH,ELEVATION" help:"Where the sun stands, as seen from the camera's place. Its elevation is from -90 to 90."`
	Time     *string     `placeholder:"SECONDS" help:"The clock for clouds and waves (default 0), from -1e9 to 1e9."`
	Quality  string      `enum:"auto,low,medium,high" default:"auto" placeholder:"Q" help:"Of the shading: low, medium or high. It never changes the world. The default is high, but the window picks what keeps it responsive."`
	Shading  string      `enum:"auto,analytic,finite-difference,cached" default:"auto" placeholder:"WAY" help:"How pixels get their normals: analytic, finite-difference or cached (default analytic at high quality, else cached)."`
	Exposure float64     `default:"0" placeholder:"STOPS" help:"Stops brighter than the exposure for daylight."`
	NoPlants bool        `help:"Leave out the plants and loose rocks that stand on the ground."`
	Lamp     bool        `help:"Carry a lamp, which lights caves. The window starts with one."`
	Show     render.Show `enum:"${shows}" default:"shaded" placeholder:"MODE" help:"What to show: ${enum} (default shaded)."`
}

type pictureSize image.Point

func (s *pictureSize) UnmarshalText(text []byte) (err error) {
	*(*image.Point)(s), err = parseSize(string(text), maxStillSide)
	return err
}

// assign reads a flag's list of numbers into the fields of a viewpoint that have those keys.
func assign(at *viewpoint.Viewpoint, flag string, value *string, keys ...string) error {
	if value == nil {
		return nil
	}
	parts := strings.Split(*value, ",")
	if len(parts) != len(keys) {
		return badinput.Errorf("--%s is %q, but must be %s", flag, *value, strings.ToUpper(strings.Join(keys, ",")))
	}
	for _, field := range setting.Of(at) {
		if i := slices.Index(keys, field.Key); i >= 0 {
			if err := field.Set(parts[i]); err != nil {
				return badinput.Errorf("--%s: %w", flag, err)
			}
		}
	}
	return nil
}

// placeNames returns the words that --at takes.
func placeNames() []string {
	return names(append(viewpoint.Places(),
		viewpoint.River, viewpoint.Lake, viewpoint.Forest, viewpoint.Arch, viewpoint.Cave, viewpoint.DEM))
}

// place returns the viewpoint that --at gives, or else the world's picture, or else any data, or else orbit.
func (f *cameraFlags) place(w choice) (viewpoint.Viewpoint, error) {
	switch {
	case f.At == nil && w.view != nil:
		return *w.view, nil
	case f.At == nil:
		return viewpoint.Find(w.Terrain, viewpoint.DEM), nil
	case strings.Contains(*f.At, ","):
		var at viewpoint.Viewpoint
		err := assign(&at, "at", f.At, "latitude", "longitude", "altitude")
		return viewpoint.Above(w.Terrain, at.Latitude, at.Longitude, at.Altitude), err
	}
	place := viewpoint.Place(strings.ToLower(*f.At))
	if place == viewpoint.DEM && w.Terrain.Data() == nil {
		return viewpoint.Viewpoint{}, badinput.Errorf("--at dem needs a world with elevation data; add --dem FILE")
	}
	if known := placeNames(); !slices.Contains(known, string(place)) {
		return viewpoint.Viewpoint{}, badinput.Errorf("--at is %q, but must be LAT,LON,ALT or one of %s%s",
			*f.At, strings.Join(known, ", "), setting.Suggest(string(place), known))
	}
	if place != viewpoint.Arch && place != viewpoint.Cave {
		return viewpoint.Find(w.Terrain, place), nil
	}
	found, err := w.formation(place)
	if err != nil {
		return viewpoint.Viewpoint{}, err
	}
	return viewpoint.Before(w.Terrain, found), nil
}

func (w choice) formation(place viewpoint.Place) (*formation.Formation, error) {
	if w.Spec.Formations.Amount == 0 {
		return nil, badinput.Errorf("this world has no %s, since formations.amount is 0", place)
	}
	if w.Terrain.Data() != nil && w.Spec.Terrain.Layers.DEMDetail == 0 {
		return nil, badinput.Errorf("this world has no %s, since terrain.dem_detail is 0", place)
	}
	if found := viewpoint.FindFormation(w.Terrain, w.atlas(), place); found != nil {
		return found, nil
	}
	return nil, badinput.Errorf("no %s was found on this world: it needs %s, and a radius of %v km or more",
		place, map[viewpoint.Place]string{
			viewpoint.Arch: "cliffs by a sea, or dry country", viewpoint.Cave: "hillsides or lava plains",
		}[place], formation.LeastRadius/1e3)
}

func (w choice) atlas() *formation.Atlas {
	return formation.NewAtlas(w.Terrain, w.Spec.Formations.Amount)
}

// aim applies --look. Without a roll, the camera is level.
func (f *cameraFlags) aim(at *viewpoint.Viewpoint) error {
	if f.Look == nil {
		return nil
	}
	switch at.Roll = 0; strings.Count(*f.Look, ",") {
	case 1:
		return assign(at, "look", f.Look, "heading", "pitch")
	case 2:
		return assign(at, "look", f.Look, "heading", "pitch", "roll")
	}
	return badinput.Errorf("--look is %q, but must be HEADING,PITCH or HEADING,PITCH,ROLL", *f.Look)
}

// adjust applies the flags that change a place's own view and light.
func (f *viewFlags) adjust(at *viewpoint.Viewpoint) error {
	return cmp.Or(
		f.aim(at), assign(at, "fov", f.FOV, "fov"), f.calibrate(at),
		assign(at, "sun", f.Sun, "azimuth", "elevation"), assign(at, "time", f.Time, "time"),
	)
}

// frame returns what the flags ask to see, both as the user would say it and as the renderer takes it.
func (f *viewFlags) frame(w choice) (viewpoint.Viewpoint, render.Frame, error) {
	if err := f.adjust(new(viewpoint.Viewpoint)); err != nil { // before the search for a place, which takes time
		return viewpoint.Viewpoint{}, render.Frame{}, err
	}
	at, err := f.place(w)
	if err := cmp.Or(err, f.adjust(&at)); err != nil {
		return at, render.Frame{}, err
	}
	camera := at.Camera(w.Terrain)
	if lowest := -w.Terrain.Radius() / 2; camera.Height < lowest {
		return at, render.Frame{}, badinput.Errorf(
			"--at: an altitude of %v m is more than halfway to the planet's centre", at.Altitude)
	}
	return at, render.Frame{
		View: lod.View{Camera: camera, Size: image.Point(f.Size)}, Sun: at.Sun(), Time: at.Time, Show: f.Show,
		Quality: render.Quality(strings.TrimPrefix(f.Quality, "auto")),
		Shading: render.Shading(strings.TrimPrefix(f.Shading, "auto")), Exposure: f.Exposure, NoPlants: f.NoPlants,
		Lamp: f.Lamp,
	}, nil
}
