package flight_test

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/planet/planet/flight"
	"github.com/planet/planet/internal/testutil/testworld"
)

func TestFlightsComeByNameAndFromFiles(t *testing.T) {
	ground := testworld.New(t, "earth").Terrain
	descent, err := flight.Over(ground, "descent")
	if err != nil || len(descent) != 30*flight.Rate {
		t.Fatal(len(descent), err)
	}
	if last := descent[len(descent)-1]; math.Abs(last.Height-ground.Floor(last.Over)-2) > 0.01 {
		t.Errorf("it ends %v m up", last.Height-ground.Floor(last.Over))
	}
	path := filepath.Join(t.TempDir(), "hop.json")
	const hop = `{"version": 1, "keys": [{"lat": 1, "lon": 2, "alt": 30}, {"frame": 2, "lat": 50, "cut": true}]}`
	if err := os.WriteFile(path, []byte(hop), 0o666); err != nil {
		t.Fatal(err)
	}
	if poses, err := flight.Over(ground, path); err != nil || len(poses) != 3 || poses[1].Cut || !poses[2].Cut {
		t.Error(poses, err)
	}
	if _, err := flight.Over(ground, "decent"); err == nil || !strings.Contains(err.Error(), `"descent"`) {
		t.Error(err)
	}
}

func TestEveryPlaceIsAboveTheGround(t *testing.T) {
	ground := testworld.New(t, "earth").Terrain
	for _, place := range flight.Places() {
		if pose, err := flight.At(ground, place); err != nil || pose.Height <= ground.Floor(pose.Over) {
			t.Error(place, pose, err)
		}
	}
	if _, err := flight.At(ground, "summit"); err == nil || !strings.Contains(err.Error(), "peak") {
		t.Error(err)
	}
}
