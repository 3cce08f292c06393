package tiles

import (
	"context"
	"encoding/json"
	"io"
	"sync"

	"github.com/planet/planet/internal/export/pngmeta"
	"github.com/planet/planet/world"
)

// A Set is some tiles of a world. It is safe for concurrent use.
type Set struct {
	World *world.World
	Coverage
	scales [MaxZoom + 1]func() *scale // by zoom, each made when first needed
}

// NewSet returns the set of a world's tiles that a coverage has.
func NewSet(w *world.World, c Coverage) *Set {
	s, lapse := &Set{World: w, Coverage: c}, lapseRate(w.Terrain)
	for zoom := range s.scales {
		s.scales[zoom] = sync.OnceValue(func() *scale { return newScale(w, lapse, zoom) })
	}
	return s
}

// Make returns the content of a file, computed on one core. It fails only if the context ends, which it notices within
// a row of samples.
func (s *Set) Make(ctx context.Context, f File) ([]byte, error) {
	if f.Kind == Imagery {
		return makeImagery(ctx, s.scales[f.Zoom](), f.Tile)
	}
	return makeTerrain(ctx, s.World.Terrain, f.Tile)
}

// Whole reports whether what was once written for a file of this kind is complete.
func (k Kind) Whole(content io.Reader) bool {
	if k == Imagery {
		return pngmeta.Whole(content)
	}
	return wholeQuantizedMesh(content)
}

// LayerPath is where a site has [Set.Layer].
const LayerPath = "terrain/layer.json"

// Layer returns the TileJSON from which Cesium learns the terrain's format, and which tiles there are.
func (s *Set) Layer() ([]byte, error) {
	available := make([][]block, s.Zoom+1)
	for zoom := range available {
		available[zoom] = s.blocks(zoom)
	}
	return json.Marshal(struct {
		TileJSON   string     `json:"tilejson"`
		Format     string     `json:"format"`
		Version    string     `json:"version"`
		Scheme     string     `json:"scheme"`
		Projection string     `json:"projection"`
		Tiles      []string   `json:"tiles"`
		Extensions []string   `json:"extensions"`
		Bounds     [4]float64 `json:"bounds"`
		MinZoom    int        `json:"minzoom"`
		MaxZoom    int        `json:"maxzoom"`
		Radius     float64    `json:"radius"` // for people and pages; Cesium does not read it
		Available  [][]block  `json:"available"`
	}{
		"2.1.0", "quantized-mesh-1.0", "1.0.0", "tms", "EPSG:4326", []string{"{z}/{x}/{y}.terrain"},
		[]string{"octvertexnormals", "watermask"}, [4]float64{-180, -90, 180, 90}, 0, s.Zoom,
		s.World.Terrain.Radius(), available,
	})
}
