//go:build !darwin

package glwindow

// mayOpen reports whether this thread may open a window.
func mayOpen() bool { return true }
