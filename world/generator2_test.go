package world

import (
	"runtime"
	"testing"
)

// turnedTerra moves every dial that generator 2 reads.
const turnedTerra = `seed = 12
radius = "290km"
terrain = {land = 0.45, relief = 1.3, detail = 0.9, mountains = 0.85, erosion = 1.2, volcanoes = 0.6, faults = 1.4, craters = 0.65, dunes = 1.5, ground = 1.25, stones = 0.85, plates = 9, uplift = 1.3, rain = 1.6}
climate = {equator = 33, poles = -11, lapse = 5, moisture = 0.42}`

// Like those of generator 1, these values never change. The survey has every field at many more points.
func TestFingerprintsOfGenerator2(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for i, golden := range []struct{ change, fingerprint, survey string }{
		{"", "b4c5a4ecca0e714c", "a671ed17243c969d"},
		{turnedTerra, "e8b0fc26adf0c5bc", "9e0c6c78dab92153"},
		{`radius = 1234.5
terrain = {sea = false, land = 0.03, plates = 40}`, "d3d8a215cc2e0dae", "38a569393b5e24b0"},
	} {
		runtime.GOMAXPROCS(1 + (i+1)%2*15)
		w := build(t, "terra", golden.change)
		if fingerprint, survey := w.Fingerprint(), survey(t, w); fingerprint != golden.fingerprint ||
			survey != golden.survey {
			t.Errorf("world %d has the fingerprint %s and the survey %s", i, fingerprint, survey)
		}
	}
}
