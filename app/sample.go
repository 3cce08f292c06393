package app

import (
	"io"
	"os"
	"slices"
	"strconv"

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

	Device deviceFlag `embed:""`
}

func (*sampleCommand) Help() string {
	return "The output is CSV with the header lat,lon,height,nx,ny,nz,slope,material. Heights are in metres at full " +
		"detail, the normal is a unit vector in the planet's frame, and the slope is in degrees."
}

// A sampler fills samples for points.
type sampler func(points []icosphere.Point, samples []terrain.Sample) error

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
		return writeSamples(s.stdout, places, &w.Spec.Materials,
			func(points []icosphere.Point, samples []terrain.Sample) error {
				parallel.Chunks(len(points), 1024, func(from, to int) {
					w.Terrain.Samples(points[from:to], samples[from:to])
				})
				return nil
			})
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
	return writeSamples(s.stdout, places, &w.Spec.Materials, onGPU.Samples)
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

func writeSamples(out io.Writer, places []coords.Place, palette *texturing.Palette, sample sampler) error {
	const batchSize = 1 << 14
	if _, err := io.WriteString(out, "lat,lon,height,nx,ny,nz,slope,material\n"); err != nil {
		return err
	}
	points, samples := make([]icosphere.Point, batchSize), make([]terrain.Sample, batchSize)
	var text []byte
	for batch := range slices.Chunk(places, batchSize) {
		for i, place := range batch {
			points[i] = icosphere.At(place.Latitude, place.Longitude)
		}
		if err := sample(points[:len(batch)], samples[:len(batch)]); err != nil {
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
			text = append(append(text, palette.Dominant(s).String()...), '\n')
		}
		if _, err := out.Write(text); err != nil {
			return err
		}
	}
	return nil
}
