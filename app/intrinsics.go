package app

import (
	"cmp"
	"fmt"
	"image"
	"strings"

	"github.com/planet/planet/internal/camera/pinhole"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/input/setting"
)

type intrinsics pinhole.Intrinsics

func (k *intrinsics) UnmarshalText(text []byte) error {
	numbers, parts := []*float64{&k.FX, &k.FY, &k.CX, &k.CY}, strings.Split(string(text), ",")
	var err error
	for i, part := range parts[:min(len(parts), len(numbers))] {
		x, unread := setting.ParseNumber(strings.TrimSpace(part))
		*numbers[i], err = x, cmp.Or(err, unread)
	}
	if err != nil || len(parts) != len(numbers) || !(k.FX > 0 && k.FY > 0) {
		return fmt.Errorf("%q is not FX,FY,CX,CY in pixels, with FX and FY above 0, such as 720,720,639.5,359.5", text)
	}
	return nil
}

// calibrate applies --intrinsics.
func (f *cameraFlags) calibrate(at *viewpoint.Viewpoint) error {
	switch {
	case f.Intrinsics == nil:
		return nil
	case f.FOV != nil:
		return badinput.Errorf("--intrinsics give the field of view, so they cannot go with --fov")
	}
	at.FOV, at.Lens = pinhole.Intrinsics(*f.Intrinsics).Lens(image.Point(f.Size))
	if err := cmp.Or(at.Lens.Check(), setting.Check(&viewpoint.Viewpoint{FOV: at.FOV})); err != nil {
		return badinput.Errorf("--intrinsics do not suit a --size of %dx%d: %w", f.Size.X, f.Size.Y, err)
	}
	return nil
}
