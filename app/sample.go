package app

import (
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/input/coords"
	"github.com/planet/planet/internal/system/parallel"
	"github.com/planet/planet/terrain"
	"github.com/planet/planet/texturing"
)

type sampleCommand struct {
	File string `arg:"" optional:"" default:"-" help:"Rows of lat,lon, with or without a header. The default is standard input."`
	On   string `enum:"cpu,gpu" default:"cpu" placeholder:"cpu|gpu" help:"Where to compute (default cpu)."`

	Columns []column `enum:"water,discharge,temperature,moisture" placeholder:"A,B" help:"More columns, after the usual ones: any of ${enum}."`

	Device deviceFlag `embed:""`
}

func (*sampleCommand) Help() string {
	return "The output is CSV with the header lat,lon,height,nx,ny,nz,slope,material. Heights are in metres at full " +
		"detail, the normal is a unit vector in the planet's frame, and the slope is in degrees. The column water " +
		"is the height of its surface, and empty on dry ground. discharge is in m³/s, temperature in °C, and " +
		"moisture from 0 to 1."
}

// A column is one that --columns can add.
type column string

const (
	waterColumn       column = "water"
	dischargeColumn   column = "discharge"
	temperatureColumn column = "temperature"
)

// appendTo appends the column's value at a point, if it has one.
func (c column) appendTo(text []byte, s *terrain.Sample, w terrain.Water) []byte {
	value := s.Moisture
	switch c {
	case waterColumn:
		if value = w.Level; w.Depth == 0 {
			return text
		}
	case dischargeColumn:
		value = w.Discharge
	case temperatureColumn:
		value = s.Temperature
	}
	return strconv.AppendFloat(text, float64(value), 'g', -1, 64)
}

// A sampler evaluates a terrain, as gpu.Sampler does.
type sampler interface {
	Samples(points []icosphere.Point, samples []terrain.Sample) error
	Waters(points []icosphere.Point, waters []terrain.Water) error
}

type cpuSampler struct{ terrain *terrain.Terrain }

func (c cpuSampler) Samples(points []icosphere.Point, samples []terrain.Sample) error {
	parallel.Chunks(len(points), 1024, func(from, to int) { c.terrain.Samples(points[from:to], samples[from:to]) })
	return nil
}

func (c cpuSampler) Waters(points []icosphere.Point, waters []terrain.Water) error {
	parallel.Chunks(len(points), 1024, func(from, to int) { c.terrain.Waters(points[from:to], waters[from:to]) })
	return nil
}

func (c *sampleCommand) Run(s *session) error {
	if c.Device.Device != nil && c.On == "cpu" {
		return badinput.Errorf("--device needs --on gpu")
	}
	w, err := s.openWorld()
	if err != nil {
		return err
	}
	places, err := c.read(s)
	if err != nil {
		return err
	}
	if len(places) == 0 {
		s.note("warning: the table has no places")
	}
	if c.On == "cpu" {
		return c.write(s.stdout, places, &w.Spec.Materials, cpuSampler{w.Terrain})
	}
	context, err := c.Device.open(s)
	if err != nil {
		return err
	}
	defer context.Release()
	onGPU, err := context.NewScene(w.Terrain).NewSampler()
	if err != nil {
		return err
	}
	return c.write(s.stdout, places, &w.Spec.Materials, onGPU)
}

// read takes in the whole table first, so that a bad line yields no output at all.
func (c *sampleCommand) read(s *session) ([]coords.Place, error) {
	name, input := "standard input", s.stdin
	if c.File != "-" {
		file, err := os.Open(c.File)
		if err != nil {
			return nil, badinput.Errorf("%s: %w", c.File, badinput.WithoutPath(err))
		}
		defer func() { _ = file.Close() }()
		name, input = c.File, file
	}
	table, err := coords.Read(input)
	if err != nil {
		return nil, badinput.Errorf("%s: %w", name, badinput.WithoutPath(err))
	}
	for _, warning := range table.Warnings {
		s.note("warning: %s: %s", name, warning)
	}
	return table.Places, nil
}

func (c *sampleCommand) write(out io.Writer, places []coords.Place, palette *texturing.Palette, on sampler) error {
	const batchSize = 1 << 14
	header := append([]string{"lat,lon,height,nx,ny,nz,slope,material"}, names(c.Columns)...)
	if _, err := io.WriteString(out, strings.Join(header, ",")+"\n"); err != nil {
		return err
	}
	points, samples := make([]icosphere.Point, batchSize), make([]terrain.Sample, batchSize)
	waters := make([]terrain.Water, batchSize)
	var text []byte
	for batch := range slices.Chunk(places, batchSize) {
		for i, place := range batch {
			points[i] = icosphere.At(place.Latitude, place.Longitude)
		}
		err := on.Samples(points[:len(batch)], samples[:len(batch)])
		if err == nil && (slices.Contains(c.Columns, waterColumn) || slices.Contains(c.Columns, dischargeColumn)) {
			err = on.Waters(points[:len(batch)], waters[:len(batch)])
		}
		if err != nil {
			return err
		}
		text = text[:0]
		for i, place := range batch {
			s := &samples[i]
			for _, x := range [...]float64{
				place.Latitude, place.Longitude, float64(s.Height), s.Normal[0], s.Normal[1], s.Normal[2], s.Slope,
			} {
				text = append(strconv.AppendFloat(text, x, 'g', -1, 64), ',')
			}
			text = append(text, palette.Dominant(s).String()...)
			for _, column := range c.Columns {
				text = column.appendTo(append(text, ','), s, waters[i])
			}
			text = append(text, '\n')
		}
		if _, err := out.Write(text); err != nil {
			return err
		}
	}
	return nil
}
