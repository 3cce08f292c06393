package terrain

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/planet/planet/internal/input/setting"
	"github.com/planet/planet/noise"
)

// A LayerType is a pattern: one of those below, or one from [RegisterLayer].
type LayerType string

// The patterns that every program has.
const (
	FBM      LayerType = "fbm"      // the plain sum of octaves
	Ridged   LayerType = "ridged"   // Musgrave's ridged multifractal
	Billow   LayerType = "billow"   // rounded hills with creases between them
	Midpoint LayerType = "midpoint" // midpoint displacement
	Gullies  LayerType = "gullies"  // branching valleys, down the slopes of the data and of the four types above
	Craters  LayerType = "craters"  // of impacts, of all ages
)

// MaxLayers is the most that one terrain can have.
const MaxLayers = 32

// LayersLimit is the share of the radius at which the heights of a terrain with layers level off.
const LayersLimit = 0.3

// A Layer is a pattern that is added to the heights below it. Start from [NewLayer]. The tags give each field's key in
// a [[layer]] table of the world file, and its range.
type Layer struct {
	Type       LayerType   `key:"type" takes:"fbm, ridged, billow, midpoint, gullies or craters" doc:"The pattern."`
	Name       string      `key:"name" takes:"up to 40 letters, digits, - and _" doc:"For the mask of a later layer. It also seeds the pattern, which else its number does."`
	Wavelength float64     `key:"wavelength" unit:"m" range:"0.05 140000000" doc:"Of the first octave, which is the longest. That of gullies and craters is rounded, by up to a factor of 1.4."`
	Amplitude  float64     `key:"amplitude" unit:"m" range:"-1000000 1000000" doc:"About the most that the first octave adds. A negative one turns the pattern upside down."`
	Octaves    int         `key:"octaves" range:"1 32" doc:"Those finer than terrain.detail are left out."`
	Gain       float64     `key:"gain" range:"0.01 2" doc:"Ratio of each octave's amplitude to the one before."`
	Lacunarity float64     `key:"lacunarity" range:"1.1 4" doc:"Ratio of each octave's frequency to the one before."`
	Basis      noise.Basis `key:"basis" choices:"simplex perlin opensimplex" doc:"The noise of the warp, and of fbm, ridged and billow."`

	Warp           float64 `key:"warp" unit:"m" range:"0 7000000" doc:"About how far the pattern is pushed aside."`
	WarpWavelength float64 `key:"warp_wavelength" unit:"m" range:"0 140000000" doc:"Of that push; 0 is the layer's own."`

	Offset     float64 `key:"offset" range:"0 2" doc:"A ridged octave is (offset - |noise|) squared."`
	Feedback   float64 `key:"feedback" range:"0 8" doc:"A ridged octave times this, up to 1, weights the next."`
	Branching  float64 `key:"branching" range:"0 2" doc:"How far the walls of gullies steer the finer ones."`
	Density    float64 `key:"density" range:"0 1" doc:"How closely craters lie."`
	Complexity float64 `key:"complexity" range:"0 1" doc:"0 gives bowls, and 1 flat floors with central peaks."`

	Height       [2]float64 `key:"height" unit:"m" range:"-100000000 100000000" doc:"The layer lies where the ground below it is between these heights."`
	HeightFade   float64    `key:"height_fade" unit:"m" range:"0.01 100000000" doc:"It ends this far beyond them."`
	Latitude     [2]float64 `key:"latitude" unit:"°" range:"-90 90" doc:"The layer lies between these latitudes."`
	LatitudeFade float64    `key:"latitude_fade" unit:"°" range:"0.1 90" doc:"It ends this far beyond them."`
	Mask         string     `key:"mask" takes:"the name of an earlier layer" doc:"The layer lies where that one is within mask_height."`
	MaskHeight   [2]float64 `key:"mask_height" unit:"m" range:"-100000000 100000000" doc:"See mask."`
	MaskFade     float64    `key:"mask_fade" unit:"m" range:"0.01 100000000" doc:"It ends this far beyond those heights."`
	Hidden       bool       `key:"hidden" doc:"Whether it adds nothing, and only serves as a mask."`
}

// anyHeight is the end of the range of a band of heights, in metres.
const anyHeight = 1e8

// NewLayer returns a layer that lies everywhere, with the usual dials.
func NewLayer(pattern LayerType) Layer {
	return Layer{
		Type: pattern, Wavelength: 100e3, Amplitude: 1000, Octaves: 12, Gain: 0.5, Lacunarity: 2,
		Offset: 1, Feedback: 2, Branching: 1, Density: 0.6,
		Height: [2]float64{-anyHeight, anyHeight}, HeightFade: 200, Latitude: [2]float64{-90, 90}, LatitudeFade: 5,
		MaskHeight: [2]float64{0, anyHeight}, MaskFade: 200,
	}
}

var builtInLayers = []LayerType{FBM, Ridged, Billow, Midpoint, Gullies, Craters}

