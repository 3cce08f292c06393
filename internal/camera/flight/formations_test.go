package flight

import (
	"testing"

	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/formation"
	"github.com/planet/planet/internal/testutil/testworld"
)

func TestARecordingPlaysBackIntoACave(t *testing.T) {
	ground := testworld.New(t, "earth").Terrain
	cave := viewpoint.FindFormation(ground, formation.NewAtlas(ground, 1), viewpoint.Cave)
	flown := Along(ground, cave)
	var keys []Key
	for frame := 0; frame < len(flown); frame += 10 {
		keys = append(keys, Record(ground, frame, viewpoint.Of(ground, flown[frame].Camera, flown[frame].Sun), false))
	}
	file, err := Marshal(keys)
	if err == nil {
		keys, err = Unmarshal(file)
	}
	if err != nil || keys[len(keys)-1].Altitude > -15 {
		t.Fatalf("%v: %s", err, file)
	}
	for frame, pose := range Through(ground, keys) {
		eye := pose.Eye(ground.Radius())
		miss := eye.Sub(flown[frame].Eye(ground.Radius())).Len()
		if miss > 1 || cave.Density(cave.FromPlanet(eye)) > -0.5 {
			t.Fatalf("frame %d is %.2f m off, or in the rock", frame, miss)
		}
	}
}
