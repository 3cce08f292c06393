package selftest_test

import (
	"strings"
	"testing"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/experiment/selftest"
	"github.com/planet/planet/internal/testutil/faulty"
	"github.com/planet/planet/internal/testutil/gputest"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/render"
)

func TestSelfTestNamesKnownFaults(t *testing.T) {
	renderer := gputest.Kept(render.New(gputest.Context(t), testworld.New(t, "earth")))(t)
	if err := selftest.Quick(renderer, faulty.Hooked{}.Named("sound"), true); err != nil {
		t.Error(err)
	}
	for want, method := range map[string]gpu.Registration{
		"cracks":               faulty.Gaps(),
		"draws nothing":        faulty.Empty(),
		"other triangles":      faulty.Invisible(),
		"another update moves": faulty.Popping(0.005),
		"lower-case":           {Name: "My method"},
		"must set one":         {Name: "bare"},
	} {
		if err := selftest.Quick(renderer, method, true); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", method.Name, err, want)
		}
	}
}
