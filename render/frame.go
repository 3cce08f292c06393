package render

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/lod"
)

// A Show is what a picture shows.
type Show string

// The kinds of picture. All but Shaded and Wire leave out the sea and the sky.
const (
	Shaded   Show = "shaded"
	Wire     Show = "wire"     // shaded, with the edges of the triangles
	Level    Show = "level"    // a colour for each level of subdivision
	Normal   Show = "normal"   // the normal's east, north and up as red, green and blue
	Height   Show = "height"   // the tints of a physical map
	Material Show = "material" // a flat colour for each material
	Mask     Show = "mask"     // terrain white and all else black, with no antialiasing
)

// Shows returns every kind of picture.
func Shows() []Show { return []Show{Shaded, Wire, Level, Normal, Height, Material, Mask} }

// A Quality trades the look of shading for speed. It never changes the world.
type Quality string

// The qualities.
const (
	Low    Quality = "low"
	Medium Quality = "medium"
	High   Quality = "high"
)

// A Frame is all that a picture depends on besides the world and the mesh.
type Frame struct {
	lod.View
	Sun      mgl64.Vec3 // the unit vector toward the sun, in the planet's frame
	Time     float64    // seconds on the clock of clouds and waves
	Show     Show
	Quality  Quality
	Exposure float64 // stops brighter than the exposure for daylight
}
