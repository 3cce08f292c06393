package conformance_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/planet/planet/conformance"
	"github.com/planet/planet/internal/testutil/faulty"
	"github.com/planet/planet/lod"
)

func TestCheckFindsAMethodThatHidesItsBudget(t *testing.T) {
	err := conformance.Check(faulty.Hooked{OnUpdate: func(_ lod.View,
		update func() (lod.Stats, error)) (lod.Stats, error) {
		stats, err := update()
		stats.OverBudget = false
		return stats, err
	}}.Named("silent"))
	if err == nil || !strings.HasSuffix(err.Error(), "does not report OverBudget") ||
		strings.Contains(err.Error(), "\n") {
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
