package meshfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
)

// A plyBody yields the rows of a PLY file's elements.
type plyBody interface {
	// row reads the values of each property into its slice.
	row(properties []plyProperty, values [][]float64) error
}

// readValues fills a row from a source of numbers.
func readValues(properties []plyProperty, values [][]float64, next func(scalar) (float64, error)) (err error) {
	for i, p := range properties {
		length := 1.0
		if p.length.size > 0 {
			if length, err = next(p.length); err != nil {
				return err
			}
		}
		if length < 0 || length != math.Trunc(length) {
			return fmt.Errorf("the list %.40s has the length %v", p.name, length)
		}
		for values[i] = values[i][:0]; length > 0; length-- {
			x, err := next(p.value)
			if err != nil {
				return err
			}
			values[i] = append(values[i], x)
		}
	}
	return nil
}

type plyBinary struct {
	*lines
	order binary.ByteOrder
}

func (b plyBinary) row(properties []plyProperty, values [][]float64) error {
	return readValues(properties, values, func(s scalar) (float64, error) {
		if len(b.rest) < s.size {
			return 0, errTruncated
		}
		x := s.decode(b.rest, b.order)
		b.rest = b.rest[s.size:]
		return x, nil
	})
}

// plyText wants a row on each line, so that a missing number cannot shift all later ones.
type plyText struct {
	*lines
	words []string
}

func (t *plyText) row(properties []plyProperty, values [][]float64) error {
	line, ok := t.next()
	if !ok {
		return errTruncated
	}
	t.words = slices.AppendSeq(t.words[:0], strings.FieldsSeq(line))
	used := 0
	err := readValues(properties, values, func(scalar) (float64, error) {
		if used++; used > len(t.words) {
			return 0, errors.New("it has fewer numbers than the header says")
		}
		return parseNumber(t.words[used-1])
	})
	if err == nil && used < len(t.words) {
		err = errors.New("it has more numbers than the header says")
	}
	if err != nil {
		return t.blame(err)
	}
	return nil
}
