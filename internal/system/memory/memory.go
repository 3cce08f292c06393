// Package memory refuses work that cannot fit, because Go cannot recover from a failed allocation, and a job's
// scheduler kills without a word.
package memory

import (
	"fmt"
	"math"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// Check returns an error if some further bytes are more than the machine, the process's control group or its limit
// on address space allows. It takes no account of what other processes hold.
func Check(bytes int64) error {
	const slight = 32 << 20 // likely to fit in what the heap has mapped already
	if bytes < slight {
		return nil
	}
	room := addressSpace()
	for _, limit := range []memlimit.Provider{memlimit.FromSystem, memlimit.FromCgroup} {
		if most, err := limit(); err == nil && most < math.MaxInt64 {
			room = min(room, int64(most))
		}
	}
	if bytes > room {
		return fmt.Errorf("it needs about %d MB of memory, but only %d MB can be had", bytes/1e6, max(room, 0)/1e6)
	}
	return nil
}
