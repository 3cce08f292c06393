package filelock

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

func lock(file *os.File, exclusive, wait bool) (bool, error) {
	var how uint32
	if exclusive {
		how |= windows.LOCKFILE_EXCLUSIVE_LOCK
	}
	if !wait {
		how |= windows.LOCKFILE_FAIL_IMMEDIATELY
	}
	// Windows bars others from the bytes that are locked, so this locks one far beyond any content.
	handle, place := windows.Handle(file.Fd()), &windows.Overlapped{OffsetHigh: 1 << 30}
	_ = windows.UnlockFileEx(handle, 0, 1, 0, place) // there may be no lock yet
	err := windows.LockFileEx(handle, how, 0, 1, 0, place)
	if errors.Is(err, windows.ERROR_LOCK_VIOLATION) {
		return false, nil
	}
	return err == nil, err
}
