//go:build readers

package app

import (
	"cmp"
	"context"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"math"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/terrain"
	"github.com/planet/planet/world"
)

// A visit is what testdata/visit.js of package website does with one page, and a finding what it reports.
type (
	visit struct {
		URL    string        `json:"url"`
		Width  int           `json:"width"`
		Height int           `json:"height"`
		Shots  []browserShot `json:"shots"`
		Places []zoomPlaces  `json:"places"`
	}
	browserShot struct {
		View string `json:"view"`
		Path string `json:"path"`
	}
	zoomPlaces struct {
		Zoom   *int         `json:"zoom,omitempty"` // nil for the deepest
		Points [][2]float64 `json:"points"`         // latitude and longitude
	}
	finding struct {
		Heights            [][]float64
		Captions, Problems []string
	}
)

// A tour is two views of a place: from orbit, and from so near that the region around it fills the picture.
type tour struct {
	preset              string
	latitude, longitude float64
	zoom                int // the deepest of the export
	servedZoom          int
	*world.World
}

const tourReach = 0.9 // degrees from the place to the sides of its region

var tourSize = image.Pt(200, 150)

func (o tour) views() []lod.View {
	over, degree := icosphere.At(o.latitude, o.longitude), mgl64.DegToRad(o.Terrain.Radius())
	south := icosphere.At(o.latitude-0.3, o.longitude)
	return []lod.View{
		{Camera: lod.Camera{Over: over, Height: 1.2 * o.Terrain.Radius(), Pitch: -90, FOV: 60}, Size: tourSize},
		{Camera: lod.Camera{Over: south, Height: 0.55 * degree, Heading: 10, Pitch: -65, FOV: 60}, Size: tourSize},
	}
}

// visit opens with the first view, and goes to the second by the address. It measures heights at the deepest zoom, and
// at each other.
func (o tour) visit(url, name string, deepest int) visit {
	v, random := visit{URL: url, Width: tourSize.X, Height: tourSize.Y}, rand.New(rand.NewPCG(1, 2))
	near := o.views()[1]
	latitude, longitude := near.Over.LatLon()
	v.Shots = []browserShot{{"", name + "-orbit.png"}, {
		fmt.Sprintf("%v,%v,%v,%v,%v", latitude, longitude, near.Height, near.Heading, near.Pitch), name + "-near.png",
	}}
	for zoom := range deepest + 1 {
		p, reach := zoomPlaces{Zoom: new(zoom)}, min(math.Ldexp(90, -zoom), tourReach)
		if zoom == deepest {
			p.Zoom = nil
		}
		for range 100 {
			p.Points = append(p.Points,
				[2]float64{o.latitude + reach*(2*random.Float64()-1), o.longitude + reach*(2*random.Float64()-1)})
		}
		v.Places = append(v.Places, p)
	}
	return v
}

// Set PLANET_SCREENSHOTS to a folder to keep the pictures.
func TestReaderCesiumDrawsAndMeasuresServedAndExportedTiles(t *testing.T) {
	page, err := filepath.Abs("../internal/tiles/website")
	l := newLab(t)
	l.must(err)
	l.must(os.Symlink(filepath.Join(page, "node_modules", "cesium"), "cesium"))
	static := httptest.NewServer(http.FileServer(http.Dir(".")))
	defer static.Close()

	tours := []tour{
		{"terra", 45.15, -145.6, 8, 19, testworld.New(t, "terra")}, {"moon", 11, 20, 8, 17, testworld.New(t, "moon")},
	}
	var visits []visit
	for _, o := range tours {
		flags := fmt.Sprintf(" --cesium cesium --preset %s --at %v,%v,%v ", o.preset, o.latitude, o.longitude,
			o.views()[0].Height-o.Terrain.Floor(o.views()[0].Over))
		l.expect(success, fmt.Sprintf("export tiles%s-o %s --zoom %d --region %v,%v,%v,%v", flags, o.preset, o.zoom,
			o.latitude-tourReach, o.longitude-tourReach, o.latitude+tourReach, o.longitude+tourReach))
		url, _ := l.serve(flags)
		name := filepath.Join(os.Getenv("PLANET_SCREENSHOTS"), o.preset)
		visits = append(visits, o.visit(url, name+"-served", o.servedZoom),
			o.visit(static.URL+"/"+o.preset+"/", name+"-exported", o.zoom))
	}
	for i, found := range l.browse(filepath.Join(page, "testdata", "visit.js"), visits) {
		o, v := tours[i/2], visits[i]
		if len(found.Problems) > 0 {
			t.Errorf("%s: %q", v.URL, found.Problems)
		}
		l.checkHeights(o, v, found.Heights)
		for k, view := range o.views() {
			l.checkScreenshot(o, view, v.Shots[k].Path)
			l.checkCaption(o, view, found.Captions[k])
		}
	}
}

func (l lab) browse(script string, visits []visit) (findings []finding) {
	input, err := json.Marshal(visits)
	l.must(err)
	ctx, cancel := context.WithTimeout(l.Context(), 8*time.Minute) // a page that never settles
	defer cancel()
	browser := exec.CommandContext(ctx, "node", script)
	browser.Stdin, browser.Stderr = strings.NewReader(string(input)), l.Output()
	output, err := browser.Output()
	if l.must(cmp.Or(err, json.Unmarshal(output, &findings))); len(findings) != len(visits) {
		l.Fatalf("%d findings for %d visits", len(findings), len(visits))
	}
	return findings
}

