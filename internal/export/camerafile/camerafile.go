// Package camerafile writes cameras as JSON: those of a flight, for programs that make their own meshes or pictures,
// and that of one picture, for programs that read its layers.
package camerafile

import (
	"encoding/json"
	"image"
	"io"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/camera/pinhole"
	"github.com/planet/planet/world"
)

const version = 1

// A head says which world the cameras look at.
type head struct {
	Version     int        `json:"version"`
	Seed        world.Seed `json:"seed"`
	Fingerprint string     `json:"fingerprint"`
	Radius      float64    `json:"radius"`
}

func headOf(w *world.World) head {
	return head{version, w.Spec.Seed, w.Fingerprint(), w.Terrain.Radius()}
}

type file struct {
	head
	Rate   int     `json:"frames_per_second"`
	Frames []frame `json:"frames"`
}

type frame struct {
	Number int `json:"frame"`
	pinhole.Camera
	Cut  bool       `json:"cut"`
	Time float64    `json:"time"`
	Sun  mgl64.Vec3 `json:"sun"`
}

func frameOf(number int, p flight.Pose, size image.Point, radius float64) frame {
	return frame{number, pinhole.Of(p.View(size), radius), p.Cut, p.Time, p.Sun}
}

// Write writes the camera of each pose over a world, for pictures of a size.
func Write(out io.Writer, w *world.World, poses flight.Flight, size image.Point) error {
	f := file{headOf(w), flight.Rate, make([]frame, len(poses))}
	for i, p := range poses {
		f.Frames[i] = frameOf(i, p, size, f.Radius)
	}
	return json.NewEncoder(out).Encode(f)
}
