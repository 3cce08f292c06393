package exam_test

import (
	"strings"
	"testing"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/experiment/exam"
	"github.com/planet/planet/internal/testutil/gputest"
	"github.com/planet/planet/internal/testutil/planted"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/render"
)

func TestSelfTestNamesPlantedFaults(t *testing.T) {
	renderer := gputest.Kept(render.New(gputest.Context(t), testworld.New(t, "earth")))(t)
	if err := exam.SelfTest(renderer, planted.Hooked{}.Named("sound"), true); err != nil {
		t.Error(err)
	}
	for want, method := range map[string]gpu.Registration{
		"cracks": planted.Gaps(), "draws nothing": planted.Empty(), "other triangles": planted.Invisible(),
		"another update moves": planted.Popping(0.005), "lower-case": {Name: "My method"}, "must set one": {Name: "bare"},
	} {
		if err := exam.SelfTest(renderer, method, true); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", method.Name, err, want)
		}
	}
}
