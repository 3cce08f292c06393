// Package camerafile writes the cameras of a flight as JSON, for programs that make their own meshes or pictures.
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

type file struct {
	Version     int        `json:"version"`
	Seed        world.Seed `json:"seed"`
	Fingerprint string     `json:"fingerprint"`
	Radius      float64    `json:"radius"`
	Rate        int        `json:"frames_per_second"`
	Frames      []frame    `json:"frames"`
}

type frame struct {
	Number int `json:"frame"`
	pinhole.Camera
	Cut  bool       `json:"cut"`
	Time float64    `json:"time"`
	Sun  mgl64.Vec3 `json:"sun"`
}

// Write writes the camera of each pose over a world, for pictures of a size.
func Write(out io.Writer, w *world.World, poses flight.Flight, size image.Point) error {
	f := file{version, w.Spec.Seed, w.Fingerprint(), w.Terrain.Radius(), flight.Rate, make([]frame, len(poses))}
	for i, p := range poses {
		f.Frames[i] = frame{i, pinhole.Of(p.View(size), f.Radius), p.Cut, p.Time, p.Sun}
	}
	return json.NewEncoder(out).Encode(f)
}
