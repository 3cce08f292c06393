package resume

import (
	"fmt"
	"strconv"
	"strings"
)

// MaxShards is the most parts of a job.
const MaxShards = 1_000_000

// A Shard is one of several equal parts of a job. The zero value is the whole.
type Shard struct{ Number, Of int }

// UnmarshalText reads I/N.
func (s *Shard) UnmarshalText(text []byte) error {
	number, of, _ := strings.Cut(string(text), "/")
	s.Number, _ = strconv.Atoi(number) // a failure gives a number that is refused below
	s.Of, _ = strconv.Atoi(of)
	if s.Number < 1 || s.Number > s.Of || s.Of > MaxShards {
		return fmt.Errorf("%q is not I/N with I from 1 to N and N at most %d, such as 2/8", text, MaxShards)
	}
	return nil
}

// Run returns the shard's part of some pieces as one unbroken run, for a job in which each piece needs the next.
func (s Shard) Run(pieces []int) []int {
	if s.Of == 0 {
		return pieces
	}
	return pieces[len(pieces)*(s.Number-1)/s.Of : len(pieces)*s.Number/s.Of]
}

// has reports whether the piece with an index from 0 belongs to the shard.
func (s Shard) has(index int) bool { return s.Of == 0 || index%s.Of == s.Number-1 }
