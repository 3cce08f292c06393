package terrain

import "github.com/planet/planet/noise"

// ice lays out a frozen shell: generations of cracks, each flanked by two ridges, and regions broken into rafts.
func (b *builder) ice() {
	b.height = b.pattern("shell", 1900*km, 60*km, 0.5, nil).Times(900 * b.tall)
	chaos := b.pattern("chaos", 960*km, 15*km, 0.6, nil).Step(0.26, 0.4)
	stain := chaos.Times(0.55)

	// A crack follows a level line of a smooth pattern, so it runs in long arcs. Later ones cut across earlier ones.
	for _, crack := range []struct {
		name                           string
		spacing, width, height, stains float64
	}{
		{"bands", 1900 * km, 0.011, 380, 0.9}, {"lineae", 960 * km, 0.008, 300, 0.8}, {"long cracks", 480 * km, 0.01, 240, 0.6},
		{"cracks", 120 * km, 0.02, 150, 0.4}, {"short cracks", 30 * km, 0.035, 70, 0.25}, {"fissures", 7.5 * km, 0.05, 26, 0.2},
	} {
		course := b.pattern(crack.name, crack.spacing, crack.spacing/2, 0.22, nil)
		band := line(course, crack.width)
		b.raise(band.Sub(line(course, crack.width*0.3).Times(0.9)).Times(crack.height * b.tall))
		halo := line(course, 2.2*crack.width)
		stain = either(stain, halo.Times(crack.stains))
		b.roughen(halo, 0.15)
	}

	grain := noise.Vector{b.pattern("grain x", 60*km, 60*km, 1, nil), b.pattern("grain y", 60*km, 60*km, 1, nil), b.pattern("grain z", 60*km, 60*km, 1, nil)}
	for axis, component := range grain {
		grain[axis] = component.Step(-0.1, 0.1).Between(-0.6, 0.6)
	}
	grooves, _ := b.Stripes(noise.Stripes{Octaves: b.octaves("grooves", 3.7*km*b.tall, 0.9*km*b.tall, 24*b.tall, 0.45), PerCell: 3, Disorder: 1}, grain)
	rafts := b.FBM(b.octaves("rafts", 15*km*b.tall, 1.9*km*b.tall, 1, 0.4)).Step(0, 0.05)
	b.raise(grooves.Mix(rafts.Between(-160*b.tall, 20*b.tall), chaos))
	b.level()

	b.roughen(chaos, 0.3)
	b.mountainous, b.volcanic, b.stony, b.tone = chaos.Between(0.03, 0.16), chaos, chaos.Between(0.3, 0.9), stain
}
