//go:build !nowindow

package viewer

import (
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"os"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/export/pngmeta"
	"github.com/planet/planet/internal/output/outfile"
	"github.com/planet/planet/render"
)

// save writes a file in the current folder, under the first name of a pattern that is not taken.
func save(pattern string, fill func(io.Writer) error) (string, error) {
	for number := 1; ; number++ {
		name := fmt.Sprintf(pattern, number)
		if _, err := os.Lstat(name); errors.Is(err, fs.ErrNotExist) {
			return name, outfile.Write(name, fill)
		} else if err != nil {
			return name, err
		}
	}
}

func (v *viewer) viewpoint() viewpoint.Viewpoint {
	s := viewpoint.Of(v.World.Terrain, v.pilot.Camera, v.Frame.Sun)
	s.Time = v.Frame.Time
	return s
}

// screenshot draws the view again at the window's full size, with a settled mesh and no overlay.
func (v *viewer) screenshot() error {
	frame, target, method := v.Frame, v.Target, &v.display.panes[len(v.display.panes)-1]
	frame.Camera, frame.Size, target.Time = v.pilot.Camera, v.window.pixels(), 0
	if v.display.frozen == nil {
		if _, err := gpu.Settle(method, frame.View, target); err != nil {
			return err
		}
	}
	picture, err := v.still(method, frame)
	if err != nil {
		return err
	}
	v.pacer.rest()
	name, err := save("planet-%03d.png", func(w io.Writer) error {
		return pngmeta.Write(w, picture, pngmeta.Notes{World: v.World.File(), View: new(v.viewpoint())})
	})
	if err == nil {
		v.say("Saved %s. To come back here: planet --world %[1]s", name)
	}
	return err
}

func (v *viewer) still(p *pane, frame render.Frame) (*image.NRGBA, error) {
	if frame.Show == ShowError {
		return v.meterMap(p, frame.View)
	}
	v.display.renderer.OnPass = nil
	if err := v.display.renderer.Draw(p, frame); err != nil {
		return nil, err
	}
	return v.display.renderer.Image(), nil
}

func (v *viewer) saveWorld() error {
	name, err := save("world-%03d.toml", outfile.Bytes(v.World.File()))
	if err == nil {
		v.say("Saved %s. To open it: planet --world %[1]s", name)
	}
	return err
}
