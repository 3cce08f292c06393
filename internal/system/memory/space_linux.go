package memory

import (
	"fmt"
	"math"
	"os"
	"syscall"
)

// addressSpace returns the bytes that are left under "ulimit -v".
func addressSpace() int64 {
	const reserve = 64 << 20 // Go maps its heap in steps of this
	var limit syscall.Rlimit
	var pages int64
	status, _ := os.ReadFile("/proc/self/statm") // without it, Sscan fails
	_, err := fmt.Sscan(string(status), &pages)
	if err != nil || syscall.Getrlimit(syscall.RLIMIT_AS, &limit) != nil || limit.Cur > math.MaxInt64 {
		return math.MaxInt64
	}
	return int64(limit.Cur) - pages*int64(os.Getpagesize()) - reserve
}
