package conformance_test

import (
	"errors"
	"math"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/planet/planet/conformance"
	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/testutil/faulty"
	"github.com/planet/planet/internal/testutil/testworld"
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

// breaches returns the kinds that a method has, in the order of their names.
func breaches(t *testing.T, r gpu.Registration, options conformance.Options) (kinds []conformance.Breach) {
	t.Helper()
	findings, err := conformance.Run(r, options)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range findings {
		kinds = append(kinds, f.Breach)
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}

func TestOptionsAllowSeamsButNoGaps(t *testing.T) {
	open, cracked := []conformance.Breach{conformance.Open}, []conformance.Breach{conformance.Cracked, conformance.Open}
	for _, c := range []struct {
		method             gpu.Registration
		preset             string
		skirts, tJunctions bool
		want               []conformance.Breach
	}{
		{faulty.Chunks{Skirt: 0.2, Snap: true}.Named("both"), "sphere", false, false, open},
		{faulty.Chunks{Skirt: 0.2, Snap: true}.Named("both"), "earth", true, true, nil},
		{faulty.Chunks{Skirt: 0.2}.Named("skirts"), "sphere", true, false, nil},
		{faulty.Chunks{Snap: true}.Named("junctions"), "earth", false, true, nil},
		{faulty.Chunks{Skirt: 0.002}.Named("short-skirts"), "earth", true, true, cracked},
	} {
		options := conformance.Options{World: testworld.New(t, c.preset), Skirts: c.skirts, TJunctions: c.tJunctions}
		if got := breaches(t, c.method, options); !slices.Equal(got, c.want) {
			t.Errorf("%s with Skirts %v and TJunctions %v: got %q, want %q",
				c.method.Name, c.skirts, c.tJunctions, got, c.want)
		}
	}
}

func TestFindingsSayWhereOnTheChosenWorld(t *testing.T) {
	sphere, errLow := testworld.New(t, "sphere"), errors.New("too low")
	method := faulty.Hooked{OnUpdate: func(view lod.View, update func() (lod.Stats, error)) (lod.Stats, error) {
		if view.Height < 3 {
			return lod.Stats{}, errLow
		}
		return update()
	}}.Named("timid")
	findings, err := conformance.Run(method, conformance.Options{World: sphere})
	if err != nil || len(findings) != 3 { // with and without NoCull, and with a budget
		t.Fatal(findings, err)
	}
	for i, f := range findings {
		if f.Breach != conformance.Failed || !errors.Is(f.Err, errLow) || math.Abs(f.View.Height-2) > 1e-3 ||
			f.Target.NoCull != (i > 0) || f.Target.Budget > 0 != (i == 2) {
			t.Errorf("finding %d is %#v", i, f)
		}
	}
}

func TestOptionsExcuseNoOtherFault(t *testing.T) {
	sphere := testworld.New(t, "sphere")
	for _, c := range []struct {
		method gpu.Registration
		want   []conformance.Breach
	}{
		{faulty.Hooked{}.Named("sound"), nil},
		{faulty.Gaps(), []conformance.Breach{conformance.Cracked, conformance.Open}},
		{faulty.Empty(), []conformance.Breach{conformance.Empty, conformance.Open}},
	} {
		got := breaches(t, c.method, conformance.Options{World: sphere, Skirts: true, TJunctions: true})
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.method.Name, got, c.want)
		}
	}
}

func TestTheExampleConformsFromItsOwnModule(t *testing.T) {
	test := exec.Command("go", "test", ".")
	test.Dir = "../examples/distance"
	if output, err := test.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
