package mapfile

import (
	"encoding/binary"
	"slices"

	"github.com/planet/planet/internal/input/coords"
)

// A georeference gives the outer corner of the top left pixel and the size of a pixel: in degrees, or in metres from
// the centre of an azimuthal equidistant projection.
type georeference struct {
	corner, step [2]float64
	centre       *coords.Place
}

// A tag is an entry of a TIFF directory.
type tag struct {
	id, kind uint16
	count    int
	data     []byte
}

func tagOf[V byte | uint16 | uint32 | float64](id uint16, values ...V) tag {
	data, _ := binary.Append(nil, binary.LittleEndian, values) // it takes any numbers of a fixed size
	kinds := map[int]uint16{1: 2, 2: 3, 4: 4, 8: 12}           // by size: ASCII, SHORT, LONG and DOUBLE
	return tag{id, kinds[len(data)/len(values)], len(values), data}
}

// tiffHeader returns all that comes before the pixels, which are not compressed and have a strip for each row.
func (f *File) tiffHeader() []byte {
	const (
		width, height, bitsPerSample, compression, photometric  = 256, 257, 258, 259, 262
		stripOffsets, samplesPerPixel, rowsPerStrip, stripBytes = 273, 277, 278, 279
		extraSamples, sampleFormat                              = 338, 339
		none, grey, rgb, unsigned, float                        = 1, 1, 2, 1, 3
	)
	bands, rows, rowBytes := f.Bands.count(), f.Area.Dy(), uint32(f.Area.Dx()*f.pixelBytes())
	colours, format := uint16(grey), uint16(float)
	if f.Layer.isPicture() {
		colours, format = rgb, unsigned
	}
	build := func(start uint32) []byte {
		offsets := make([]uint32, rows)
		for row := range offsets {
			offsets[row] = start + uint32(row)*rowBytes
		}
		tags := []tag{
			tagOf(width, uint32(f.Area.Dx())), tagOf(height, uint32(rows)),
			tagOf(bitsPerSample, slices.Repeat([]uint16{uint16(f.Bits())}, bands)...),
			tagOf[uint16](compression, none), tagOf(photometric, colours), tagOf(stripOffsets, offsets...),
			tagOf(samplesPerPixel, uint16(bands)), tagOf[uint32](rowsPerStrip, 1),
			tagOf(stripBytes, slices.Repeat([]uint32{rowBytes}, rows)...),
		}
		if colours == grey && bands > 1 {
			tags = append(tags, tagOf(extraSamples, make([]uint16, bands-1)...))
		}
		return directory(append(append(tags, tagOf(sampleFormat, slices.Repeat([]uint16{format}, bands)...)),
			f.geoTags()...))
	}
	return build(uint32(len(build(0))))
}

// directory lays out a file's header, its tags in rising order, and their values.
func directory(tags []tag) []byte {
	order := binary.LittleEndian
	file := order.AppendUint16([]byte("II*\x00\x08\x00\x00\x00"), uint16(len(tags)))
	var values []byte
	valuesAt := len(file) + 12*len(tags) + 4
	for _, t := range tags {
		file = order.AppendUint32(order.AppendUint16(order.AppendUint16(file, t.id), t.kind), uint32(t.count))
		if len(t.data) <= 4 {
			file = append(append(file, t.data...), make([]byte, 4-len(t.data))...)
			continue
		}
		file = order.AppendUint32(file, uint32(valuesAt+len(values)))
		values = append(append(values, t.data...), make([]byte, len(t.data)%2)...)
	}
	return append(order.AppendUint32(file, 0), values...)
}

// geoTags place the file on a sphere with the planet's radius, by OGC GeoTIFF 1.1.
func (f *File) geoTags() []tag {
	const (
		pixelScale, tiepoint, keyDirectory, doubleParameters, textParameters = 33550, 33922, 34735, 34736, 34737
		projected, geographic, pixelIsArea, azimuthalEquidistant             = 1, 2, 1, 12
		metre, degree, userDefined                                           = 9001, 9102, 32767

		name = "GCS Name = Planet|Datum = Planet|Ellipsoid = Planet|Primem = Reference meridian"
	)
	g := f.Projection.reference()
	if g == nil {
		return nil
	}
	keys, doubles := []uint16{1, 1, 1, 0}, []float64{} // version 1, revision 1.1
	var texts string
	text := func(key uint16, value string) {
		keys, texts = append(keys, key, textParameters, uint16(len(value)+1), uint16(len(texts))), texts+value+"|"
	}
	short := func(key, value uint16) { keys = append(keys, key, 0, 1, value) }
	double := func(key uint16, value float64) {
		keys, doubles = append(keys, key, doubleParameters, 1, uint16(len(doubles))), append(doubles, value)
	}
	model := uint16(geographic)
	if g.centre != nil {
		model = projected
	}
	short(1024, model)
	short(1025, pixelIsArea)
	text(1026, "Planet")
	short(2048, userDefined) // the geographic system
	text(2049, name)
	short(2050, userDefined) // the datum
	short(2051, userDefined) // the prime meridian
	short(2052, metre)
	short(2054, degree)
	short(2056, userDefined) // the ellipsoid, and then its two axes
	double(2057, f.World.Terrain.Radius())
	double(2058, f.World.Terrain.Radius())
	double(2061, 0) // the prime meridian's longitude
	if g.centre != nil {
		short(3072, userDefined) // the projected system
		text(3073, "Planet, azimuthal equidistant")
		short(3074, userDefined) // the projection
		short(3075, azimuthalEquidistant)
		short(3076, metre)
		double(3082, 0) // the false easting and northing
		double(3083, 0)
		double(3088, g.centre.Longitude)
		double(3089, g.centre.Latitude)
	}
	keys[3] = uint16(len(keys)/4 - 1)
	x, y := g.corner[0]+float64(f.Area.Min.X)*g.step[0], g.corner[1]-float64(f.Area.Min.Y)*g.step[1]
	return []tag{
		tagOf(pixelScale, g.step[0], g.step[1], 0), tagOf(tiepoint, 0, 0, 0, x, y, 0),
		tagOf(keyDirectory, keys...), tagOf(doubleParameters, doubles...),
		tagOf(textParameters, []byte(texts+"\x00")...),
	}
}
