package format

import (
	"cmp"
	"encoding/binary"
	"encoding/xml"
	"errors"
	"image"
	"io"
	"os"
	"slices"
	"strings"
)

// The tags of TIFF, GeoTIFF and GDAL that are read.
const (
	tagWidth, tagHeight, tagBits, tagCompression                      = 256, 257, 258, 259
	tagStripOffsets, tagBands, tagRowsInStrip, tagStripBytes          = 273, 277, 278, 279
	tagPredictor, tagSampleFormat                                     = 317, 339
	tagTileWidth, tagTileHeight, tagTileOffsets, tagTileBytes         = 322, 323, 324, 325
	tagPixelScale, tagTiepoint, tagTransformation                     = 33550, 33922, 34264
	tagGeoKeys, tagGeoNumbers, tagGeoText, tagMetadata, tagGDALNoData = 34735, 34736, 34737, 42112, 42113
)

// tagTypes holds the types of values, by their code. Type 2 is text.
var tagTypes = map[uint16]Number{
	1: {Unsigned, 1}, 2: {Unsigned, 1}, 3: {Unsigned, 2}, 4: {Unsigned, 4}, 6: {Signed, 1}, 8: {Signed, 2},
	9: {Signed, 4}, 11: {Float, 4}, 12: {Float, 8}, 16: {Unsigned, 8}, 17: {Signed, 8},
}

// A directory holds the tags of the first image of a TIFF file.
type directory struct {
	bigEndian bool
	numbers   map[int][]float64
	texts     map[int]string
}

// readDirectory reads no more bytes of values than the file has.
func readDirectory(file *os.File, bytes int64) (*directory, error) {
	var head [16]byte
	if _, err := file.ReadAt(head[:], 0); err != nil {
		return nil, damaged(err)
	}
	d := &directory{head[0] == 'M', map[int][]float64{}, map[int]string{}}
	var order binary.ByteOrder = binary.LittleEndian
	if d.bigEndian {
		order = binary.BigEndian
	}
	// BigTIFF has eight bytes for each offset and count.
	word, counter := 4, 2
	read := func(b []byte) int64 { return int64(order.Uint32(b)) }
	entries := func(b []byte) int64 { return int64(order.Uint16(b)) }
	if order.Uint16(head[2:]) == 43 {
		word, counter, read = 8, 8, func(b []byte) int64 { return int64(min(order.Uint64(b), 1<<56)) }
		entries = read
	}
	reader := io.NewSectionReader(file, read(head[word:]), bytes)
	entry := make([]byte, 4+2*word)
	if _, err := io.ReadFull(reader, entry[:counter]); err != nil {
		return nil, damaged(err)
	}
	for range min(entries(entry), 1<<16) {
		if _, err := io.ReadFull(reader, entry); err != nil {
			return nil, damaged(err)
		}
		tag, code, count := int(order.Uint16(entry)), order.Uint16(entry[2:]), read(entry[4:])
		number, known := tagTypes[code]
		length := count * int64(number.Bytes)
		if bytes -= length; bytes < 0 || count > 1<<24 {
			return nil, errCutShort
		} else if !known || count == 0 {
			continue
		}
		values := make([]byte, length)
		if copy(values, entry[4+word:]); length > int64(word) {
			if _, err := file.ReadAt(values, read(entry[4+word:])); err != nil {
				return nil, damaged(err)
			}
		}
		d.set(tag, code == 2, number, values)
	}
	return d, nil
}

func (d *directory) set(tag int, isText bool, number Number, values []byte) {
	if isText {
		d.texts[tag] = strings.TrimRight(string(values), "\x00")
		return
	}
	if d.bigEndian {
		number.swap(values)
	}
	d.numbers[tag] = make([]float64, len(values)/number.Bytes)
	number.decode(d.numbers[tag], values)
}

// count returns the first value of a tag, or the usual one if there is no such tag.
func (d *directory) count(tag int, usual int64) int64 {
	if d.numbers[tag] == nil {
		return usual
	}
	return whole(d.numbers[tag][0])
}

// whole converts a count or an offset, and returns −1 for what cannot be one.
func whole(x float64) int64 {
	if !(x >= 0 && x < 1<<53) {
		return -1
	}
	return int64(x)
}

func openTIFF(in input) (*File, error) {
	var d *directory
	if err := in.use(func(file *os.File) (err error) {
		d, err = readDirectory(file, in.bytes)
		return err
	}); err != nil {
		return nil, err
	}
	width, height := d.count(tagWidth, 0), d.count(tagHeight, 0)
	if bands := d.count(tagBands, 1); bands != 1 {
		return nil, tooManyBands(bands)
	}
	kind, known := map[int64]Kind{1: Unsigned, 2: Signed, 3: Float}[d.count(tagSampleFormat, 1)]
	if !known {
		return nil, errors.New("its numbers are complex, or of no stated kind; " +
			"convert it with gdal_translate -ot Float32")
	}
	number, err := numberOf(kind, d.count(tagBits, 1))
	if err := cmp.Or(CheckSize(width, height), err); err != nil {
		return nil, err
	}
	f := &File{Size: image.Pt(int(width), int(height)), Number: number, Scale: 1}
	b, err := blocksOf(d, f, in.bytes)
	if err != nil {
		return nil, err
	}
	f.Read = func(put Put) error { return in.use(func(file *os.File) error { return b.read(file, put) }) }
	if noData, err := parseNumber(strings.TrimSpace(d.texts[tagGDALNoData])); err == nil {
		f.NoData = &noData
	}
	keys := geoKeysOf(d)
	f.placeByGeoKeys(in, d, keys)
	return f, f.scaleByMetadata(d.texts[tagMetadata], keys.verticalUnit())
}

// scaleByMetadata reads the scale, offset and unit that GDAL keeps as XML. The unit is in metres, if that has none.
func (f *File) scaleByMetadata(text string, unit float64) (err error) {
	var metadata struct {
		Item []struct {
			Role  string `xml:"role,attr"`
			Value string `xml:",chardata"`
		}
	}
	if text != "" {
		err = xml.Unmarshal([]byte(text), &metadata)
	}
	for _, item := range metadata.Item {
		var failure error
		switch value := strings.ToLower(strings.TrimSpace(item.Value)); {
		case item.Role == "scale":
			f.Scale, failure = parseNumber(value)
		case item.Role == "offset":
			f.Offset, failure = parseNumber(value)
		case item.Role != "unittype":
		case slices.Contains([]string{"ft", "foot", "feet"}, value):
			unit = foot
		case value == "us survey foot" || value == "ftus":
			unit = surveyFoot
		case value == "km" || strings.HasPrefix(value, "kilomet"):
			unit = 1000
		}
		err = cmp.Or(err, failure)
	}
	f.Scale, f.Offset = f.Scale*unit, f.Offset*unit
	return damaged(err)
}