// checkHeights compares Cesium's with what sample gives for the ground, or for the water over it.
func (l lab) checkHeights(o tour, v visit, heights [][]float64) {
	table := "lat,lon\n"
	for _, p := range v.Places {
		for _, point := range p.Points {
			table += fmt.Sprintf("%.12f,%.12f\n", point[0], point[1])
		}
	}
	l.write("places.csv", table)
	rows, err := csv.NewReader(strings.NewReader(
		l.expect(success, "sample places.csv --columns water --preset "+o.preset))).ReadAll()
	l.must(err)
	worst, count := 0.0, 0
	for zoom, p := range v.Places {
		for i := range p.Points {
			count++
			want, err := strconv.ParseFloat(cmp.Or(rows[count][8], rows[count][2]), 64)
			l.must(err)
			worst = max(worst, math.Abs(heights[zoom][i]-want)/math.Ldexp(2*math.Pi*o.Terrain.Radius()/520, -zoom))
		}
	}
	l.Logf("%s to zoom %d: the worst of %d heights is off by %.2f of its zoom's error",
		o.preset, len(v.Places)-1, count, worst)
	if !(worst <= 1) {
		l.Fail()
	}
}

// checkCaption compares the altitude that the page takes from the mesh that it draws, to within a pixel.
func (l lab) checkCaption(o tour, view lod.View, caption string) {
	var latitude, longitude, altitude float64
	_, err := fmt.Sscanf(caption, "--at %f,%f,%f", &latitude, &longitude, &altitude)
	if err != nil || icosphere.At(latitude, longitude).Unit().Sub(view.Over.Unit()).Len() > 1e-6 ||
		math.Abs(view.Height-o.Terrain.Floor(view.Over)-altitude) > view.Height/view.Focal() {
		l.Errorf("the caption of %+v is %q", view, caption)
	}
}

// checkScreenshot casts a ray through each pixel. Space must be black and the planet not, water must be blue and land
// not, and land must be as bright as its colour and its slope toward the north-west make it.
func (l lab) checkScreenshot(o tour, view lod.View, path string) {
	picture, err := png.Decode(strings.NewReader(l.read(path)))
	l.must(err)
	p := view.Projection(o.Terrain.Radius())
	metres := 2 * view.Height / view.Focal() // a pixel of imagery may span two of the screen
	smooth, light := o.Terrain.Filtered(metres), view.Over.Travel(315, 20).Unit()
	var pixels, right float64
	var seen, expected []float64
	for y := 0; y < view.Size.Y; y += 3 {
		for x := 0; x < view.Size.X; x += 3 {
			red, green, blue, _ := picture.At(x, y).RGBA()
			at, hit := o.hit(&p, x, y)
			wet := hit && o.Terrain.WaterAt(at).Depth > 0
			if pixels++; hit == (green > 0x800) && (!hit || wet == (blue > red+red/4)) {
				right++
			}
			if hit && !wet && p.Eye.Sub(at.Unit().Mul(p.Radius)).Normalize().Dot(at.Unit()) > 0.5 {
				seen = append(seen, float64(green))
				expected = append(expected, o.brightness(smooth, at, metres)*light.Dot(at.Unit()))
			}
		}
	}
	likeness := correlation(seen, expected)
	l.Logf("%s: %.3f of the pixels are rightly space, water or land; land's brightness correlates by %.2f",
		filepath.Base(path), right/pixels, likeness)
	if !(right/pixels > 0.93 && likeness > 0.4) { // the model of light here is rougher than the imagery's
		l.Fail()
	}
}

// hit returns where a pixel's ray meets the sphere through the ground that it meets.
func (o tour) hit(p *lod.Projection, x, y int) (at icosphere.Point, ok bool) {
	ray, height := p.FromCamera(p.Ray(float64(x)+0.5, float64(y)+0.5)).Sub(p.Eye).Normalize(), 0.0
	for range 3 {
		inside := (p.Radius+height)*(p.Radius+height) - p.Eye.Cross(ray).LenSqr()
		if inside < 0 {
			return at, false
		}
		at = icosphere.Toward(p.Eye.Add(ray.Mul(-p.Eye.Dot(ray) - math.Sqrt(inside))))
		height = o.Terrain.Floor(at)
	}
	return at, true
}

// brightness is that of the ground in a pixel some metres wide, under a sun in the north-west.
func (o tour) brightness(smooth *terrain.Terrain, at icosphere.Point, metres float64) float64 {
	var s [3]terrain.Sample
	arc := mgl64.RadToDeg(metres / 2 / o.Terrain.Radius())
	smooth.Samples([]icosphere.Point{at, at.Travel(135, arc), at.Travel(315, arc)}, s[:])
	return o.Spec.Materials.Albedo(&s[0])[1] * (1 + 2*float64(s[1].Height-s[2].Height)/metres)
}

func correlation(a, b []float64) float64 {
	var n, sumA, sumB, squaresA, squaresB, products float64
	for i := range a {
		n, sumA, sumB = n+1, sumA+a[i], sumB+b[i]
		squaresA, squaresB, products = squaresA+a[i]*a[i], squaresB+b[i]*b[i], products+a[i]*b[i]
	}
	return (n*products - sumA*sumB) / math.Sqrt((n*squaresA-sumA*sumA)*(n*squaresB-sumB*sumB))
}
