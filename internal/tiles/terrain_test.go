package tiles

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/png"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/terrain"
)

func setOf(t testing.TB, preset string, changes ...string) *Set {
	return NewSet(testworld.New(t, preset, changes...), Coverage{})
}

// land returns some points that are spread over the dry ground.
func land(t *terrain.Terrain, n int) (points []icosphere.Point) {
	var dry []icosphere.Point
	for _, p := range icosphere.Spiral(5 * n) {
		if t.WaterAt(p).Depth == 0 {
			dry = append(dry, p)
		}
	}
	for i := range n {
		points = append(points, dry[i*len(dry)/n])
	}
	return points
}

func tileAt(p icosphere.Point, zoom int) Tile {
	latitude, longitude := p.LatLon()
	return Tile{zoom, int((longitude + 180) / degrees(zoom)), int((latitude + 90) / degrees(zoom))}
}

// coast is a tile of terra with sea, islands and rivers, and no symmetry.
var coast = tileAt(icosphere.At(45.4, -145.4), 7)

// someTiles has the roots, both poles, both sides of the date line, and the deepest zoom.
var someTiles = []Tile{{0, 0, 0}, {0, 1, 0}, {1, 3, 1}, {3, 0, 0}, {5, 63, 31}, coast, {MaxZoom, 1<<25 - 1, 1 << 23}}

func TestAMeshCoversItsTileAndStandsOnTheGround(t *testing.T) {
	for _, set := range []*Set{setOf(t, "terra"), setOf(t, "tiny"), setOf(t, "sphere", "radius=70000km")} {
		for _, tile := range someTiles {
			d, area, edges := decode(t, set, tile), 0, map[[2]int]bool{}
			for _, triangle := range d.triangles {
				if area += d.area(triangle); d.area(triangle) <= 0 {
					t.Fatalf("%v: %v is not counter-clockwise", tile, triangle)
				}
				for e, a := range triangle {
					edges[[2]int{a, triangle[(e+1)%3]}] = true
				}
			}
			for e := range edges {
				a, b := e[0], e[1]
				onBorder := d.u[a] == d.u[b] && d.u[a]%32767 == 0 || d.v[a] == d.v[b] && d.v[a]%32767 == 0
				if edges[[2]int{b, a}] == onBorder {
					t.Fatalf("%v has a crack or a fold at %d,%d", tile, d.u[a], d.v[a])
				}
			}
			if area != 2*32767*32767 {
				t.Errorf("%v: the triangles have an area of %d", tile, area/2)
			}
			for i := 0; i < len(d.u); i += 17 {
				const rounding = 0.01 // metres that a height may move when its place does by a last bit
				if want := set.World.Terrain.Floor(d.place(i)); math.Abs(d.height(i)-want) > d.step()/2+rounding {
					t.Fatalf("%v: a vertex is at %v m, and the ground at %v", tile, d.height(i), want)
				}
			}
		}
	}
}

func TestNeighboursShareTheirEdges(t *testing.T) {
	const west, south, east, north = 0, 1, 2, 3
	for _, set := range []*Set{setOf(t, "terra"), setOf(t, "moon")} {
		for _, tile := range someTiles {
			d := decode(t, set, tile)
			beyond := map[int]Tile{east: {tile.Zoom, (tile.X + 1) % (2 << tile.Zoom), tile.Y}}
			if tile.Y+1 < 1<<tile.Zoom {
				beyond[north] = Tile{tile.Zoom, tile.X, tile.Y + 1}
			}
			for side, other := range beyond {
				n := decode(t, set, other)
				ours, theirs := d.sides[side], n.sides[map[int]int{east: west, north: south}[side]]
				if len(ours) != cells+1 || len(theirs) != cells+1 {
					t.Fatalf("%v and %v have %d and %d vertices on their edge", tile, other, len(ours), len(theirs))
				}
				for k := range ours {
					a, b := int(ours[k]), int(theirs[k])
					if d.place(a) != n.place(b) || d.normals[a] != n.normals[b] ||
						math.Abs(d.height(a)-n.height(b)) > (d.step()+n.step())/2*(1+1e-9) {
						t.Fatalf("%v and %v differ at vertex %d of their edge: %v m and %v, or normals %v and %v",
							tile, other, k, d.height(a), n.height(b), d.normals[a], n.normals[b])
					}
				}
			}
		}
	}
}

