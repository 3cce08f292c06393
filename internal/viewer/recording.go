//go:build !nowindow

package viewer

import (
	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/output/outfile"
)

// A recorder collects the keys of a flight.
type recorder struct {
	recording []flight.Key // nil unless one is being made
	recorded  float64      // seconds
	cut       bool         // the camera has jumped since the last key
}

func (v *viewer) toggleRecording() error {
	if v.recorder.recording != nil {
		return v.saveRecording()
	}
	v.recorder.recording, v.recorder.recorded, v.recorder.cut = []flight.Key{flight.Record(0, v.viewpoint(), false)}, 0, false
	v.say("Recording. The same key stops and saves.")
	return nil
}

// record adds a key for this frame, unless the flight's clock has not ticked since the last.
func (v *viewer) record(seconds float64) {
	k := &v.recorder
	if k.recording == nil {
		return
	}
	k.recorded += seconds
	switch frame := int(k.recorded * flight.Rate); {
	case frame >= flight.MaxFrames:
		v.later(v.saveRecording)
	case frame > k.recording[len(k.recording)-1].Frame:
		k.recording, k.cut = append(k.recording, flight.Record(frame, v.viewpoint(), k.cut)), false
	}
}

// saveRecording keeps the recording if it fails, so that the user can try again.
func (v *viewer) saveRecording() error {
	content, err := flight.Marshal(v.recorder.recording)
	if err != nil {
		return err
	}
	name, err := save("flight-%03d.json", outfile.Bytes(content))
	if err == nil {
		v.recorder.recording = nil
		v.say("Saved %s. To play it: planet %s --flight %s", name, worldFlags(v.World.Spec), name)
	}
	return err
}
