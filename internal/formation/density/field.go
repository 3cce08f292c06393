package density

const (
	// MaxCones is the most that a field has.
	MaxCones = 32
	// Apron is the metres of ground around its rock and its passages that a field includes.
	Apron = 4.0
	// Sinkage is the metres by which that ground lies under the terrain's own, which hides it.
	Sinkage = 0.3
	// Far is the density where there is nothing.
	Far = -1000.0
)

// A Cone is a solid between two balls, cut off by a floor and a ceiling. Lengths are in metres, and z is up.
type Cone struct {
	From      Vec
	Radius    float32 // at From
	Along     Vec     // to its other end
	Flare     float32 // what the radius gains on the way
	Squeeze   Vec     // the times by which it is thinner than its radius along each axis: 1 or more
	PerLength float32 // one over the square of Along's length

	Floor, FloorRise, Ceiling, CeilingRise float32 // heights at From, and what they gain on the way
}

// A Field is a formation's shape. Its cones come in four runs, and each count is the end of one.
type Field struct {
	Rocks    int32 // are added to the ground
	Windows  int32 // are carved from those rocks alone
	Passages int32 // are carved from the ground too
	Pillars  int32 // are added within the passages

	Low       Vec     // a corner of the box outside which there is nothing
	Roughness float32 // metres by which lumps and joints move the surface, at most
	High      Vec     // the opposite corner
	Bedding   float32 // the same for ledges

	Squareness float32 // of the cones' sections, from 0 for circles to 1
	Blend      float32 // metres over which cones run together, and into the ground; at most Apron
	PerBlend   float32 // one over that
	Salt       uint32  // seeds the noise

	Cones [MaxCones]Cone
}

func scalarProduct(a, b Vec) float32 {
	return a.X*b.X + a.Y*b.Y + a.Z*b.Z
}

func lerp(a, b, share float32) float32 {
	return a + (b-a)*share
}

func saturate(x float32) float32 {
	return min(max(x, 0), 1)
}

// root returns a square root to six digits, by two of Newton's steps from a guess at its inverse.
func root(x float32) float32 {
	inverse := uintBitsToFloat(0x5f375a86 - (floatBitsToUint(x+1e-12) >> 1))
	inverse *= 1.5 - 0.5*x*inverse*inverse
	inverse *= 1.5 - 0.5*x*inverse*inverse
	return x * inverse
}

// smoothMax is the greater of two densities, with a fillet where they are within some metres of each other.
func smoothMax(a, b, metres, perMetre float32) float32 {
	overlap := max(metres-abs(a-b), 0)
	return max(a, b) + 0.25*overlap*overlap*perMetre
}

// scrambled returns a number from −1 to 1 for a hash.
func scrambled(h uint32) float32 {
	h = (h ^ (h >> 16)) * 0x7feb352d
	h = (h ^ (h >> 15)) * 0x846ca68b
	return float32(int32(h)>>8) * (1.0 / 8388608)
}

// valueNoise runs from −1 to 1. Its steps are sharpened by a factor, which gives it faces and edges.
func valueNoise(p Vec, sharpness float32, salt uint32) float32 {
	const byX, byY, byZ uint32 = 0x8da6b343, 0xd8163841, 0xcb1ab31f
	cell := Vec{floor(p.X), floor(p.Y), floor(p.Z)}
	within := p.minus(cell).minus(Vec{0.5, 0.5, 0.5}).scaled(sharpness)
	x := saturate(within.X + 0.5)
	y := saturate(within.Y + 0.5)
	h := uint32(int32(cell.X))*byX + uint32(int32(cell.Y))*byY + uint32(int32(cell.Z))*byZ + salt
	below := lerp(lerp(scrambled(h), scrambled(h+byX), x), lerp(scrambled(h+byY), scrambled(h+byX+byY), x), y)
	h += byZ
	above := lerp(lerp(scrambled(h), scrambled(h+byX), x), lerp(scrambled(h+byY), scrambled(h+byX+byY), x), y)
	return lerp(below, above, saturate(within.Z+0.5))
}

// relief returns the metres by which weathering leaves the rock proud: in lumps, between upright joints, and in ledges.
func (f *Field) relief(p Vec) float32 {
	turned := Vec{0.8*p.X + 0.6*p.Y, 0.8*p.Y - 0.6*p.X, p.Z}
	lumps := valueNoise(turned.scaled(0.11), 1, f.Salt)
	bed := p.Z + 0.9*lumps + 0.06*p.X
	blocks := valueNoise(Vec{0.27*p.X + 0.3*lumps, 0.27*p.Y + 0.04*p.Z, 0.13 * bed}, 2.2, f.Salt+1)
	chips := valueNoise(Vec{0.62*turned.X + 0.3*blocks, 0.62 * turned.Y, 0.5 * bed}, 1.3, f.Salt+2)
	ledges := valueNoise(Vec{0.03 * p.X, 0.03 * p.Y, 0.62 * bed}, 1.8, f.Salt+3)
	return f.Roughness*(0.5*lumps+0.36*blocks+0.14*chips) + f.Bedding*ledges
}

func (f *Field) cone(p Vec, i int32) float32 {
	const planeSteepness = 2 // so that relief moves floors and ceilings less than walls
	offset := p.minus(f.Cones[i].From)
	share := saturate(scalarProduct(offset, f.Cones[i].Along) * f.Cones[i].PerLength)
	v := offset.minus(f.Cones[i].Along.scaled(share)).times(f.Cones[i].Squeeze)
	distance := lerp(root(scalarProduct(v, v)), max(abs(v.X), abs(v.Y), abs(v.Z)), f.Squareness)
	between := min(p.Z-f.Cones[i].Floor-share*f.Cones[i].FloorRise, f.Cones[i].Ceiling+share*f.Cones[i].CeilingRise-p.Z)
	return min(f.Cones[i].Radius+share*f.Cones[i].Flare-distance, planeSteepness*between)
}

func (f *Field) joined(p Vec, first, end int32) float32 {
	merged := float32(Far)
	for i := first; i < end; i++ {
		merged = smoothMax(merged, f.cone(p, i), 0.5*f.Blend, 2*f.PerBlend)
	}
	return merged
}

// Hollow is positive where the ground is carved away.
func (f *Field) Hollow(p Vec) float32 {
	return f.joined(p, f.Windows, f.Passages) - f.relief(p)
}

// At returns the density at a point that lies some metres under the terrain, or over it if they are negative.
func (f *Field) At(p Vec, depth float32) float32 {
	proud := f.relief(p)
	rock := f.joined(p, 0, f.Rocks) + proud
	hollow := f.joined(p, f.Windows, f.Passages) - proud
	// At a passage the ground comes up to the terrain, so that its floor and its lip meet that.
	ground := min(depth-Sinkage*saturate(-0.5*hollow), max(rock, hollow)+Apron)
	rock = -smoothMax(-rock, f.joined(p, f.Rocks, f.Windows)-proud, 1, 1)
	solid := min(smoothMax(ground, rock, f.Blend, f.PerBlend), -hollow)
	solid = smoothMax(solid, f.joined(p, f.Passages, f.Pillars)+0.25*proud, 1, 1)
	above := p.minus(f.Low)
	below := f.High.minus(p)
	return min(solid, above.X, above.Y, above.Z, below.X, below.Y, below.Z)
}
