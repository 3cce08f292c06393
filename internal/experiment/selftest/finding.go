package selftest

import (
	"fmt"

	"github.com/planet/planet/lod"
)

// A Breach is a way to break the contract. The package conformance explains each.
type Breach string

// The breaches.
const (
	Failed     Breach = "failed"
	Empty      Breach = "empty"
	Misdrawn   Breach = "misdrawn"
	Cracked    Breach = "cracked"
	Coarse     Breach = "coarse"
	Open       Breach = "open"
	Restless   Breach = "restless"
	OverBudget Breach = "over budget"
	Unreported Breach = "unreported"
)

// A Finding is a breach, and where it was found.
type Finding struct {
	Breach Breach
	View   lod.View
	Target lod.Target
	Err    error // says how bad it is
}

// A trial is a frame of the descent, and what the method is asked for there.
type trial struct {
	*tester
	name   string
	frame  int
	target lod.Target
}

func (t trial) view() lod.View { return t.descent[t.frame].View(size) }

func (t trial) report(breach Breach, format string, args ...any) {
	pose := t.descent[t.frame]
	err := fmt.Errorf("%s, %.0f m up: %w", t.name, pose.Height-t.ground.Floor(pose.Over), fmt.Errorf(format, args...))
	t.findings = append(t.findings, Finding{breach, t.view(), t.target, err})
}

// failed reports an error of the method's, if there is one.
func (t trial) failed(err error) bool {
	if err != nil {
		t.report(Failed, "%w", err)
	}
	return err != nil
}
