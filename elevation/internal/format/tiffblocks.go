package format

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"os"
	"slices"

	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/image/tiff/lzw"

	"github.com/planet/planet/internal/system/parallel"
)

// The values of the tags for compression and for the predictor.
const (
	uncompressed, byLZW, byDeflate, byPackBits, byOldDeflate, byZstd = 1, 5, 8, 32773, 32946, 50000
	noPredictor, byDifference, byBytePlanes                          = 1, 2, 3
)

// ratios holds the most that each compression can shrink anything.
var ratios = map[int64]int64{
	uncompressed: 1, byLZW: 2731, byDeflate: deflateRatio, byOldDeflate: deflateRatio, byPackBits: 64, byZstd: 1 << 15,
}

// blocks are the strips or tiles of a TIFF file, row by row.
type blocks struct {
	size, block            image.Point
	number                 Number
	bigEndian              bool
	compression, predictor int64
	offsets, lengths       []float64 // a block with no bytes is all voids
}

func blocksOf(d *directory, f *File, bytes int64) (*blocks, error) {
	b := &blocks{
		size: f.Size, number: f.Number, bigEndian: d.bigEndian, compression: d.count(tagCompression, uncompressed),
		predictor: d.count(tagPredictor, noPredictor), offsets: d.numbers[tagTileOffsets],
		lengths: d.numbers[tagTileBytes],
	}
	width, height := d.count(tagTileWidth, 0), d.count(tagTileHeight, 0)
	if b.offsets == nil {
		b.offsets, b.lengths = d.numbers[tagStripOffsets], d.numbers[tagStripBytes]
		width, height = int64(f.Size.X), min(d.count(tagRowsInStrip, MaxSide), int64(f.Size.Y))
	}
	if b.compression == uncompressed || b.compression == byPackBits {
		b.predictor = noPredictor // as in libtiff
	}
	ratio, known := ratios[b.compression]
	if !known || b.predictor < noPredictor || b.predictor > byBytePlanes {
		return nil, fmt.Errorf("its compression is number %d, with predictor %d, but planet reads LZW, deflate, zstd "+
			"and PackBits; convert it with gdal_translate -co COMPRESS=DEFLATE", b.compression, b.predictor)
	}
	if b.block = image.Pt(int(width), int(height)); CheckSize(width, height) != nil ||
		len(b.offsets) != b.count().X*b.count().Y || len(b.lengths) != len(b.offsets) {
		return nil, fmt.Errorf("%w (its strips or tiles do not cover it)", errCutShort)
	}
	left := bytes
	for i := range b.offsets {
		offset, length := whole(b.offsets[i]), whole(b.lengths[i])
		needed := int64(b.area(i).Dy()) * width * int64(f.Number.Bytes)
		if left -= length; min(offset, length, left) < 0 || offset+length > bytes ||
			length > 0 && needed/ratio > length {
			return nil, fmt.Errorf("%w (block %d of %d is not all there)", errCutShort, i+1, len(b.offsets))
		}
	}
	if left == bytes {
		return nil, errors.New("it has no heights, only voids")
	}
	return b, nil
}

// count returns the blocks across and down.
func (b *blocks) count() image.Point {
	return image.Pt((b.size.X+b.block.X-1)/b.block.X, (b.size.Y+b.block.Y-1)/b.block.Y)
}

// area returns the cells of a block, less its padding.
func (b *blocks) area(i int) image.Rectangle {
	corner := image.Pt(i%b.count().X*b.block.X, i/b.count().X*b.block.Y)
	return image.Rectangle{Max: b.block}.Add(corner).Intersect(image.Rectangle{Max: b.size})
}

// read gives each core whole rows of blocks.
func (b *blocks) read(file *os.File, put Put) error {
	const parts = 16
	count := b.count()
	failures := make([]error, count.Y)
	parallel.Chunks(count.Y, (count.Y+parts-1)/parts, func(from, to int) {
		r := blockReader{blocks: b, source: bufio.NewReaderSize(nil, 1<<16), numbers: make([]float64, b.block.X)}
		r.row, r.planes = make([]byte, b.block.X*b.number.Bytes), make([]byte, b.block.X*b.number.Bytes)
		for i := from * count.X; i < to*count.X && failures[from] == nil; i++ {
			r.source.Reset(io.NewSectionReader(file, whole(b.offsets[i]), whole(b.lengths[i])))
			failures[from] = r.read(i, put)
		}
	})
	return damaged(cmp.Or(failures...))
}

