package experiment

import (
	"fmt"
	"image"
	"math"

	"github.com/planet/planet/internal/experiment/imagemetric"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/meter"
	"github.com/planet/planet/render"
	"github.com/planet/planet/roam"
)

// A Metric is a measure of how a picture differs from the reference.
type Metric string

// The metrics.
const (
	PSNR Metric = "psnr"
	SSIM Metric = "ssim"
	FLIP Metric = "flip"
)

// Metrics returns every metric.
func Metrics() []Metric { return []Metric{PSNR, SSIM, FLIP} }

// A Likeness is the metrics of some pictures. One that was not asked for is unknown.
type Likeness struct {
	PSNR Number `json:"psnr"` // dB
	SSIM Number `json:"ssim"`
	FLIP Number `json:"flip"`
}

// maxPSNR stands for that of equal pictures, which is infinite.
const maxPSNR = 100

// referenceTarget is what roam is given for the reference. The budget holds its memory to about half a gigabyte.
var referenceTarget = lod.Target{Error: 0.25, Budget: 2_000_000}

// A reference is a frame drawn from a fine mesh.
type reference struct {
	picture *image.NRGBA
	p99     Number // of its own error, in pixels
}

type referenceKey struct {
	flight, frame int
	shading       render.Shading
}

func (t *trial) referenceKey(frame int) referenceKey { return referenceKey{t.Flight, frame, t.Shading} }

// drawReferences makes those of the last frame of each stretch, unless the harness has them.
func (t *trial) drawReferences() (err error) {
	scene, fine := t.renderer.Scene(), *t
	for _, s := range t.stretches {
		frame := s.To - 1
		if _, ok := t.references[t.referenceKey(frame)]; ok {
			continue
		}
		fine.Target = referenceTarget
		if fine.method, err = scene.Adapt(roam.New(scene.Terrain)); err != nil {
			return err
		}
		r, err := fine.reference(frame)
		if fine.method.Release(); err != nil {
			return fmt.Errorf("the reference: %w", err)
		}
		t.references[t.referenceKey(frame)] = r
	}
	return nil
}

func (t *trial) reference(frame int) (r reference, err error) {
	if err := t.settle(frame); err != nil {
		return r, err
	}
	faces, err := t.method.Capture()
	if err != nil {
		return r, err
	}
	ground := t.renderer.Scene().Terrain
	r.p99 = None()
	if reading := meter.Read(meter.Draw(faces, t.view(frame), ground.Radius()).Errors(ground)); reading.Pixels > 0 {
		r.p99 = Number(reading.P99)
	}
	r.picture, err = t.picture(frame, t.plan.looks())
	return r, err
}

// compare sets the frame that the method shows now beside its reference.
func (t *trial) compare(f *MeteredFrame) error {
	picture, err := t.picture(f.Number, t.plan.looks())
	if err != nil {
		return err
	}
	r := t.references[t.referenceKey(f.Number)]
	f.Image, f.ReferenceError = &Likeness{None(), None(), None()}, &r.p99
	for _, metric := range t.plan.Metrics {
		switch metric {
		case PSNR:
			f.Image.PSNR = Number(min(imagemetric.PSNR(r.picture, picture), maxPSNR))
		case SSIM:
			f.Image.SSIM = Number(imagemetric.SSIM(r.picture, picture))
		case FLIP:
			f.Image.FLIP = Number(imagemetric.FLIP(r.picture, picture))
		}
	}
	return nil
}

// sumImages averages the frames' metrics. For PSNR it averages their squared errors, so that one easy frame cannot
// outweigh the rest.
func (r *Row) sumImages() {
	var images []Likeness
	var referenceErrors []Number
	for _, f := range r.Metering.Frames {
		if f.Image != nil {
			images = append(images, *f.Image)
		}
		if f.ReferenceError != nil {
			referenceErrors = append(referenceErrors, *f.ReferenceError)
		}
	}
	squared := mean(images, func(l Likeness) Number { return Number(math.Pow(10, -float64(l.PSNR)/10)) })
	r.Image = &Likeness{
		Number(-10 * math.Log10(float64(squared))), mean(images, func(l Likeness) Number { return l.SSIM }),
		mean(images, func(l Likeness) Number { return l.FLIP }),
	}
	r.ReferenceError = new(most(referenceErrors, itself))
}
