package format

import (
	"bufio"
	"errors"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/planet/planet/elevation/internal/projection"
	"github.com/planet/planet/internal/system/memory"
)

// An Encoding is a way to keep a height in a colour.
type Encoding string

// The encodings. Each reads red, green and blue as the bytes of one number.
const (
	Terrarium  Encoding = "terrarium"
	TerrainRGB Encoding = "terrain-rgb"
)

// deflateRatio is the most that deflate can shrink anything.
const deflateRatio = 1032

// tileName matches the zoom, column and row at the end of a path.
var tileName = regexp.MustCompile(`(?:^|\D)(\d\d?)[/_-](\d{1,9})[/_-](\d{1,9})(?:@\dx)?\.\w+$`)

func decodePNG(in input) (picture image.Image, err error) {
	err = in.use(func(file *os.File) error {
		picture, err = png.Decode(bufio.NewReader(file))
		return damaged(err)
	})
	return picture, err
}

func openPNG(in input, encoding Encoding) (*File, error) {
	var config image.Config
	err := in.use(func(file *os.File) (err error) {
		if config, err = png.DecodeConfig(bufio.NewReader(file)); err != nil {
			return damaged(err)
		}
		return CheckSize(int64(config.Width), int64(config.Height))
	})
	if err != nil {
		return nil, err
	}
	cells := int64(config.Width) * int64(config.Height)
	if cells > deflateRatio*in.bytes {
		return nil, errCutShort
	}
	f := &File{Size: image.Pt(config.Width, config.Height), Number: Number{Unsigned, 1}, Unplaced: ErrNoPlace}
	switch config.ColorModel {
	case color.Gray16Model, color.RGBA64Model, color.NRGBA64Model:
		f.Number.Bytes = 2
	}
	inColour := config.ColorModel != color.GrayModel && config.ColorModel != color.Gray16Model
	if inColour {
		if err := memory.Check(4 * cells * int64(f.Number.Bytes)); err != nil {
			return nil, err
		}
		if err := f.takeColours(in, encoding); err != nil {
			return nil, err
		}
	}
	f.Read = func(put Put) error {
		picture, err := decodePNG(in)
		if err == nil {
			readPicture(picture, f.Number, put)
		}
		return err
	}
	return f, nil
}

// takeColours sets the scale of a picture in colour and, from the name of a tile, its place. It leaves one that is all
// greys as it is.
func (f *File) takeColours(in input, encoding Encoding) (err error) {
	if encoding == "" {
		if encoding, err = encodingOf(in); encoding == "" {
			return err
		}
	}
	f.Number, f.Scale, f.Offset = Number{Unsigned, 4}, 1.0/256, -32768
	if encoding == TerrainRGB {
		f.Scale, f.Offset = 0.1, -10000
	}
	path, _ := filepath.Abs(in.path) // if that fails, it is merely unplaced
	if name := tileName.FindStringSubmatch(filepath.ToSlash(path)); name != nil {
		var n [3]int
		for i := range n {
			n[i], _ = strconv.Atoi(name[i+1]) // the pattern has only digits
		}
		if n[0] <= 30 && max(n[1], n[2]) < 1<<n[0] {
			f.Frame, f.Unplaced = projection.Tile(n[0], n[1], n[2], float64(f.Size.X), float64(f.Size.Y)), nil
		}
	}
	return nil
}

// encodingOf returns the encoding that gives heights of the Earth, or none for greys. No red can be of both.
func encodingOf(in input) (Encoding, error) {
	picture, err := decodePNG(in)
	if err != nil {
		return "", err
	}
	least, most, grey := math.Inf(1), 0.0, true
	readPicture(picture, Number{Unsigned, 4}, func(_, _ int, numbers []float64) {
		for _, n := range numbers {
			if !math.IsNaN(n) {
				least, most, grey = min(least, n), max(most, n), grey && int(n)%0x010101 == 0
			}
		}
	})
	switch {
	case grey:
		return "", nil
	case least >= (32768-12000)*256 && most <= (32768+9000)*256:
		return Terrarium, nil
	case most <= (10000+9000)*10:
		return TerrainRGB, nil
	}
	return "", errors.New("it is a picture in colour, and neither Terrarium nor Terrain-RGB gives heights " +
		"of the Earth for it; if it is one of those all the same, set dem.encoding")
}

// readPicture gives the grey of each pixel, or for numbers of four bytes its colour. A transparent one is a void.
func readPicture(picture image.Image, number Number, put Put) {
	size := picture.Bounds().Size()
	numbers := make([]float64, size.X)
	for y := range size.Y {
		switch picture := picture.(type) {
		case *image.Gray16:
			row := picture.Pix[y*picture.Stride:][:2*size.X]
			number.swap(row)
			number.decode(numbers, row)
		case *image.Gray:
			number.decode(numbers, picture.Pix[y*picture.Stride:])
		default:
			for x := range numbers {
				numbers[x] = numberIn(picture.At(x, y), number)
			}
		}
		put(0, y, numbers)
	}
}

func numberIn(pixel color.Color, number Number) float64 {
	wide, isWide := pixel.(color.NRGBA64)
	c, _ := color.NRGBAModel.Convert(pixel).(color.NRGBA) // it is no other
	switch grey, _, _, alpha := pixel.RGBA(); {
	case alpha == 0:
		return math.NaN()
	case number.Bytes == 4:
		return float64(int(c.R)<<16 | int(c.G)<<8 | int(c.B))
	case number.Bytes == 1:
		return float64(c.R)
	case isWide: // whose grey RGBA has multiplied by alpha
		return float64(wide.R)
	default:
		return float64(grey)
	}
}