func (t LayerType) isFractal() bool { return t == FBM || t == Ridged || t == Billow }

// Reads reports whether a key of the layer can affect its heights.
func (l Layer) Reads(key string) bool {
	own := !slices.Contains(builtInLayers, l.Type)
	reads, listed := map[string]bool{
		"lacunarity": own || l.Type.isFractal(), "basis": own || l.Type.isFractal() || l.Warp > 0,
		"offset": own || l.Type == Ridged, "feedback": own || l.Type == Ridged, "branching": own || l.Type == Gullies,
		"density": own || l.Type == Craters, "complexity": own || l.Type == Craters, "warp_wavelength": l.Warp > 0,
		"mask_height": l.Mask != "", "mask_fade": l.Mask != "",
		"height_fade":   l.Height != [2]float64{-anyHeight, anyHeight},
		"latitude_fade": l.Latitude != [2]float64{-90, 90},
	}[key]
	return reads || !listed
}

// A Pattern makes a layer's heights in metres. It gets the layer, the fractal that its dials describe, and the heights
// below it. The layer's masks are applied to the result. It must record the same operations on every call.
type Pattern func(g *noise.Graph, layer Layer, dials noise.Fractal, below noise.Field) noise.Field

var registered struct {
	sync.RWMutex
	patterns map[LayerType]Pattern
}

var layerName = regexp.MustCompile(`^[a-z0-9_-]{1,40}$`)

// RegisterLayer adds a type of layer to this program, for world files and [Params] alike. It panics if the name is
// taken, or is not up to 40 lower-case letters, digits, - and _.
func RegisterLayer(name LayerType, pattern Pattern) {
	registered.Lock()
	defer registered.Unlock()
	if !layerName.MatchString(string(name)) || slices.Contains(builtInLayers, name) ||
		registered.patterns[name] != nil {
		panic(fmt.Sprintf("terrain: %q is taken, or cannot name a type of layer", name))
	}
	if registered.patterns == nil {
		registered.patterns = map[LayerType]Pattern{}
	}
	registered.patterns[name] = pattern
}

func registeredPatterns() map[LayerType]Pattern {
	registered.RLock()
	defer registered.RUnlock()
	return maps.Clone(registered.patterns)
}

// checkLayers returns an error for the first layer that cannot lie on a planet with a radius.
func checkLayers(layers []Layer, radius float64) error {
	if len(layers) > MaxLayers {
		return fmt.Errorf("there are %d layers, but a world may have at most %d", len(layers), MaxLayers)
	}
	for i, l := range layers {
		if err := cmp.Or(l.checkNames(layers[:i]), setting.Check(&l), l.checkSizes(radius)); err != nil {
			return fmt.Errorf("layer %d: %w", i+1, err)
		}
	}
	return nil
}

func (l Layer) checkNames(earlier []Layer) error {
	var types []string
	for _, t := range slices.Concat(builtInLayers, slices.Sorted(maps.Keys(registeredPatterns()))) {
		types = append(types, string(t))
	}
	isTaken := func(name string) bool {
		return slices.ContainsFunc(earlier, func(e Layer) bool { return e.Name == name })
	}
	switch {
	case !slices.Contains(types, string(l.Type)):
		return fmt.Errorf("type is %q, but must be one of %s%s", l.Type, strings.Join(types, ", "),
			cmp.Or(setting.Suggest(string(l.Type), types), ", unless the world is of a program with types of its own"))
	case l.Name != "" && !layerName.MatchString(l.Name):
		return fmt.Errorf("name is %q, but must be up to 40 of the letters a to z, digits, - and _", l.Name)
	case l.Name != "" && isTaken(l.Name):
		return fmt.Errorf("an earlier layer has the name %q too", l.Name)
	case l.Mask != "" && !isTaken(l.Mask):
		return fmt.Errorf("mask is %q, but no earlier layer has that name", l.Mask)
	}
	return nil
}

func (l Layer) checkSizes(radius float64) error {
	longest := map[LayerType]float64{Craters: radius / 2, Gullies: radius}[l.Type]
	switch longest = cmp.Or(longest, 2*radius); {
	case l.Wavelength > longest:
		return fmt.Errorf("wavelength is %.0f m, but on this planet that of %s must be at most %.0f m",
			l.Wavelength, l.Type, longest)
	case l.WarpWavelength > 2*radius:
		return fmt.Errorf("warp_wavelength is %.0f m, but must be at most the planet's diameter", l.WarpWavelength)
	case l.Warp > widestWarp*radius:
		return fmt.Errorf("warp is %.0f m, but on this planet must be at most %.0f m", l.Warp, widestWarp*radius)
	case math.Abs(l.Amplitude)*math.Pow(l.Gain, float64(l.Octaves-1)) > radius:
		return errors.New("amplitude and gain make its last octave higher than the planet's radius")
	}
	return nil
}
