package camerafile

import (
	"encoding/json"
	"image"
	"io"

	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/world"
)

// A Picture is what the camera file beside a picture says. Its frame is that of a flight's file.
type Picture struct {
	head
	frame
	Baseline float64        `json:"baseline,omitempty"` // of a stereo pair, in metres
	Labels   map[string]int `json:"labels"`
}

// NewPicture returns what all pictures of a world share. The labels are named in the order of their numbers.
func NewPicture(w *world.World, labels []string, baseline float64) Picture {
	p := Picture{head: headOf(w), Baseline: baseline, Labels: map[string]int{}}
	for number, name := range labels {
		p.Labels[name] = number
	}
	return p
}

// Of returns the file of a picture of a size, taken from a pose that is some frame of a flight, or else frame 0.
func (p Picture) Of(number int, pose flight.Pose, size image.Point) ([]byte, error) {
	p.frame = frameOf(number, pose, size, p.Radius)
	content, err := json.Marshal(p)
	return append(content, '\n'), err
}

// IsPicture reports whether a file is the camera file of a picture, and whole.
func IsPicture(file io.Reader) bool {
	const longest = 1 << 16 // bytes, which is far more than one has
	var p Picture
	err := json.NewDecoder(io.LimitReader(file, longest)).Decode(&p)
	return err == nil && p.Version >= 1 && p.Fingerprint != "" && p.Labels != nil
}