// misses returns how far a tile is from the ground at some random points, over its geometric error.
func misses(t *terrain.Terrain, d *decoded, random *rand.Rand, n int) []float64 {
	sums := make([]int, len(d.triangles)+1)
	for i, triangle := range d.triangles {
		sums[i+1] = sums[i] + d.area(triangle)
	}
	points, shares := make([]icosphere.Point, n), make([]float64, n)
	for i := range points {
		after, _ := slices.BinarySearch(sums, 1+random.IntN(sums[len(sums)-1]))
		a, b := math.Sqrt(random.Float64()), random.Float64()
		var u, v float64
		for c, weight := range [3]float64{1 - a, a * (1 - b), a * b} {
			corner := d.triangles[after-1][c]
			u, v = u+weight*float64(d.u[corner]), v+weight*float64(d.v[corner])
			shares[i] += weight * d.height(corner)
		}
		points[i] = d.point(u/32767, v/32767)
	}
	waters := make([]terrain.Water, n)
	t.Waters(points, waters)
	for i, w := range waters {
		shares[i] = math.Abs(shares[i]-float64(w.Level)) / GeometricError(t.Radius(), d.Zoom)
	}
	return shares
}

// With -v it prints the figures in the manual.
func TestTilesKeepToTheirGeometricError(t *testing.T) {
	// No grid can follow a cliff, and these are the points in a million that may lie on one.
	for preset, cliffs := range map[string]int{"terra": 50, "moon": 50, "earth": 1000, "mars": 2000} {
		set, random := setOf(t, preset), rand.New(rand.NewPCG(1, 2))
		ground := set.World.Terrain
		var all []float64
		for i, p := range land(ground, 60) {
			zoom := i % (ZoomFor(ground.Radius(), 0.25) + 1)
			all = append(all, misses(ground, decode(t, set, tileAt(p, zoom)), random, 2000)...)
		}
		slices.Sort(all)
		within, _ := slices.BinarySearch(all, 1)
		t.Logf("%s: %d of %d points are beyond; p99 %.2f, p99.9 %.2f, worst %.2f of the error",
			preset, len(all)-within, len(all), all[len(all)*99/100], all[len(all)*999/1000], all[len(all)-1])
		if len(all)-within > len(all)*cliffs/1e6 {
			t.Errorf("%s: too many points are beyond the error", preset)
		}
	}
}

func TestTheHeaderNeverCullsWhatIsInSight(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, set := range []*Set{setOf(t, "terra"), setOf(t, "tiny")} {
		radius, culled := set.World.Terrain.Radius(), 0
		// In radii. The sphere of height 0 hides a point if the line to it passes through.
		hidden := func(eye, p mgl64.Vec3) bool {
			sight := p.Sub(eye)
			return eye.Add(sight.Mul(mgl64.Clamp(-eye.Dot(sight)/sight.LenSqr(), 0, 1))).Len() < 1-1e-12
		}
		for _, tile := range someTiles {
			d := decode(t, set, tile)
			positions := make([]mgl64.Vec3, len(d.u))
			for i := range positions {
				positions[i] = d.place(i).Unit().Mul(1 + d.height(i)/radius)
				if out := positions[i].Mul(radius).Sub(d.Head.Sphere.Vec3()).Len() - d.Head.Sphere.W(); out > 1e-3 {
					t.Fatalf("%v: a vertex is %v m outside the bounding sphere", tile, out)
				}
			}
			for range 100 {
				over := tile.point(0.5, 0.5).Travel(360*random.Float64(), 180*random.Float64()*random.Float64())
				eye := over.Unit().Mul(1 + math.Pow(random.Float64(), 4))
				// No point can stand for a hemisphere, of which only peaks on the limb are then lost.
				if !hidden(eye, d.Head.Occlusion) || tile.Zoom == 0 {
					continue
				}
				if culled++; slices.ContainsFunc(positions, func(p mgl64.Vec3) bool { return !hidden(eye, p) }) {
					t.Fatalf("%v is culled from %v, but is in sight", tile, eye)
				}
			}
		}
		if culled < 100 {
			t.Errorf("only %d eyes cull a tile", culled)
		}
	}
}

func TestNormalsFollowTheMesh(t *testing.T) {
	for _, tile := range someTiles {
		d := decode(t, setOf(t, "sphere"), tile)
		for i := range d.u {
			if cosine := d.normal(i).Dot(d.place(i).Unit()); !(cosine > math.Cos(mgl64.DegToRad(1))) {
				t.Fatalf("%v: the normal at %d,%d of a sphere is %v", tile, d.u[i], d.v[i], d.normal(i))
			}
		}
	}
	set := setOf(t, "moon")
	d, leaning, off := decode(t, set, Tile{9, 600, 200}), 0.0, 0.0
	for _, triangle := range d.triangles {
		var p [3]mgl64.Vec3
		var mean mgl64.Vec3
		for c, i := range triangle {
			p[c], mean = d.place(i).Unit().Mul(set.World.Terrain.Radius()+d.height(i)), mean.Add(d.normal(i))
		}
		facet := p[1].Sub(p[0]).Cross(p[2].Sub(p[0])).Normalize()
		leaning, off = leaning+facet.Sub(p[0].Normalize()).Len(), off+facet.Sub(mean.Normalize()).Len()
	}
	if !(off < 0.7*leaning) {
		t.Errorf("normals miss their triangles' by %.2f of what those lean", off/leaning)
	}
}

