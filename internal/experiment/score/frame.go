package score

import (
	"fmt"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/camera/pinhole"
	"github.com/planet/planet/internal/export/meshfile"
	"github.com/planet/planet/internal/input/setting"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/terrain"
)

// A Frame says what a file's coordinates mean. Each field that is set overrides what the file says.
type Frame struct {
	Axes   Axes
	Origin *Origin
	Scale  float64 // units of the file in a metre
	Up     Up
}

// Axes are those of a frame. Each set has an origin that goes with it.
type Axes string

// The axes.
const (
	Planet Axes = "planet" // from the centre
	Local  Axes = "local"  // east, north and up, from the ground under the eye
	Camera Axes = "camera" // right, down and forward, from the eye
)

// Up is the axis of a file that stands for the Z of the planet's frame or a local one.
type Up string

// The axes that may be up.
const (
	YUp Up = "y"
	ZUp Up = "z"
)

// An Origin is the eye, or else a position in the planet's frame.
type Origin struct {
	Eye      bool
	Position mgl64.Vec3
}

// UnmarshalText reads "eye", or three lengths with commas between them.
func (o *Origin) UnmarshalText(text []byte) error {
	if *o = (Origin{Eye: string(text) == "eye"}); o.Eye {
		return nil
	}
	parts := strings.Split(string(text), ",")
	if len(parts) != len(o.Position) {
		return fmt.Errorf("%q is not eye or X,Y,Z", text)
	}
	for axis, part := range parts {
		x, err := setting.ParseLength(part)
		if err != nil {
			return err
		}
		if o.Position[axis] = x; math.Abs(x) > farthest {
			return fmt.Errorf("%q is more than %g m", part, farthest)
		}
	}
	return nil
}

func (o *Origin) String() string {
	if o.Eye {
		return "eye"
	}
	return fmt.Sprintf("%v,%v,%v", o.Position[0], o.Position[1], o.Position[2])
}

// String returns the flags that give the frame.
func (f Frame) String() string {
	var flags []string
	if f.Axes != "" {
		flags = append(flags, "--frame", string(f.Axes))
	}
	if f.Origin != nil {
		flags = append(flags, "--origin", f.Origin.String())
	}
	if f.Scale != 0 {
		flags = append(flags, "--scale", fmt.Sprint(f.Scale))
	}
	if f.Up != "" {
		flags = append(flags, "--up", string(f.Up))
	}
	if flags == nil {
		return "none of --frame, --origin, --scale and --up"
	}
	return strings.Join(flags, " ")
}

// placement returns the one that leads to a file's own coordinates.
func (f Frame) placement(file *meshfile.File, t *terrain.Terrain, camera lod.Camera) meshfile.Placement {
	p, eye := file.Placement, camera.Eye(t.Radius())
	switch f.Axes {
	case Planet:
		p = meshfile.PlanetFrame(p.Scale)
	case Local:
		p = meshfile.LocalFrame(camera.Over, t.Radius()+t.Height(camera.Over), p.Scale)
	case Camera:
		p.Origin, p.Axes = eye, pinhole.Axes(camera)
	}
	switch {
	case f.Origin == nil:
	case f.Origin.Eye:
		p.Origin = eye
	case f.Axes == Local:
		p = meshfile.LocalFrame(icosphere.Toward(f.Origin.Position), f.Origin.Position.Len(), p.Scale)
	default:
		p.Origin = f.Origin.Position
	}
	if f.Scale != 0 {
		p.Scale = f.Scale
	}
	if f.Up == YUp || f.Up == "" && file.YUp {
		return p.YUp()
	}
	return p
}
