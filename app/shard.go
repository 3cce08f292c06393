package app

import (
	"fmt"
	"strconv"
	"strings"
)

// A shard is one of several equal parts of a job. The zero value is the whole.
type shard struct{ number, of int }

func (s *shard) UnmarshalText(text []byte) error {
	number, of, _ := strings.Cut(string(text), "/")
	s.number, _ = strconv.Atoi(number) // a failure gives a number that is refused below
	s.of, _ = strconv.Atoi(of)
	if s.number < 1 || s.number > s.of || s.of > maxShards {
		return fmt.Errorf("%q is not I/N with I from 1 to N and N at most %d, such as 2/8", text, maxShards)
	}
	return nil
}

// has reports whether the piece with an index from 0 belongs to the shard.
func (s shard) has(index int) bool { return s.of == 0 || index%s.of == s.number-1 }
