package flight

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/input/setting"
	"github.com/planet/planet/internal/input/versioned"
	"github.com/planet/planet/terrain"
)

const (
	// Version is the newest version of the flight file. It added roll, and keys under the ground.
	Version = 2
	// MaxFrames is the length of the longest flight: an hour.
	MaxFrames = 3600 * Rate
	// MaxFileSize in bytes leaves room for a key on every frame.
	MaxFileSize = 400 * MaxFrames

	lowest = 0.001 // the least altitude of a key, in metres
)

// A Key fixes the viewpoint at one frame of a flight. Frames between keys are interpolated.
type Key struct {
	Frame int `json:"frame"`
	viewpoint.Viewpoint
	Cut bool `json:"cut,omitempty"` // stay at the key before, and then jump to this one
}

// Marshal returns the flight file of some keys: JSON, with a key on each line. It has the oldest version that can
// hold them.
func Marshal(keys []Key) ([]byte, error) {
	lines, version := make([][]byte, len(keys)), 1
	for i, key := range keys {
		written := struct {
			Key
			Roll *float64 `json:"roll,omitempty"`
		}{Key: key}
		if key.Roll != 0 || version > 1 { // from then on even 0 must be stated, or the last roll would hold
			written.Roll, version = &key.Roll, Version
		}
		var err error
		if key.Altitude < 0 {
			version = Version
		}
		if lines[i], err = json.Marshal(written); err != nil {
			return nil, err
		}
	}
	return fmt.Appendf(nil, "{\"version\": %d, \"keys\": [\n%s\n]}\n", version, bytes.Join(lines, []byte(",\n"))), nil
}

// Record returns the key of a viewpoint. One under the sea is lifted out of it, but not one in a cave.
func Record(t *terrain.Terrain, frame int, at viewpoint.Viewpoint, cut bool) Key {
	if at.Camera(t).Height >= t.Height(at.Point()) {
		at.Altitude = max(at.Altitude, lowest)
	}
	return Key{frame, at, cut}
}

// Unmarshal reads a flight file. The first key needs lat, lon and alt; whatever a later one leaves out stays as it
// was, except for the clock, which runs on.
func Unmarshal(file []byte) ([]Key, error) {
	if len(file) > MaxFileSize {
		return nil, fmt.Errorf("a flight file may be at most %d bytes", MaxFileSize)
	}
	file, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), file)
	if err != nil {
		return nil, err
	}
	if err := versioned.Check(file, Version); errors.Is(err, versioned.ErrNone) {
		return nil, fmt.Errorf("%w; %w", err, errLayout)
	} else if err != nil {
		return nil, err
	}
	var content struct {
		Version float64
		Keys    json.RawMessage
	}
	if err := json.Unmarshal(file, &content); err != nil {
		return nil, err
	}
	// One key at a time, so that too many are refused before they take memory.
	decoder := json.NewDecoder(bytes.NewReader(content.Keys))
	decoder.DisallowUnknownFields()
	if start, _ := decoder.Token(); start != json.Delim('[') || !decoder.More() {
		return nil, fmt.Errorf(`it has no list of "keys"; %w`, errLayout)
	}
	unset := math.NaN()
	last := Key{Frame: -1, Viewpoint: viewpoint.Viewpoint{
		Latitude: unset, Longitude: unset, Altitude: unset, Pitch: -belowHorizon, FOV: 60, SunAzimuth: 245,
		SunElevation: 28,
	}}
	var keys []Key
	for decoder.More() {
		if last, err = readKey(decoder, last, int(content.Version)); err != nil {
			return nil, fmt.Errorf("key %d: %w", len(keys)+1, err)
		}
		keys = append(keys, last)
	}
	return keys, nil
}

var errLayout = errors.New(
	`a flight is written {"version": 1, "keys": [{"frame": 0, "lat": 10, "lon": 20, "alt": 300}, …]}`)

func readKey(decoder *json.Decoder, last Key, version int) (Key, error) {
	// Programs that have only one type of number write a frame as 60.0.
	read := struct {
		Key
		Frame float64 `json:"frame"`
	}{Key{Viewpoint: last.Viewpoint}, float64(last.Frame + 1)}
	read.Time = math.NaN()
	err := decoder.Decode(&read)
	key := read.Key
	key.Frame = int(mgl64.Clamp(read.Frame, -1, MaxFrames))
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return key, fmt.Errorf("%q cannot be a JSON %s",
			wrong.Field[strings.LastIndex(wrong.Field, ".")+1:], wrong.Value)
	}
	switch {
	case err != nil:
		return key, fmt.Errorf("%w; a key has frame, lat, lon, alt, heading, pitch, roll, fov, sun_azimuth, "+
			"sun_elevation, time and cut", err)
	case math.IsNaN(key.Latitude + key.Longitude + key.Altitude):
		return key, errors.New("it needs lat, lon and alt")
	case last.Frame < 0 && read.Frame != 0:
		return key, fmt.Errorf("frame is %.9g, but the first must be 0", read.Frame)
	case key.Frame <= last.Frame || key.Frame >= MaxFrames || float64(key.Frame) != read.Frame:
		return key, fmt.Errorf("frame is %.9g, but must be a whole number from %d to %d",
			read.Frame, last.Frame+1, MaxFrames-1)
	case key.Altitude < lowest && (key.Altitude >= 0 || version < 2):
		return key, fmt.Errorf("alt is %v, but must be %v or more, or in version 2 below 0 for a cave",
			key.Altitude, lowest)
	case math.IsNaN(key.Time):
		key.Time = last.Time + float64(key.Frame-max(last.Frame, 0))/Rate
	}
	return key, setting.Check(&key.Viewpoint)
}