// A blockReader keeps its buffers from one block to the next.
type blockReader struct {
	*blocks
	source      *bufio.Reader
	zlib        io.ReadCloser
	zstd        *zstd.Decoder
	row, planes []byte
	numbers     []float64
}

func (r *blockReader) read(block int, put Put) error {
	area := r.area(block)
	numbers := r.numbers[:area.Dx()]
	if r.lengths[block] == 0 {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for i := range numbers {
				numbers[i] = math.NaN()
			}
			put(area.Min.X, y, numbers)
		}
		return nil
	}
	content, err := r.decompressed()
	for y := area.Min.Y; y < area.Max.Y && err == nil; y++ {
		if _, err = io.ReadFull(content, r.row); err == nil {
			r.restore()
			r.number.decode(numbers, r.row)
			put(area.Min.X, y, numbers)
		}
	}
	if err == nil && content == r.zlib { // its checksum comes after the padding
		_, err = io.Copy(io.Discard, io.LimitReader(content, int64(len(r.row)*r.block.Y)))
	}
	return err
}

func (r *blockReader) decompressed() (content io.Reader, err error) {
	switch r.compression {
	case byLZW:
		return lzw.NewReader(r.source, lzw.MSB, 8), nil
	case byDeflate, byOldDeflate:
		if used, ok := r.zlib.(zlib.Resetter); ok {
			return r.zlib, used.Reset(r.source, nil)
		}
		r.zlib, err = zlib.NewReader(r.source)
		return r.zlib, err
	case byZstd:
		if r.zstd != nil {
			return r.zstd, r.zstd.Reset(r.source)
		}
		const largestWindow = 1 << 27 // that of the highest level
		r.zstd, err = zstd.NewReader(r.source, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(largestWindow),
			zstd.WithDecoderMaxMemory(largestWindow))
		return r.zstd, err
	case byPackBits:
		return &packBits{source: r.source}, nil
	}
	return r.source, nil
}

// restore undoes the predictor, and leaves the row little-endian.
func (r *blockReader) restore() {
	row, width, order := r.row, r.number.Bytes, binary.LittleEndian
	if r.predictor == byBytePlanes { // the differences of the first bytes of all numbers, then of the second
		sum := byte(0)
		for i, difference := range row {
			sum += difference
			r.planes[i] = sum
		}
		for plane, bytes := range slices.Collect(slices.Chunk(r.planes, r.block.X)) {
			for i, b := range bytes {
				row[i*width+width-1-plane] = b
			}
		}
		return
	}
	if r.bigEndian {
		r.number.swap(row)
	}
	for i := width; i < len(row) && r.predictor == byDifference; i += width { // of whole numbers, even for floats
		switch width {
		case 1:
			row[i] += row[i-1]
		case 2:
			order.PutUint16(row[i:], order.Uint16(row[i:])+order.Uint16(row[i-2:]))
		case 4:
			order.PutUint32(row[i:], order.Uint32(row[i:])+order.Uint32(row[i-4:]))
		default:
			order.PutUint64(row[i:], order.Uint64(row[i:])+order.Uint64(row[i-8:]))
		}
	}
}

// packBits decodes runs of bytes that are each either literal or one byte repeated.
type packBits struct {
	source  *bufio.Reader
	buffer  [128]byte
	pending []byte
}

func (p *packBits) Read(to []byte) (int, error) {
	for len(p.pending) == 0 {
		code, err := p.source.ReadByte()
		switch {
		case err != nil || code == 128:
		case code < 128:
			p.pending = p.buffer[:code+1]
			_, err = io.ReadFull(p.source, p.pending)
		default:
			p.pending = p.buffer[:257-int(code)]
			p.pending[0], err = p.source.ReadByte()
			for i := range p.pending {
				p.pending[i] = p.pending[0]
			}
		}
		if err != nil {
			return 0, err
		}
	}
	n := copy(to, p.pending)
	p.pending = p.pending[n:]
	return n, nil
}
