//go:build !nowindow

package viewer

import (
	"fmt"
	"image"

	"github.com/planet/planet/internal/viewer/errorview"
	"github.com/planet/planet/internal/viewer/overlay"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/meter"
)

// drawErrors maps a pane's errors, and keeps its gauge up to date.
func (v *viewer) drawErrors(p *pane) (err error) {
	if v.display.errors == nil {
		if v.display.errors, err = errorview.New(v.display.renderer.Scene()); err != nil {
			return err
		}
		v.pacer.rest()
	}
	v.meter.mark("shade")
	defer v.meter.mark("")
	if err := v.display.errors.Draw(p, v.Frame.View, v.Target.Error); err != nil {
		return err
	}
	p.gauge.Observe(v.display.errors)
	return nil
}

// meterMap returns the map of "planet render --show error", cracks and all. It is too slow for every frame.
func (v *viewer) meterMap(p *pane, view lod.View) (*image.NRGBA, error) {
	faces, err := p.Capture()
	if err != nil {
		return nil, err
	}
	picture := meter.Draw(faces, view, v.World.Terrain.Radius())
	return picture.Map(picture.Errors(v.World.Terrain), picture.Cracks(), v.Target.Error), nil
}

// errorRow gives a pane's 99th percentile, in alarm if that is over the target.
func (v *viewer) errorRow(p *pane) overlay.Row {
	row, reading := overlay.Row{Name: "p99 error", Value: "–"}, p.gauge.Reading()
	if reading.Pixels > 0 {
		row.Value = fmt.Sprintf("%.2f px", reading.P99)
	}
	if reading.P99 > v.Target.Error {
		row.Ink = overlay.Alarm
	}
	return row
}

// drawLegend gives the errors that the colours stand for, and returns the height at which it ends. Its first half runs
// up to the target.
func (v *viewer) drawLegend(top float64) float64 {
	const left, width, height, steps = 2 * margin, panelWidth - 2*margin, 8, 30
	const whole = height + overlay.Line + margin
	v.canvas.Fill(overlay.Box{X: margin, Y: top, Width: panelWidth, Height: whole}, overlay.Paper)
	for i := range 2 * steps {
		ratio := (float64(i) + 0.5) / steps
		if ratio > 1 {
			ratio = 1 + (ratio-1)*(errorview.Worst-1)
		}
		v.canvas.Fill(overlay.Box{X: left + float64(i)*width/2/steps, Y: top, Width: width / 2 / steps, Height: height},
			meter.ErrorColor(ratio))
	}
	for i, ratio := range [...]float64{0, 1, errorview.Worst} {
		label := fmt.Sprintf("%.3g px", ratio*v.Target.Error)
		v.canvas.Text(left+float64(i)/2*(width-v.canvas.Width(label)), top+height, label, overlay.Faint)
	}
	return top + whole
}
