package background

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestAValueKeepsItsLastResultUntilTheNext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var v Value[int]
		expect := func(after time.Duration, latest int, due bool) {
			t.Helper()
			time.Sleep(after)
			synctest.Wait()
			if v.Latest() != latest || v.Due(time.Minute) != due {
				t.Errorf("it is %d, want %d; due should be %t", v.Latest(), latest, due)
			}
		}
		expect(0, 0, true)
		v.Start(func() int { return 1 })
		expect(0, 1, false)
		expect(time.Minute, 1, true)
		v.Start(func() int { time.Sleep(time.Hour); return 2 })
		expect(time.Hour/2, 1, false)
		expect(time.Hour/2, 2, true)
	})
}