func TestTheMaskAndTheImageryShowWaterWhereItIs(t *testing.T) {
	set := setOf(t, "terra")
	content, err := set.Make(t.Context(), File{Imagery, coast})
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(content))
	if err != nil {
		t.Fatal(err)
	}
	points, waters := make([]icosphere.Point, 256*256), make([]terrain.Water, 256*256)
	for i := range points {
		points[i] = coast.point((float64(i%256)+0.5)/256, 1-(float64(i/256)+0.5)/256)
	}
	set.World.Terrain.Waters(points, waters)
	mask := decode(t, set, coast).mask
	var wet, masked, painted float64
	for i, w := range waters {
		share := func(holds bool) float64 { return map[bool]float64{true: 1.0 / (256 * 256)}[holds] }
		red, _, blue, _ := picture.At(i%256, i/256).RGBA()
		wet, masked = wet+share(w.Depth > 0), masked+share(w.Depth > 0 == (mask[i] > 127))
		painted += share(w.Depth > 0 == (blue > red))
	}
	if wet < 0.2 || wet > 0.9 || masked < 0.96 || painted < 0.96 {
		t.Errorf("%.3f is wet; the mask is right in %.3f, and the imagery in %.3f", wet, masked, painted)
	}
	sea := tileAt(icosphere.At(50, -145), 12)
	water, dry := decode(t, set, sea).mask, decode(t, setOf(t, "moon"), sea).mask
	if string(water) != "\xff" || string(dry) != "\x00" {
		t.Errorf("the masks of open sea and of the moon have %d and %d bytes", len(water), len(dry))
	}
}

func TestImageryHasNoSeams(t *testing.T) {
	set := setOf(t, "moon")
	const zoom, column, row = 6, 127, 40
	var pictures [2][2]image.Image
	for i := range 4 {
		content, err := set.Make(t.Context(), File{Imagery, Tile{zoom, (column + i%2) % 128, row - i/2}})
		if err == nil {
			pictures[i/2][i%2], err = png.Decode(bytes.NewReader(content))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	grey := func(x, y int) float64 {
		_, green, _, _ := pictures[y/256][x/256].At(x%256, y%256).RGBA()
		return float64(green)
	}
	jump := func(line int) (sum float64) {
		for i := range 512 {
			sum += math.Abs(grey(line, i)-grey(line-1, i)) + math.Abs(grey(i, line)-grey(i, line-1))
		}
		return sum
	}
	if across, beside := jump(256), (jump(255)+jump(257))/2; !(across < 1.15*beside) {
		t.Errorf("pixels differ %.2f times as much across the edges as beside them", across/beside)
	}
}

func TestSlopeAngleIsTheArctangent(t *testing.T) {
	for degrees := 0.0; degrees < 90; degrees += 0.1 {
		if got := slopeAngle(math.Tan(mgl64.DegToRad(degrees))); math.Abs(got-degrees) > 0.1 {
			t.Fatalf("a slope of %.1f° comes out as %.2f°", degrees, got)
		}
	}
}

func TestTheLapseRateIsTheKeysOnEarth(t *testing.T) {
	if got := lapseRate(setOf(t, "earth").World.Terrain); math.Abs(float64(got)/6.5e-3-1) > 0.05 {
		t.Errorf("%v °C/m", got)
	}
}

func TestOnlyACompleteFileIsWhole(t *testing.T) {
	for _, kind := range []Kind{Terrain, Imagery} {
		content, err := setOf(t, "terra").Make(t.Context(), File{kind, coast})
		if err != nil || !kind.Whole(bytes.NewReader(content)) {
			t.Fatal(kind, err)
		}
		for cut := 1; cut < len(content); cut += 1 + cut/20 {
			if kind.Whole(bytes.NewReader(content[:len(content)-cut])) {
				t.Fatalf("%s is whole without its last %d bytes", kind, cut)
			}
		}
		if kind.Whole(bytes.NewReader(make([]byte, len(content)))) {
			t.Errorf("%s is whole as zeros", kind)
		}
	}
}

func TestSamplingStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	sampled, grid := 0, newLattice(coast, 256, 255, func(i int) int { return i })
	_, err := sample(ctx, grid, func(p []icosphere.Point, _ []int) {
		sampled += len(p)
		cancel()
	})
	if !errors.Is(err, context.Canceled) || sampled > 2*256 {
		t.Errorf("it sampled %d points, and returned %v", sampled, err)
	}
	for _, kind := range []Kind{Terrain, Imagery} {
		if _, err := setOf(t, "moon").Make(ctx, File{kind, coast}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: %v", kind, err)
		}
	}
}
