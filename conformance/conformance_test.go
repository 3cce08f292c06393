package conformance_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/planet/planet/conformance"
	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/gputest"
	"github.com/planet/planet/internal/planted"
	"github.com/planet/planet/internal/testworld"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/render"
)

func TestSelfTestNamesPlantedFaults(t *testing.T) {
	renderer := gputest.Kept(render.New(gputest.Context(t), testworld.New(t, "earth")))(t)
	if err := conformance.SelfTest(renderer, planted.Hooked{}.Named("sound"), true); err != nil {
		t.Error(err)
	}
	for want, method := range map[string]gpu.Registration{
		"cracks": planted.Gaps(), "draws nothing": planted.Empty(), "other triangles": planted.Invisible(),
		"another update moves": planted.Popping(0.005), "lower-case": {Name: "My method"}, "must set one": {Name: "bare"},
	} {
		if err := conformance.SelfTest(renderer, method, true); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", method.Name, err, want)
		}
	}
}

func TestCheckFindsAMethodThatHidesItsBudget(t *testing.T) {
	err := conformance.Check(planted.Hooked{OnUpdate: func(_ lod.View, update func() (lod.Stats, error)) (lod.Stats, error) {
		stats, err := update()
		stats.OverBudget = false
		return stats, err
	}}.Named("silent"))
	if err == nil || !strings.HasSuffix(err.Error(), "does not report OverBudget") || strings.Contains(err.Error(), "\n") {
		t.Errorf("got %v, want that one breach", err)
	}
}

func TestTheExampleConformsFromItsOwnModule(t *testing.T) {
	test := exec.Command("go", "test", ".")
	test.Dir = "../examples/distance"
	if output, err := test.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
