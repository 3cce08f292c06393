// Package parallel spreads a loop over all cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Chunks calls work on consecutive ranges that together cover 0 to n, each of the given size or less, and
// returns when all are done. A single range runs on the calling goroutine.
func Chunks(n, size int, work func(from, to int)) {
	var next atomic.Int64
	drain := func() {
		for {
			from := int(next.Add(int64(size))) - size
			if from >= n {
				return
			}
			work(from, min(from+size, n))
		}
	}
	var helpers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), (n+size-1)/size) - 1 {
		helpers.Go(drain)
	}
	drain()
	helpers.Wait()
}
