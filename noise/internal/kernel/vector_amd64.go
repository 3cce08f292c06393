package kernel

import "golang.org/x/sys/cpu"

// Supported reports whether this processor can run the set.
func (s Set) Supported() bool {
	return s == Scalar || s == AVX2 && cpu.X86.HasAVX2 || s == AVX512 && cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ
}

func (s Set) runVector(rows []Row, calls []Call, octaves []Octave, count int) {
	if s == AVX512 {
		runAVX512(&rows[0], calls, octaves, count)
	} else {
		runAVX2(&rows[0], calls, octaves, count)
	}
}

//go:noescape
func runAVX2(rows *Row, calls []Call, octaves []Octave, count int)

//go:noescape
func runAVX512(rows *Row, calls []Call, octaves []Octave, count int)

//go:noescape
func positiveVector(row *Row) uint64
