// Package flight gives the cameras of a journey by frame number: the seven flights of the benchmark, which suit any
// world, and flights from files. It needs no OpenGL.
package flight

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/terrain"
)

// Rate is the frames in a second of flight.
const Rate = 60

// A Pose is one frame of a flight.
type Pose struct {
	lod.Camera
	Sun  mgl64.Vec3 // the unit vector toward the sun
	Time float64    // seconds on the clock of clouds and waves
	Cut  bool       // the camera jumped here from the frame before
}

// View returns the pose's view in a picture of a size.
func (p Pose) View(size image.Point) lod.View { return lod.View{Camera: p.Camera, Size: size} }

// A Flight is a pose for each frame.
type Flight []Pose

// The flights that every world has.
const (
	Orbit    = "orbit"    // 20 s: a sixteenth of the radius up, at a degree a second, over the highest mountains
	Descent  = "descent"  // 30 s: from 1.2 radii straight down to 2 m above a mountainside
	Ascent   = "ascent"   // 30 s: the descent, backwards
	Skim     = "skim"     // 20 s: 300 m above those mountains at 200 m/s
	Walk     = "walk"     // 20 s: 2 m above the mountainside at 1.4 m/s
	Spin     = "spin"     // 12 s: 50 m above it, turning 60° a second
	Teleport = "teleport" // 12 s: still at each of the five places in turn
)

// Names returns the names that [New] takes.
func Names() []string { return []string{Orbit, Descent, Ascent, Skim, Walk, Spin, Teleport} }

// New returns one of the flights in [Names] on a terrain. The eye stays 2 m or more above the ground and the sea.
func New(t *terrain.Terrain, name string) Flight {
	peak := viewpoint.Find(t, viewpoint.Peak)
	var f Flight
	switch name {
	case Orbit:
		f = orbit(t, peak)
	case Descent:
		f = descent(t, alongTheSlope(t, peak))
	case Ascent:
		f = descent(t, alongTheSlope(t, peak))
		slices.Reverse(f)
	case Skim:
		f = follow(t, peak, 300, 200, Rate)
	case Walk:
		f = follow(t, alongTheSlope(t, peak), 2, 1.4, Rate/2)
	case Spin:
		f = spin(t, peak)
	case Teleport:
		f = teleport(t)
	default:
		panic("flight: there is no flight " + name)
	}
	for i := range f {
		f[i].Time = float64(i) / Rate
	}
	return f
}

// alongTheSlope turns a viewpoint so that someone who stands under it sees ground near and far, and neither
// a wall nor a drop.
func alongTheSlope(t *terrain.Terrain, s viewpoint.Viewpoint) viewpoint.Viewpoint {
	const eye, wanted = 2, -0.1 // metres, and the gradient of the line to the near skyline
	from, floor, least := s.Point(), t.Floor(s.Point()), math.Inf(1)
	for heading := 0.0; heading < 360; heading += 10 {
		skyline := math.Inf(-1)
		for metres := 4.0; metres < 300; metres *= 1.5 {
			ahead := from.Travel(heading, mgl64.RadToDeg(metres/t.Radius()))
			skyline = max(skyline, (t.Floor(ahead)-floor-eye)/metres)
		}
		if miss := math.Abs(skyline - wanted); miss < least {
			s.Heading, least = heading, miss
		}
	}
	return s
}

func poseOf(t *terrain.Terrain, s viewpoint.Viewpoint) Pose {
	return Pose{Camera: s.Camera(t), Sun: s.Sun(), Time: s.Time}
}

// track returns poses along the great circle of a viewpoint's heading, with the viewpoint at a frame, and degrees of
// arc from one to the next. They face ahead, and have the viewpoint's height.
func track(t *terrain.Terrain, s viewpoint.Viewpoint, frames, at int, step float64) Flight {
	f := slices.Repeat(Flight{poseOf(t, s)}, frames)
	for i := range f {
		arc := float64(i-at) * step
		f[i].Over = s.Point().Travel(s.Heading, arc)
		f[i].Heading = viewpoint.Bearing(f[i].Over, s.Point().Travel(s.Heading, arc+90).Unit())
	}
	return f
}

// dip returns the degrees by which the horizon lies below level.
func dip(t *terrain.Terrain, altitude float64) float64 {
	return mgl64.RadToDeg(math.Acos(t.Radius() / (t.Radius() + altitude)))
}

