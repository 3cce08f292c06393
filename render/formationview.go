package render

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/internal/formation"
	"github.com/planet/planet/internal/portable"
	"github.com/planet/planet/lod"
)

// A sighting is a formation as one frame sees it. Rectangles are in the framebuffer.
type sighting struct {
	*formation.Formation
	origin   mgl64.Vec3 // of its frame, from the eye
	distance float64    // metres to its box
	level    int
	coarser  float64 // the share of its pixels that the next level takes

	outline, shadow image.Rectangle // hold its box, and all that this shades
	openings        image.Rectangle
	shadowLength    float64 // metres

	meshes [2]*formationMesh // of the two levels
}

// sight returns the formations near enough to show, the nearest first, whether or not they are in the tile.
func (r *Renderer) sight(f *Frame, tile image.Rectangle) (seen []sighting) {
	atlas, radius, reach := r.formations.atlas, r.world.Terrain.Radius(), formation.LongestRange(f.Focal())
	if f.NoFormations || atlas.Empty() || f.Height-r.world.Terrain.Bounds().Max > reach {
		return nil
	}
	screen := screen{f.Projection(radius), tile}
	for _, found := range atlas.Near(f.Over, reach+formation.Reach) {
		eye, low, high := found.FromPlanet(screen.Eye), found.Field.Low.Wide(), found.Field.High.Wide()
		var outside mgl64.Vec3
		for axis := range outside {
			outside[axis] = max(low[axis]-eye[axis], 0, eye[axis]-high[axis])
		}
		s := sighting{Formation: found, distance: outside.Len()}
		// Over the last part of its range it sinks into the ground, so it never appears at once.
		sunk := portable.Smoothstep((s.distance/found.Range(f.Focal()) - 0.7) / 0.3)
		if sunk == 1 {
			continue
		}
		s.origin = found.ToPlanet(mgl64.Vec3{0, 0, -sunk * (high[2] - low[2])}).Sub(screen.Eye)
		s.chooseLevel(f.Focal(), r.programs.effort)
		s.locate(&screen, f.Sun)
		seen = append(seen, s)
	}
	slices.SortFunc(seen, func(a, b sighting) int { return cmp.Compare(a.distance, b.distance) })
	return seen
}

func (s *sighting) chooseLevel(focal float64, e effort) {
	const overlap = 0.35 // the share of a level's range in which the next is drawn too
	level := math.Log2(max(s.distance, 1) * e.cubePixels / focal / float64(s.Lattice(0).Cell))
	level = mgl64.Clamp(level, float64(e.finestCubes), formation.Levels-1)
	s.level = int(level)
	s.coarser = portable.Smoothstep((level - float64(s.level) - 1 + overlap) / overlap)
}

func (s *sighting) locate(on *screen, sun mgl64.Vec3) {
	const longestShadow = 400 // metres
	fromEye := func(low, high mgl64.Vec3) []mgl64.Vec3 {
		points := corners(low, high)
		for i, p := range points {
			points[i] = s.origin.Add(s.Axes.Mul3x1(p))
		}
		return points
	}
	low, high := s.Field.Low.Wide(), s.Field.High.Wide()
	box := fromEye(low, high)
	s.outline = on.bounds(box)
	// On a slope, a shadow falls below the foot of what casts it.
	s.shadowLength = min(3*(high[2]-low[2])/max(sun.Dot(s.Over.Unit()), 0.01), longestShadow)
	for _, p := range box {
		box = append(box, p.Sub(sun.Mul(s.shadowLength)))
	}
	s.shadow = on.bounds(box)
	for _, mouth := range s.Mouths {
		const meshError = 16 // pixels, which from afar are more metres than the box allows for
		if pixels := on.bounds(fromEye(mouth.Low, mouth.High)); !pixels.Empty() {
			s.openings = s.openings.Union(pixels.Inset(-meshError))
		}
	}
}

func corners(low, high mgl64.Vec3) (all []mgl64.Vec3) {
	ends := [2]mgl64.Vec3{low, high}
	for i := range 8 {
		all = append(all, mgl64.Vec3{ends[i&1][0], ends[i>>1&1][1], ends[i>>2][2]})
	}
	return all
}

// A screen is the tile of a picture that the framebuffer holds.
type screen struct {
	lod.Projection
	tile image.Rectangle
}

// bounds returns the pixels of the framebuffer that the convex hull of some offsets from the eye can cover.
func (s *screen) bounds(offsets []mgl64.Vec3) (pixels image.Rectangle) {
	const far = 1 << 20
	include := func(c mgl64.Vec3) {
		at := s.Pixel(c)
		x := int(mgl64.Clamp(at[0]-float64(s.tile.Min.X), -far, far))
		y := int(mgl64.Clamp(float64(s.tile.Max.Y)-at[1], -far, far))
		pixels = pixels.Union(image.Rect(x-1, y-1, x+2, y+2))
	}
	for _, offset := range offsets {
		a := s.Rotation.Mul3x1(offset)
		if a[2] < near {
			continue
		}
		include(a)
		for _, other := range offsets {
			if b := s.Rotation.Mul3x1(other); b[2] < near {
				include(a.Add(b.Sub(a).Mul((a[2] - near) / (a[2] - b[2]))))
			}
		}
	}
	return pixels.Intersect(image.Rectangle{Max: s.tile.Size()})
}
