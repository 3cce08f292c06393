package models

import (
	"math"
	"testing"

	"github.com/planet/planet/internal/sites"
)

func TestModelsFitTheirPacking(t *testing.T) {
	packed := 0
	for i, model := range All() {
		stratum := sites.Herbs
		for First(stratum) > i {
			stratum--
		}
		if packed += 4 * Quads(stratum); len(model.Vertices) > 4*Quads(stratum) || len(model.Vertices)%4 != 0 {
			t.Errorf("model %d has %d vertices", i, len(model.Vertices))
		}
		for _, v := range model.Vertices {
			if !(v.Position.Len() < Reach && math.Abs(v.Normal.Len()-1) < 1e-9 && v.Openness > 0 && v.Openness <= 1 &&
				min(v.UV[0], v.UV[1]) >= 0 && max(v.UV[0], v.UV[1])*UVSteps < 256) {
				t.Fatalf("model %d has the vertex %+v", i, v)
			}
		}
		if depth, _ := model.Extent(0); depth >= 0 && i < Litter {
			t.Errorf("model %d does not go into the ground", i)
		}
	}
	if len(Packed()) != packed {
		t.Errorf("%d vertices are packed, not %d", len(Packed()), packed)
	}
}

// A card that is cut off by its quad would show a straight edge.
func TestFoliageKeepsOffTheEdgesOfItsCard(t *testing.T) {
	for card := range Card(CardCount) {
		opacity := func(x, y int) float64 { return float64(Cards()[4*((int(card)*CardSide+y)*CardSide+x)+3]) / 255 }
		whole, edge := 0.0, 0.0
		for i := range CardSide * CardSide {
			whole += opacity(i%CardSide, i/CardSide) / CardSide / CardSide
		}
		for i := range CardSide {
			edge += (opacity(0, i) + opacity(CardSide-1, i) + opacity(i, CardSide-1)) / 3 / CardSide
		}
		if solid := card <= Stone; solid && whole < 0.999 || !solid && (whole < 0.05 || whole > 0.7 || edge > 0.02) {
			t.Errorf("card %d covers %.2f of its quad and %.3f of its edges", card, whole, edge)
		}
	}
}
