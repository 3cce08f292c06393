// Package website is what a browser needs to fly over a world: the tiles, a page, and perhaps a copy of CesiumJS.
// A server and an export offer the same files at the same paths.
package website

import (
	"bytes"
	"cmp"
	_ "embed" // for the page
	"encoding/json"
	"html/template"
	"math"

	"github.com/planet/planet/internal/input/datapath"
	"github.com/planet/planet/internal/tiles"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/texturing"
	"github.com/planet/planet/world"
)

// The paths of the page, and of what tells it about the world.
const (
	Index    = "index.html"
	Manifest = "tiles.json"
)

const manifestVersion = 1

var (
	//go:embed index.html
	indexText string
	index     = template.Must(template.New(Index).Parse(indexText))

	//go:embed page.js
	script []byte
)

// A Site is safe for concurrent use.
type Site struct {
	Tiles     *tiles.Set
	Library   *Library          // nil if CesiumJS comes from its makers
	Documents map[string][]byte // the other files, by path
}

// A manifest has all that a site's files depend on. Its counterpart is Manifest in page.js.
type manifest struct {
	Version     int        `json:"version"`
	Seed        world.Seed `json:"seed"`
	Fingerprint string     `json:"fingerprint"`
	Radius      float64    `json:"radius"`
	Highest     float64    `json:"highest"` // metres that no height exceeds
	Air         air        `json:"air"`
	Zoom        int        `json:"zoom"`
	GlobeZoom   int        `json:"globe_zoom"`
	Region      [4]float64 `json:"region"` // south, west, north and east
	Start       [5]float64 `json:"start"`  // latitude, longitude, height, heading and pitch
	Cesium      string     `json:"cesium"` // the address of its folder
	World       string     `json:"world"`
}

// air is what the page needs to colour a sky.
type air struct {
	Gas         float64         `json:"gas"`
	Dust        float64         `json:"dust"`
	DustColor   texturing.Color `json:"dust_color"`
	ScaleHeight float64         `json:"scale_height"`
}

func airOf(w *world.World) air {
	a := w.Spec.Air
	return air{a.Gas, a.Dust, a.DustColor, min(a.ScaleHeight, w.Terrain.Radius()/20)}
}

// New returns the site of some tiles, whose page opens with a camera.
func New(set *tiles.Set, start lod.Camera, library *Library) (*Site, error) {
	w, r := set.World, set.Region
	latitude, longitude := start.Over.LatLon()
	m := manifest{
		manifestVersion, w.Spec.Seed, w.Fingerprint(), w.Terrain.Radius(), math.Ceil(w.Terrain.Bounds().Max), airOf(w),
		set.Zoom, set.GlobeZoom, [4]float64{r.South, r.West, r.North, r.East},
		[5]float64{rounded(latitude), rounded(longitude), rounded(start.Height), start.Heading, start.Pitch},
		cdn, datapath.Strip(string(w.File())), // a site is for others to see, unlike the paths of its data
	}
	if library != nil {
		m.Cesium = libraryFolder
	}
	var page bytes.Buffer
	description, manifestErr := json.MarshalIndent(m, "", " ")
	layer, layerErr := set.Layer()
	err := cmp.Or(manifestErr, layerErr, index.Execute(&page, m))
	return &Site{set, library, map[string][]byte{
		Manifest: description, Index: page.Bytes(), "page.js": script, tiles.LayerPath: layer,
	}}, err
}

// rounded hides the last bits, in which the machines that write shards may differ.
func rounded(x float64) float64 { return math.Round(x*1e8) / 1e8 }
