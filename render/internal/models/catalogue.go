package models

import "github.com/planet/planet/texturing"

// A shape can add itself to a model.
type shape interface{ grow(b *builder) }

var (
	darkBark  = texturing.Color{0.085, 0.062, 0.045}
	greyBark  = texturing.Color{0.15, 0.13, 0.1}
	redBark   = texturing.Color{0.17, 0.095, 0.055}
	paleBark  = texturing.Color{0.36, 0.34, 0.29}
	straw     = texturing.Color{0.3, 0.24, 0.11}
	deadLeaf  = texturing.Color{0.16, 0.1, 0.04}
	whiteRock = texturing.Color{0.25, 0.25, 0.22}
)

// catalogue has every model. The comments name what each is like.
var catalogue = [Count]struct {
	shape
	accent texturing.Color
}{
	Conifers: {spire{height: 23, bare: 3.5, radius: 3.6, droop: 0.4, taper: 0.95}, darkBark}, // spruce
	{spire{height: 20, bare: 2.6, radius: 3.8, droop: 0.12, taper: 0.8}, greyBark}, // fir
	{spire{height: 25, bare: 8, radius: 3.7, droop: 0.3, taper: 0.65}, darkBark},   // old spruce
	{crown{height: 21, depth: 9, radius: 3.6, trunk: 0.24, leader: 0.9, clumps: 26, spray: 1.45, // pine
		card: Needles, flatness: 0.4, lean: 0.8}, redBark},

	Broadleaves: {crown{height: 18, depth: 12, radius: 5, trunk: 0.36, leader: 0.5, clumps: 30, spray: 1.65, // oak
		card: BroadLeaves, lean: 0.6}, darkBark},
	{crown{height: 23, depth: 14, radius: 4.6, trunk: 0.3, leader: 0.7, clumps: 32, spray: 1.65, // beech
		card: BroadLeaves, flatness: 0.3, lean: 0.4}, greyBark},
	{crown{height: 19, depth: 13, radius: 3.3, trunk: 0.15, leader: 0.9, clumps: 34, spray: 1.35, // birch
		card: SmallLeaves, lean: 1.1}, paleBark},
	{crown{height: 21, depth: 9.5, radius: 5.2, trunk: 0.3, leader: 0.62, clumps: 24, spray: 1.6, // ash
		card: SmallLeaves, flatness: 0.2, lean: 1.3}, greyBark},

	Palms: {palm{height: 15, trunk: 0.16, lean: 2.4, frond: 4.8, fronds: 26}, greyBark}, // coconut
	{palm{height: 11, trunk: 0.26, lean: 0.3, frond: 4.2, fronds: 42}, darkBark}, // date
	{palm{height: 19, trunk: 0.17, lean: 0.9, frond: 4, fronds: 22}, greyBark},   // royal

	DryTrees: {crown{height: 10, depth: 2.6, radius: 5.6, trunk: 0.24, leader: 0.3, clumps: 30, spray: 1.35, // acacia
		card: SmallLeaves, flatness: 0.75, lean: 0.7}, darkBark},
	{crown{height: 12, depth: 4.5, radius: 4.8, trunk: 0.2, leader: 0.4, clumps: 20, spray: 1.25, // thorn
		card: SmallLeaves, flatness: 0.6, lean: 1.4}, greyBark},
	{crown{height: 9, depth: 6, radius: 4.4, trunk: 0.3, leader: 0.35, clumps: 26, spray: 1.3, // holm oak
		card: SmallLeaves, lean: 0.6}, darkBark},
	{crown{height: 17, depth: 9, radius: 4.4, trunk: 0.24, leader: 0.45, clumps: 15, spray: 1.25, // gum
		card: SmallLeaves, lean: 1.5}, paleBark},

	Bushes: {bush{height: 1.7, radius: 1.05, card: SmallLeaves, cards: 5}, darkBark},
	{bush{height: 2.3, radius: 0.95, card: BroadLeaves, cards: 5}, greyBark},
	{bush{height: 0.9, radius: 1.1, card: SmallLeaves, cards: 5}, greyBark},
	{bush{height: 1, radius: 1.15, card: Needles, cards: 3}, darkBark},
	Ferns: {palm{height: 0.05, frond: 1.25, fronds: 12}, straw},

	Boulders: {rock{vec{0.75, 0.6, 0.55}, 4, 14}, whiteRock},
	{rock{vec{0.9, 0.55, 0.4}, 4, 9}, whiteRock},
	{rock{vec{0.6, 0.55, 0.7}, 4, 11}, whiteRock},
	{rock{vec{0.7, 0.7, 0.45}, 4, 22}, whiteRock},
	Stones: {rock{vec{0.13, 0.1, 0.08}, 2, 9}, whiteRock},
	{rock{vec{0.15, 0.09, 0.055}, 2, 7}, whiteRock},
	{rock{vec{0.1, 0.1, 0.1}, 2, 12}, whiteRock},

	Grasses: {tuft{height: 0.36, spread: 0.24, splay: 0.55, cards: [2]Card{Blades, Blades}}, straw},
	{tuft{height: 0.55, spread: 0.2, splay: 0.35, cards: [2]Card{Blades, SeedHeads}}, straw},
	{tuft{height: 0.42, spread: 0.04, splay: 0.7, cards: [2]Card{Blades, Blades}}, straw}, // tussock
	Flowers: {tuft{height: 0.42, spread: 0.22, splay: 0.4, cards: [2]Card{Blades, Blossoms}},
		texturing.Color{0.6, 0.45, 0.03}},
	{tuft{height: 0.4, spread: 0.22, splay: 0.4, cards: [2]Card{Blades, Blossoms}}, texturing.Color{0.55, 0.55, 0.5}},
	{tuft{height: 0.36, spread: 0.2, splay: 0.5, cards: [2]Card{Blades, Blossoms}}, texturing.Color{0.24, 0.1, 0.33}},
	Litter: {litter{FallenLeaves}, deadLeaf},
	{litter{FallenTwigs}, darkBark},
}
