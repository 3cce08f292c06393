//go:build !nowindow

package viewer

import (
	"fmt"
	"sync"

	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/output/outfile"
	"github.com/planet/planet/world"
)

// A recorder collects the keys of a flight. A signal may have it saved from another goroutine.
type recorder struct {
	sync.Mutex
	keys    []flight.Key // nil unless it is recording
	seconds float64
	cut     bool       // the camera has jumped since the last key
	world   world.Spec // at the last key
}

func (r *recorder) active() bool {
	r.Lock()
	defer r.Unlock()
	return r.keys != nil
}

func (r *recorder) start(at viewpoint.Viewpoint, w *world.World) {
	r.Lock()
	defer r.Unlock()
	r.keys, r.seconds, r.cut, r.world = []flight.Key{flight.Record(w.Terrain, 0, at, false)}, 0, false, w.Spec
}

// add adds a key for a frame that took some seconds, unless the flight's clock has not ticked since the last.
// It reports whether the flight is as long as one can be.
func (r *recorder) add(seconds float64, at viewpoint.Viewpoint, w *world.World) (full bool) {
	r.Lock()
	defer r.Unlock()
	r.seconds += seconds
	frame := int(r.seconds * flight.Rate)
	if r.keys != nil && frame < flight.MaxFrames && frame > r.keys[len(r.keys)-1].Frame {
		r.keys, r.cut, r.world = append(r.keys, flight.Record(w.Terrain, frame, at, r.cut)), false, w.Spec
	}
	return frame >= flight.MaxFrames
}

// save ends the recording, if there is one, and returns what to tell the user. If it fails, the recording goes on, so
// that the user can try again.
func (r *recorder) save() (message string, err error) {
	r.Lock()
	defer r.Unlock()
	if r.keys == nil {
		return "", nil
	}
	content, err := flight.Marshal(r.keys)
	if err != nil {
		return "", err
	}
	name, err := save("flight-%03d.json", outfile.Bytes(content))
	if err != nil {
		return "", err
	}
	r.keys = nil
	return fmt.Sprintf("Saved %s. To play it: planet %s --flight %[1]s", name, worldFlags(r.world)), nil
}

func (v *viewer) toggleRecording() error {
	if v.recorder.active() {
		return v.saveRecording()
	}
	v.recorder.start(v.viewpoint(), v.World)
	v.say("Recording. The same key stops and saves.")
	return nil
}

func (v *viewer) record(seconds float64) {
	if v.recorder.active() && v.recorder.add(seconds, v.viewpoint(), v.World) {
		v.later(v.saveRecording)
	}
}

func (v *viewer) saveRecording() error {
	message, err := v.recorder.save()
	if message != "" {
		v.say("%s", message)
	}
	return err
}

// rescueRecording is saveRecording for any goroutine. It leaves the window alone.
func (v *viewer) rescueRecording() {
	message, err := v.recorder.save()
	if err != nil {
		message = err.Error()
	}
	if message != "" {
		_, _ = fmt.Fprintln(v.Messages, message) // the program is ending
	}
}