const belowHorizon = 12 // degrees, which puts the horizon in the upper part of the picture

func orbit(t *terrain.Terrain, s viewpoint.Viewpoint) Flight {
	const frames = 20 * Rate
	altitude := t.Radius() / 16
	s.Pitch = -dip(t, altitude) - belowHorizon
	f := track(t, s, frames, frames*3/4, 1.0/Rate)
	height := max(slices.Max(floors(t, f)), 0) + altitude
	for i := range f {
		f[i].Height = height
	}
	return f
}

func descent(t *terrain.Terrain, s viewpoint.Viewpoint) Flight {
	const end = 2
	f := slices.Repeat(Flight{poseOf(t, s)}, 30*Rate)
	start, floor := 1.2*t.Radius(), t.Floor(s.Point())
	for i := range f {
		altitude := end * math.Pow(start/end, 1-float64(i)/float64(len(f)-1))
		f[i].Height = floor + altitude
		f[i].Pitch = max(-belowHorizon-(90-belowHorizon)*dip(t, altitude)/dip(t, start), -90)
	}
	return f
}

// follow flies at a speed in m/s and keeps an altitude over the highest ground within some frames. Averaging that
// over no more than the same frames smooths the path, and cannot bring it lower than the altitude.
func follow(t *terrain.Terrain, s viewpoint.Viewpoint, altitude, speed float64, reach int) Flight {
	s.Pitch = -dip(t, altitude) - belowHorizon
	f := track(t, s, 20*Rate, 0, mgl64.RadToDeg(speed/Rate/t.Radius()))
	around := func(values []float64, i int) []float64 { return values[max(i-reach, 0):min(i+reach+1, len(values))] }
	ground, highest := floors(t, f), make([]float64, len(f))
	for i := range f {
		highest[i] = slices.Max(around(ground, i))
	}
	for i := range f {
		sum, window := 0.0, around(highest, i)
		for _, h := range window {
			sum += h
		}
		f[i].Height = sum/float64(len(window)) + altitude
	}
	return f
}

func floors(t *terrain.Terrain, f Flight) []float64 {
	points, shapes, heights := make([]icosphere.Point, len(f)), make([]terrain.Shape, len(f)), make([]float64, len(f))
	for i := range f {
		points[i] = f[i].Over
	}
	t.Shapes(points, shapes)
	for i, s := range shapes {
		if heights[i] = float64(s.Height); t.HasSea() {
			heights[i] = max(heights[i], 0)
		}
	}
	return heights
}

func spin(t *terrain.Terrain, s viewpoint.Viewpoint) Flight {
	s.Altitude = 50
	s.Pitch = -dip(t, s.Altitude) - belowHorizon
	f := slices.Repeat(Flight{poseOf(t, s)}, 12*Rate)
	for i := range f {
		f[i].Heading = math.Mod(s.Heading+float64(i)*60/Rate, 360)
	}
	return f
}

// teleport cuts in the middle of each quarter, where [Flight.Stretches] lie.
func teleport(t *terrain.Terrain) (f Flight) {
	const quarter = 3 * Rate
	places := viewpoint.Places()
	for i, place := range places {
		stay := quarter
		if i == 0 || i == len(places)-1 {
			stay /= 2
		}
		poses := slices.Repeat(Flight{poseOf(t, viewpoint.Find(t, place))}, stay)
		poses[0].Cut = i > 0
		f = append(f, poses...)
	}
	return f
}

// Stretches returns some of the flight's frames, or all if it has no more: up to four runs of consecutive frames,
// each in the middle of an equal part of the flight.
func (f Flight) Stretches(frames int) []lod.Range {
	if frames >= len(f) {
		return []lod.Range{{From: 0, To: len(f)}}
	}
	parts := 4
	for parts > 1 && frames < 2*parts {
		parts /= 2
	}
	stretches, end := make([]lod.Range, parts), 0
	for i := range stretches {
		length, left := frames*(i+1)/parts-frames*i/parts, frames-frames*i/parts
		from := min(max(len(f)*(2*i+1)/(2*parts)-length/2, end), len(f)-left)
		end = from + length
		stretches[i] = lod.Range{From: from, To: end}
	}
	return stretches
}
