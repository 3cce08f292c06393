package format

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"math"
	"os"
	"slices"
)

// A Kind is what the bits of a number stand for.
type Kind int

// The kinds.
const (
	Unsigned Kind = iota
	Signed
	Float
)

// A Number is the type of a file's cells.
type Number struct {
	Kind  Kind
	Bytes int
}

// Numbers holds the types that can be read, by name.
var Numbers = map[string]Number{
	"uint8": {Unsigned, 1}, "uint16": {Unsigned, 2}, "uint32": {Unsigned, 4}, "uint64": {Unsigned, 8},
	"int8": {Signed, 1}, "int16": {Signed, 2}, "int32": {Signed, 4}, "int64": {Signed, 8},
	"float32": {Float, 4}, "float64": {Float, 8},
}

func numberOf(kind Kind, bits int64) (Number, error) {
	for _, n := range Numbers {
		if n.Kind == kind && int64(8*n.Bytes) == bits {
			return n, nil
		}
	}
	return Number{}, fmt.Errorf("its numbers have %d bits; convert it with gdal_translate -ot Float32", bits)
}

// swap reverses the bytes of each number.
func (n Number) swap(row []byte) {
	if n.Bytes == 2 { // the commonest, and several times as fast so
		for i := 1; i < len(row); i += 2 {
			row[i-1], row[i] = row[i], row[i-1]
		}
		return
	}
	for number := range slices.Chunk(row, n.Bytes) {
		slices.Reverse(number)
	}
}

// decode fills numbers from a little-endian row.
func (n Number) decode(numbers []float64, row []byte) {
	order := binary.LittleEndian
	each := func(read func(i int) float64) {
		for i := range numbers {
			numbers[i] = read(i)
		}
	}
	switch n {
	case Number{Unsigned, 1}:
		each(func(i int) float64 { return float64(row[i]) })
	case Number{Signed, 1}:
		each(func(i int) float64 { return float64(int8(row[i])) })
	case Number{Unsigned, 2}:
		each(func(i int) float64 { return float64(order.Uint16(row[2*i:])) })
	case Number{Signed, 2}:
		each(func(i int) float64 { return float64(int16(order.Uint16(row[2*i:]))) })
	case Number{Unsigned, 4}:
		each(func(i int) float64 { return float64(order.Uint32(row[4*i:])) })
	case Number{Signed, 4}:
		each(func(i int) float64 { return float64(int32(order.Uint32(row[4*i:]))) })
	case Number{Unsigned, 8}:
		each(func(i int) float64 { return float64(order.Uint64(row[8*i:])) })
	case Number{Signed, 8}:
		each(func(i int) float64 { return float64(int64(order.Uint64(row[8*i:]))) })
	case Number{Float, 4}:
		each(func(i int) float64 { return float64(math.Float32frombits(order.Uint32(row[4*i:]))) })
	default:
		each(func(i int) float64 { return math.Float64frombits(order.Uint64(row[8*i:])) })
	}
}

// A table is numbers as they are in memory, row after row.
type table struct {
	size      image.Point
	number    Number
	bigEndian bool
	skip      int64 // bytes before the first row
	padding   int64 // bytes between rows
}

func (t table) bytes() int64 {
	return t.skip + int64(t.size.Y)*(int64(t.size.X*t.number.Bytes)+t.padding) - t.padding
}

// in returns the file whose numbers are the table in some data.
func (t table) in(data input) (*File, error) {
	if t.skip < 0 || t.padding < 0 || max(t.skip, t.padding) > data.bytes || t.bytes() > data.bytes {
		return nil, fmt.Errorf("%w (%d×%d cells do not fit in the %d bytes of %s)",
			errCutShort, t.size.X, t.size.Y, data.bytes, data.path)
	}
	read := func(put Put) error { return data.use(func(file *os.File) error { return t.read(file, put) }) }
	return &File{Size: t.size, Number: t.number, Scale: 1, Read: read}, nil
}

func (t table) read(source io.Reader, put Put) error {
	reader := bufio.NewReaderSize(source, 1<<16)
	row, numbers := make([]byte, t.size.X*t.number.Bytes), make([]float64, t.size.X)
	for y, gap := 0, t.skip; y < t.size.Y; y, gap = y+1, t.padding {
		if _, err := reader.Discard(int(gap)); err != nil {
			return damaged(err)
		}
		if _, err := io.ReadFull(reader, row); err != nil {
			return damaged(err)
		}
		if t.bigEndian {
			t.number.swap(row)
		}
		t.number.decode(numbers, row)
		put(0, y, numbers)
	}
	return nil
}
