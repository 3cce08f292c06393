package app

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image/png"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
)

// A record is a picture's ground truth, read from its files as the manual describes them.
type record struct {
	lab
	stem          string
	Width, Height int
	Radius        float64
	Baseline      float64
	K             [3]mgl64.Vec3
	Pose          [4]mgl64.Vec4 `json:"planet_from_camera"`
	Labels        map[string]float64
	depth         []float64
}

func (l lab) record(stem string) *record {
	l.Helper()
	r := &record{lab: l, stem: stem}
	l.must(json.Unmarshal([]byte(l.read(stem+".camera.json")), r))
	r.depth = r.layer("depth", 1)
	return r
}

func (r *record) layer(name string, channels int) (values []float64) {
	r.Helper()
	file := []byte(r.read(r.stem + "." + name + ".npy"))
	start := 10 + int(binary.LittleEndian.Uint16(file[8:]))
	header, data := string(file[:start]), file[start:]
	if strings.Contains(header, "'|u1'") {
		for _, b := range data {
			values = append(values, float64(b))
		}
	} else {
		for word := range slices.Chunk(data, 4) {
			values = append(values, float64(math.Float32frombits(binary.LittleEndian.Uint32(word))))
		}
	}
	if !strings.Contains(header, fmt.Sprintf("(%d, %d", r.Height, r.Width)) ||
		len(values) != r.Width*r.Height*channels {
		r.Fatalf("%s has %d values after %q", name, len(values), header)
	}
	return values
}

// green returns that channel of the picture, from 0 to 255.
func (r *record) green() (values []float64) {
	picture, err := png.Decode(strings.NewReader(r.read(r.stem + ".png")))
	r.must(err)
	for i := range r.Width * r.Height {
		_, green, _, _ := picture.At(i%r.Width, i/r.Width).RGBA()
		values = append(values, float64(green>>8))
	}
	return values
}

func (r *record) eye() mgl64.Vec3 { return mgl64.Vec3{r.Pose[0][3], r.Pose[1][3], r.Pose[2][3]} }

// axes returns the matrix from the camera's frame to the planet's.
func (r *record) axes() mgl64.Mat3 {
	return mgl64.Mat3FromRows(r.Pose[0].Vec3(), r.Pose[1].Vec3(), r.Pose[2].Vec3())
}

func (r *record) pixel(i int) mgl64.Vec2 {
	return mgl64.Vec2{float64(i % r.Width), float64(i / r.Width)}
}

// ray returns a pixel's offset from the eye at a depth of 1, in the planet's frame.
func (r *record) ray(i int) mgl64.Vec3 {
	at := r.pixel(i)
	return r.axes().Mul3x1(mgl64.Vec3{(at[0] - r.K[0][2]) / r.K[0][0], (at[1] - r.K[1][2]) / r.K[1][1], 1})
}

func (r *record) point(i int) mgl64.Vec3 { return r.eye().Add(r.ray(i).Mul(r.depth[i])) }

func (r *record) project(point mgl64.Vec3) mgl64.Vec2 {
	c := r.axes().Transpose().Mul3x1(point.Sub(r.eye()))
	return mgl64.Vec2{r.K[0].Dot(c) / c[2], r.K[1].Dot(c) / c[2]}
}

// miss returns the pixels by which a pixel's point moves in the picture, when it is put at a height. As in the promise
// of --error, less than a centimetre counts as nothing.
func (r *record) miss(i int, heightAt func(icosphere.Point) float64) float64 {
	point := r.point(i)
	fromCentre := r.Radius + heightAt(icosphere.Toward(point))
	if math.Abs(fromCentre-point.Len()) < 0.01 {
		return 0
	}
	return r.project(point.Normalize().Mul(fromCentre)).Sub(r.pixel(i)).Len()
}

// sample interpolates a layer of one channel. It is NaN outside the picture.
func (r *record) sample(values []float64, at mgl64.Vec2) float64 {
	x, y := int(math.Floor(at[0])), int(math.Floor(at[1]))
	if x < 0 || y < 0 || x+1 >= r.Width || y+1 >= r.Height {
		return math.NaN()
	}
	i, right, down := y*r.Width+x, at[0]-float64(x), at[1]-float64(y)
	row := func(i int) float64 { return (1-right)*values[i] + right*values[i+1] }
	return (1-down)*row(i) + down*row(i+r.Width)
}

// quantile returns the value that a share of some are no greater than. With too few to tell, it is NaN.
func quantile(values []float64, share float64) float64 {
	if len(values) < 50 {
		return math.NaN()
	}
	return slices.Sorted(slices.Values(values))[int(share*float64(len(values)-1))]
}
