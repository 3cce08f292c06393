//go:build !amd64

package kernel

// Supported reports whether this processor can run the set.
func (s Set) Supported() bool { return s == Scalar }

const unsupported = "kernel: this processor has only the scalar set"

func (Set) runVector([]Row, []Call, []Octave, int) { panic(unsupported) }
func positiveVector(*Row) uint64                   { panic(unsupported) }
