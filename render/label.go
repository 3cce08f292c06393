package render

import "github.com/planet/planet/texturing"

// A Label says what a pixel shows. Each keeps its number in later versions.
type Label uint8

// The labels. Those from SoilLabel to SnowLabel are the materials, in the order of package texturing.
const (
	SkyLabel   Label = iota // no surface; clouds do not count
	WaterLabel              // the sea, a lake or a river, open or frozen
	SoilLabel
	TundraLabel
	GrassLabel
	ForestLabel // its floor, and its canopy where that is too far off for trees to stand; a clearing is grass
	SandLabel
	RockLabel
	SnowLabel
	TreeLabel
	ShrubLabel     // ferns too
	BladeLabel     // tufts of grass, and flowers
	BoulderLabel   // a loose rock of any size
	FormationLabel // an arch, a stack, a hoodoo, a crag, or the inside of a cave
)

// Labels returns every label, in the order of their numbers from 0.
func Labels() []Label {
	labels := make([]Label, FormationLabel+1)
	for i := range labels {
		labels[i] = Label(i)
	}
	return labels
}

// String returns the label's name in lower case.
func (l Label) String() string {
	if l >= SoilLabel && l <= SnowLabel {
		return texturing.Material(l - SoilLabel).String()
	}
	return [...]string{
		SkyLabel: "sky", WaterLabel: "water", TreeLabel: "tree", ShrubLabel: "shrub", BladeLabel: "blade",
		BoulderLabel: "boulder", FormationLabel: "formation",
	}[l]
}
