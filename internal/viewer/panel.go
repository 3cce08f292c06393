//go:build !nowindow

package viewer

import (
	"fmt"
	"math"
	"strconv"

	"github.com/planet/planet/internal/viewer/overlay"
	"github.com/planet/planet/world"
)

// A dial is a slider of the settings panel.
type dial struct {
	name, format      string
	least, most, step float64
	value             float64
	live              bool // it applies while it is dragged; the others take a moment, and wait until it is let go
	set               func(float64) error
}

func (v *viewer) dials() []dial {
	here, layers := v.viewpoint(), v.World.Spec.Terrain.Layers
	sun := func(angle *float64) func(float64) error {
		return func(x float64) error {
			*angle = x
			v.Frame.Sun = here.Sun()
			return nil
		}
	}
	key := func(name string) func(float64) error {
		return func(x float64) error {
			// Setting cannot fail, as the dials keep to the keys' ranges.
			return v.change(func(s *world.Spec) { _ = s.Set(name, strconv.FormatFloat(x, 'f', 2, 64)) })
		}
	}
	return []dial{
		{"pixel error", "%.1f px", 0.5, 16, 0.5, v.Target.Error, true, func(x float64) error {
			v.Target.Error = x
			return nil
		}},
		{"sun azimuth", "%.0f°", 0, 360, 1, here.SunAzimuth, true, sun(&here.SunAzimuth)},
		{"sun elevation", "%.0f°", -20, 89, 0.5, here.SunElevation, true, sun(&here.SunElevation)},
		{"clouds", "%.2f", 0, 1, 0.01, v.World.Spec.Clouds.Cover, true, v.setCloudCover},
		{"land", "%.2f", 0.01, 0.99, 0.01, layers.Land, false, key("terrain.land")},
		{"relief", "%.1f", 0, 4, 0.1, layers.Relief, false, key("terrain.relief")},
		{"mountains", "%.1f", 0, 2, 0.1, layers.Mountains, false, key("terrain.mountains")},
		{"erosion", "%.1f", 0, 2, 0.1, layers.Erosion, false, key("terrain.erosion")},
		{"craters", "%.2f", 0, 1, 0.05, layers.Craters, false, key("terrain.craters")},
		{"moisture", "%.2f", 0, 1, 0.01, v.World.Spec.Terrain.Climate.Moisture, false, key("climate.moisture")},
	}
}

func (d dial) at(share float64) float64 {
	return math.Round((d.least+share*(d.most-d.least))/d.step) / math.Round(1/d.step)
}

func (v *viewer) setCloudCover(cover float64) error {
	changed := *v.World
	changed.Spec.Clouds.Cover = cover
	v.World = &changed
	v.display.renderer.SetClouds(changed.Spec.Clouds)
	return nil
}

func (v *viewer) drawPanel(left float64) {
	const inner, buttonHeight, perRow = panelWidth - 2*margin, 24, 4
	dials, presets, p := v.dials(), world.Presets(), v.input.pointer
	rows := (len(presets)+perRow-1)/perRow + 1
	content := float64(len(dials)*(overlay.SliderHeight+2) + rows*(buttonHeight+4) + 3*margin)
	_, windowHeight := v.canvas.Size()
	panel := overlay.Box{X: left, Y: margin, Width: panelWidth, Height: min(content, windowHeight-2*margin)}
	v.input.covered, v.input.panel = append(v.input.covered, panel), panel
	v.scroll = max(min(v.scroll, content-panel.Height), 0)
	v.canvas.Fill(panel, overlay.Paper)
	v.canvas.ScrollBar(panel, content, v.scroll)
	v.canvas.Clip(panel)
	defer v.canvas.Unclip()
	if !panel.Holds(p.PressedAt) { // a control that is scrolled out of sight cannot be pressed
		p.Down, p.Released = false, false
	}

	y := 2*margin - v.scroll
	for _, d := range dials {
		box := overlay.Box{X: left + margin, Y: y, Width: inner, Height: overlay.SliderHeight}
		share, held := v.canvas.Slider(p, box, (d.value-d.least)/(d.most-d.least),
			func(share float64) (string, string) {
				return d.name, fmt.Sprintf(d.format, d.at(share))
			})
		if held && (d.live || p.Released) {
			v.later(func() error { return d.set(d.at(share)) })
		}
		y += overlay.SliderHeight + 2
	}

	button := func(row, column, columns int, label string, chosen bool, action func() error) {
		pitch := float64(inner+4) / float64(columns)
		box := overlay.Box{
			X: left + margin + float64(column)*pitch, Y: y + margin + float64(row*(buttonHeight+4)),
			Width: pitch - 4, Height: buttonHeight,
		}
		if v.canvas.Button(p, box, label, chosen) {
			v.later(action)
		}
	}
	for i, name := range presets {
		button(i/perRow, i%perRow, perRow, name, name == v.World.Spec.Preset(), func() error {
			return v.choosePreset(name)
		})
	}
	button(rows-1, 0, 2, "next seed", false, v.nextSeed)
	button(rows-1, 1, 2, "save world", false, v.saveWorld)
}

func (v *viewer) choosePreset(name string) error {
	preset, err := world.Preset(name)
	if err != nil {
		return err
	}
	preset.Seed = v.World.Spec.Seed
	return v.change(func(s *world.Spec) { *s = preset })
}

func (v *viewer) nextSeed() error {
	return v.change(func(s *world.Spec) { s.Seed = world.Seed(strconv.FormatInt(s.Seed.Int64()+1, 10)) })
}
