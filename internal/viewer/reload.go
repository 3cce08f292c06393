//go:build !nowindow

package viewer

import (
	"fmt"
	"os"
	"time"
)

// A watcher notices when a file is saved.
type watcher struct {
	seen    fileState
	checked time.Time
}

type fileState struct {
	modified time.Time
	size     int64
}

// watch reports whether a file has changed since the last call. One that is missing or empty is being saved.
func (w *watcher) watch(path string) bool {
	info, err := os.Stat(path)
	if err != nil || info.Size() == 0 {
		return false
	}
	before := w.seen
	w.seen = fileState{info.ModTime(), info.Size()}
	return w.seen != before
}

func (v *viewer) reloadIfSaved() {
	const interval = 300 * time.Millisecond
	if v.WorldFile == "" || time.Since(v.watcher.checked) < interval {
		return
	}
	if v.watcher.checked = time.Now(); !v.watcher.watch(v.WorldFile) {
		return
	}
	w, err := v.Reload()
	if err == nil {
		err = v.setWorld(w)
	}
	if err != nil {
		v.complain(fmt.Errorf("%w (this is still the last good world)", err))
		return
	}
	v.say("Reloaded %s.", v.WorldFile)
}
