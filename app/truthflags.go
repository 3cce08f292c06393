package app

import (
	"slices"

	"github.com/planet/planet/internal/export/layerfile"
	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/render"
)

// truthFlags ask for more files beside each picture.
type truthFlags struct {
	Layers []layerName      `enum:"depth,normal,label,height,cloud,radiance,flow,all" placeholder:"NAME" help:"Also write these for each picture, with a camera file: depth, normal, label, height, cloud, radiance, flow (with its occlusion mask, in a flight), or all."`
	Format layerfile.Format `name:"layer-format" enum:"npy,exr" default:"npy" placeholder:"npy|exr" help:"The format of the layers (default npy)."`
	Stereo *length          `placeholder:"BASELINE" help:"Also write NAME.right.png and its layers, from a parallel camera this far to the right."`
}

// A layerName is a word of --layers.
type layerName string

const flowLayer, allLayers layerName = "flow", "all"

func (f *truthFlags) check(show render.Show, flight bool) error {
	switch {
	case f.Layers != nil && show != render.Shaded && show != render.Wire:
		return badinput.Errorf("--layers are those of a shaded picture, so they cannot go with --show %s", show)
	case slices.Contains(f.Layers, flowLayer) && !flight:
		return badinput.Errorf("--layers flow is the motion from one frame to the next, so it needs --flight")
	case f.Layers == nil && f.Format != layerfile.NPY:
		return badinput.Errorf("--layer-format needs --layers")
	}
	return nil
}

// plan returns the files that each picture of a still or a flight has.
func (f *truthFlags) plan(flight bool) pictureFiles {
	files := pictureFiles{format: f.Format, baseline: float64(given(f.Stereo, 0))}
	for _, kind := range layerKinds {
		if slices.Contains(f.Layers, kind.flag) ||
			slices.Contains(f.Layers, allLayers) && (flight || kind.flag != flowLayer) {
			files.layers = append(files.layers, kind)
		}
	}
	return files
}
