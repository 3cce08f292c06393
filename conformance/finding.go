package conformance

import (
	"github.com/planet/planet/internal/experiment/selftest"
	"github.com/planet/planet/lod"
)

// A Breach is a way to break the contract.
type Breach string

// The breaches.
const (
	Failed     = Breach(selftest.Failed)     // the method returned an error, or never settled
	Empty      = Breach(selftest.Empty)      // it draws nothing, or next to nothing
	Misdrawn   = Breach(selftest.Misdrawn)   // Draw draws other triangles than Capture returns
	Cracked    = Breach(selftest.Cracked)    // pixels see into the planet
	Coarse     = Breach(selftest.Coarse)     // it breaks the promise of [lod.Target]
	Open       = Breach(selftest.Open)       // under NoCull, its mesh has a gap or a seam that is not allowed
	Restless   = Breach(selftest.Restless)   // its settled mesh moves though the camera does not
	OverBudget = Breach(selftest.OverBudget) // it draws more triangles than the budget
	Unreported = Breach(selftest.Unreported) // the budget binds, but its statistics do not say so
)

// A Finding is a breach, with the view and the target that showed it.
type Finding struct {
	Breach Breach
	View   lod.View
	Target lod.Target
	Err    error // says in a line when it was found, and how bad it is. It wraps any error of the method's own.
}

// String returns the text of Err.
func (f Finding) String() string { return f.Err.Error() }
