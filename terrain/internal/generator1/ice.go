package generator1

import "github.com/planet/planet/noise"

// ice lays out a frozen shell: generations of cracks, each flanked by two ridges, and regions broken into rafts.
func (b *builder) ice() {
	b.height = b.pattern("shell", 1900*km, 60*km, 0.5, nil).Times(900 * b.heightScale)
	chaos := b.pattern("chaos", 960*km, 15*km, 0.6, nil).Step(0.26, 0.4)
	stain := either(chaos.Times(0.7), b.pattern("mottling", 1900*km, 30*km, 0.7, nil).Step(-0.2, 0.7).Times(0.5))

	// Each generation of cracks runs across the stress of its own time, and over all earlier ones.
	for _, crack := range []struct {
		name                           string
		across                         [3]float64
		spacing, width, height, stains float64
	}{
		{"bands", [3]float64{0.6, 0, 0.8}, 1900 * km, 0.04, 150, 0.85},
		{"lineae", [3]float64{0, 1, 0}, 960 * km, 0.035, 150, 0.75},
		{"long cracks", [3]float64{-0.8, 0.3, 0.5}, 480 * km, 0.04, 170, 0.6},
		{"cracks", [3]float64{0.5, 0.7, -0.5}, 120 * km, 0.07, 150, 0.4},
		{"short cracks", [3]float64{0.1, -0.6, -0.8}, 30 * km, 0.13, 80, 0.25},
		{"fissures", [3]float64{0.95, -0.3, 0}, 7.5 * km, 0.2, 32, 0.2},
	} {
		waves := b.mapOctaves(crack.name, crack.spacing, crack.spacing, 1)
		across := noise.Vector{b.Constant(crack.across[0]), b.Constant(crack.across[1]), b.Constant(crack.across[2])}
		course, side := b.Stripes(noise.Stripes{Octaves: waves, PerCell: 1.7, Disorder: 0.8}, across)
		open := side.Step(0.2, 0.8)
		ridges := line(course, crack.width).Sub(line(course, crack.width*0.3).Times(0.9))
		wide := crack.width * crack.spacing * b.mapScale / 5 // metres
		b.raise(ridges.Mul(open).Mul(b.Resolved(wide / 5)).Times(crack.height * b.heightScale))
		halo := line(course, 2.2*crack.width).Mul(open).Mul(b.Resolved(4 * wide))
		stain = either(stain, halo.Times(crack.stains))
		b.roughen(halo, 0.15)
	}

	grain := noise.Vector{
		b.pattern("grain x", 60*km, 60*km, 1, nil), b.pattern("grain y", 60*km, 60*km, 1, nil),
		b.pattern("grain z", 60*km, 60*km, 1, nil),
	}
	for axis, component := range grain {
		grain[axis] = component.Step(-0.1, 0.1).Between(-0.6, 0.6)
	}
	grooves, _ := b.Stripes(noise.Stripes{
		Octaves: b.octaves("grooves", 3.7*km*b.heightScale, 60*b.heightScale, 30*b.heightScale, 0.44),
		PerCell: 3, Disorder: 1,
	}, grain)
	rafts := b.FBM(b.octaves("rafts", 15*km*b.heightScale, 1.9*km*b.heightScale, 1, 0.4)).
		Step(0, 0.05).Mul(b.Resolved(400 * b.heightScale))
	b.raise(grooves.Mix(rafts.Between(-160*b.heightScale, 20*b.heightScale), chaos))
	b.level()

	b.roughen(chaos, 0.3)
	b.mountainous, b.volcanic, b.stony, b.tone = chaos.Between(0.06, 0.2), chaos, chaos.Between(0.3, 0.9), stain
}
