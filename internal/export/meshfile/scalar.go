package meshfile

import (
	"encoding/binary"
	"math"
)

// A scalar is a type of binary number. The zero one is none.
type scalar struct {
	size          int // in bytes
	signed, float bool
}

var (
	int8s, uint8s      = scalar{size: 1, signed: true}, scalar{size: 1}
	int16s, uint16s    = scalar{size: 2, signed: true}, scalar{size: 2}
	int32s, uint32s    = scalar{size: 4, signed: true}, scalar{size: 4}
	int64s, uint64s    = scalar{size: 8, signed: true}, scalar{size: 8}
	float32s, float64s = scalar{size: 4, float: true}, scalar{size: 8, float: true}
)

// decode returns the number at the start of some bytes.
func (s scalar) decode(data []byte, order binary.ByteOrder) float64 {
	var bits uint64
	switch s.size {
	case 1:
		bits = uint64(data[0])
	case 2:
		bits = uint64(order.Uint16(data))
	case 4:
		bits = uint64(order.Uint32(data))
	default:
		bits = order.Uint64(data)
	}
	switch spare := 64 - 8*s.size; {
	case s == float32s:
		return float64(math.Float32frombits(uint32(bits)))
	case s == float64s:
		return math.Float64frombits(bits)
	case s.signed:
		return float64(int64(bits<<spare) >> spare)
	}
	return float64(bits)
}

// normalise takes an integer to between 0 and 1, or −1 and 1 if it has a sign.
func (s scalar) normalise(x float64) float64 {
	bits := 8 * s.size
	if s.signed {
		bits--
	}
	return max(x/(math.Ldexp(1, bits)-1), -1)
}
