package tiles

import (
	"math"
	"math/bits"
	"slices"

	"github.com/planet/planet/internal/drainage"
	"github.com/planet/planet/internal/portable"
	"github.com/planet/planet/terrain/internal/generator2/flood"
)

// A landscape is heights on a grid, and how they drain. The steepest slope rises by about 1 in a texel.
type landscape struct {
	raster
	seed      uint64
	hillslope float32   // the square texels that drain through a point before a stream can cut there
	hardness  []float32 // a factor on slopes
	tilts     []float32 // added to heights in routing, so that no valley runs along the rim
	roles     []role
	receivers []int32
	areas     []float32 // in square texels
	order     []int32   // each cell after its receiver
	spare     []float32
}

type role uint8

const (
	unused role = iota // beyond the tile
	free
	pinned // its height is given, and it has no receiver
)

// hillslopes has that of each style.
var hillslopes = [styles]float32{Alpine: 380, Rugged: 85, Hilly: 26, Meandering: 20, Sweeping: 20, Volcanic: 25}

// rockOf returns the hardness of a tile's rock. In some tiles it lies in folded beds, which give ridges a grain.
func rockOf(a *arena, seed uint64) *raster {
	rock, folds := a.raster(2), a.raster(2)
	rock.addNoise(seed, 32, 0.36)
	rock.addNoise(seed, 8, 0.3)
	rock.addNoise(seed, 4, 0.24)
	folds.addNoise(seed+2, 32, 13)
	across := Point{flood.Uniform(seed, 5) - 0.5, flood.Uniform(seed, 6) - 0.5}.unit()
	bedded := float32(0.62 * ease(mix(-0.3, 1.3, flood.Uniform(seed, 7))))
	for i, p := range rock.centres {
		depth := p.sub(Centre).dot(across) + folds.values[i] + drainage.TileHeight
		hardness := 1 + (rock.values[i]+float32(bedded*(float32(0.7*wobble(seed, depth/17))+float32(0.5*wobble(seed+1,
			depth/4)))))/2
		// Softer rock toward the rim keeps that from standing above the ridges within, which would show the cells.
		// Harder rock beyond it lets the next tile take over.
		beyond := outside(p)
		rock.values[i] = max(hardness*hardness, 0.15) * mix(1.08, 0.86, ease((beyond+70)/60)) *
			mix(1, 1.4, ease(beyond/12))
	}
	return &rock
}

func newLandscape(cell int, style Style, seed uint64, rock *raster, coarser *landscape) *landscape {
	l := &landscape{seed: flood.Hash(seed, cell), hillslope: hillslopes[style]}
	l.hardness, l.areas, l.spare = rock.resampled(cell).values, rock.arena.raster(cell).values,
		rock.arena.raster(cell).values
	l.tilts = rock.arena.raster(cell).values
	n := len(l.areas)
	if coarser != nil {
		coarser.extendInto(coarser.values)
		l.raster = coarser.resampled(cell)
	} else {
		l.raster = rock.arena.raster(cell)
		l.addNoise(seed+1, 32, 4)
		l.addNoise(seed+1, 16, 3)
		for i, p := range l.centres {
			l.values[i] += 7 + p.sub(Centre).length()/40
		}
	}
	l.roles, l.receivers, l.order = l.arena.roles[:n], l.arena.receivers[:n], l.arena.order[:0]
	for i, p := range l.centres {
		if l.roles[i] = unused; outside(p) < drainage.Overlap+2 && i >= (3-min(cell, 2))*l.width &&
			i < n-(3-min(cell, 2))*l.width {
			chances := flood.Hash(l.seed+1, i)
			l.roles[i], l.hardness[i] = free, l.hardness[i]*float32(512+chances&255)/640
			l.values[i] += float32(float32(uint64(cell)*(chances>>8&255)) / 1024)
			l.tilts[i] = float32(min(float32(cell), 4) * max(outside(p)+22, 0) / 30)
		}
	}
	return l
}

// pin fixes a cell at a distance in texels from a stream of some height.
func (l *landscape) pin(i int, stream, distance float32) {
	height := stream + float32(distance*0.6*l.hardness[i])
	if l.roles[i] == free || height < l.values[i] {
		l.values[i] = height
	}
	if l.roles[i] == free {
		l.roles[i], l.tilts[i] = pinned, 0
	}
}

func (l *landscape) pinTrunks(t *trunks) {
	for i, p := range l.centres {
		if t.distances.values[t.distances.indexOf(p)] > float32(l.cell+2) {
			continue
		}
		// At first only the head of a stub takes water, so that the main valley leads there.
		if _, distance := t.nearest(p); distance < 0.72*float32(l.cell) && l.roles[i] == free &&
			(t.paths[0] != nil || l.cell <= 2 || p.X < stubStart+float32(l.cell)/2) {
			l.pin(i, 0, distance/float32(l.cell*l.cell))
		}
	}
}

// slopes returns the steady slope by the area that drains over it, for the exponent and first three bits of a float
// from 1 to 2²⁰. It falls slowly where debris flows do the work, and then as for rivers (Stock and Dietrich 2003).
func (l *landscape) slopes() (table [20 * 8]float32) {
	for i := range table {
		area := float64(math.Float32frombits(uint32(127*8+i) << 20))
		table[i] = float32(1.2 * portable.Pow(area, -0.165) * portable.Pow(1+area/float64(l.hillslope), -0.44))
	}
	return table
}

// erode moves toward the steady state of the stream power law, in which a slope falls as a power of the area that
// drains over it. Nothing stays steeper than a landslide would leave it.
func (l *landscape) erode(rounds int) {
	const pace, landslide = 0.65, 1.35
	w, cell := int32(l.width), float32(l.cell)
	steps, diagonal := [8]int32{1, -1, w, -w, w + 1, w - 1, 1 - w, -1 - w}, float32(cell*math.Sqrt2)
	steady, slopes := l.spare, l.slopes()
	for round := range rounds {
		l.route(&steps)
		for i := range steady {
			steady[i] = math.MaxFloat32
		}
		for _, i := range l.order {
			if l.roles[i] == pinned {
				steady[i] = l.values[i]
				continue
			}
			receiver, length := l.receivers[i], diagonal
			if step := receiver - i; step == 1 || step == -1 || step == w || step == -w {
				length = cell
			}
			slope := slopes[math.Float32bits(l.areas[i])>>20-127*8]
			height := steady[receiver] + float32(length*slope*l.hardness[i])
			lowest := func(steps []int32) float32 { // by their bits, which is quicker, and as good for positive numbers
				bits := func(k int) uint32 { return math.Float32bits(steady[i+steps[k]]) }
				return math.Float32frombits(min(bits(0), bits(1), bits(2), bits(3)))
			}
			steepest := landslide * l.hardness[i]
			height = min(height, lowest(steps[:4])+float32(steepest*cell), lowest(steps[4:])+float32(steepest*diagonal))
			steady[i] = height
		}
		for _, i := range l.order {
			if round < rounds-1 {
				steady[i] = mix(l.values[i]-l.tilts[i], steady[i], pace)
			}
			l.values[i] = steady[i]
		}
	}
}

// wayWeights holds 64 chances for a straight step, and then the same for a diagonal one.
var wayWeights = func() (weights [128]float32) {
	for i := range 64 {
		weights[i], weights[64+i] = float32(28+i), float32(28+i)/math.Sqrt2
	}
	return weights
}()

// route floods the land from the pinned cells, so that every cell drains to one. A cell takes the steepest way down,
// with each way weighted by chance, which keeps streams off the directions of the grid.
func (l *landscape) route(steps *[8]int32) {
	waiting, drained, queue := l.arena.waiting[:len(l.values)], l.spare, l.arena.queue
	for i, r := range l.roles {
		l.areas[i], drained[i], waiting[i] = float32(l.cell*l.cell), math.MaxInt32, 0
		switch r {
		case unused:
		case free:
			waiting[i] = 1
			l.values[i] += l.tilts[i]
		case pinned:
			l.receivers[i] = -1
			queue.Push(int32(i), l.values[i])
		}
	}
	l.order = l.order[:0]
	for i, ok := queue.Pop(); ok; i, ok = queue.Pop() {
		// This has no branches, which would be guessed wrong half the time. A slope's lowest bits say which way it
		// leads.
		chances, here := flood.Hash(l.seed, int(i)), l.values[i]
		var steepest int32
		var fresh uint8
		for k, step := range steps {
			slope := (here - drained[i+step]) * wayWeights[k&4<<4|int(chances&63)]
			steepest, chances = max(steepest, int32(math.Float32bits(slope))&^7|int32(k)), chances>>8
			fresh |= waiting[i+step] << (k & 7)
		}
		if steepest > 7 && l.roles[i] == free {
			l.receivers[i] = i + steps[steepest&7]
		}
		for ; fresh != 0; fresh &= fresh - 1 {
			other := i + steps[bits.TrailingZeros8(fresh)&7]
			waiting[other], l.receivers[other] = 0, i
			queue.Push(other, l.values[other])
		}
		drained[i], l.order = here, append(l.order, i)
	}
	for _, i := range slices.Backward(l.order) {
		if l.receivers[i] >= 0 {
			l.areas[l.receivers[i]] += l.areas[i]
		}
	}
}

// extendInto gives the unused cells the values at the edge of the others.
func (l *landscape) extendInto(values []float32) {
	const half = drainage.Spacing / 2
	for i, p := range l.centres {
		if l.roles[i] == unused {
			edge := Centre.toward(p, (half+drainage.Overlap+1-float32(l.cell))/(half+outside(p)))
			values[i] = values[l.indexOf(edge)]
		}
	}
}

// meanRise is that of every tile, so that two meet at about the same height.
const meanRise = 0.43

// finish returns the heights fitted between 0 and 1, and the function that did that.
func (l *landscape) finish() (rise []float32, fit func(height float32) float32) {
	l.extendInto(l.values)
	// The B-spline that reads the tile would blur its valleys by about as much as this sharpens them. Where the rock is
	// soft, creep rounds the crests instead.
	rise = l.spare
	copy(rise, l.values)
	creep := l.arena.raster(2)
	creep.addNoise(l.seed, 32, 1)
	for i, v := range l.values {
		if l.roles[i] == free {
			around := func(step int) float32 {
				return float32((l.values[i-step] + l.values[i+step] + l.values[i-step*l.width] +
					l.values[i+step*l.width]) / 4)
			}
			smooth := mix(around(1), around(2), 0.5)
			rise[i] = max(mix(v, around(1), -0.35), v/2)
			rise[i] = mix(rise[i], min(rise[i], smooth), ease(creep.values[i/l.width/2*creep.width+i%l.width/2]+0.3))
		}
	}
	var sum float64
	for _, i := range l.order {
		sum += float64(rise[i])
	}
	scale := float32(meanRise * float64(len(l.order)) / sum)
	fit = func(height float32) float32 {
		const knee = 0.8 // above which summits are lowered, so that none passes 1
		x := float32(height * scale)
		over := max(x-knee, 0)
		return x - over + over/(1+over/(1-knee))
	}
	for i := range rise {
		rise[i] = fit(rise[i])
	}
	return rise, fit
}

// courseOf returns the course of each texel. It is that of the mouth along each brook, and smooth between them.
func courseOf(l *landscape, t *trunks, b *brooks) []float32 {
	const bank = 4.5 // texels from a trunk river that take the course of its nearest point
	course, fixed := l.arena.raster(l.cell), make([]bool, len(l.values))
	for _, i := range l.order {
		if t.distances.values[i] < bank {
			river, _ := t.nearest(l.centre(int(i)))
			course.values[i], fixed[i] = t.courses[river].values[i], true
		} else {
			course.values[i] = course.values[l.receivers[i]]
		}
	}
	for _, v := range b.vertices {
		if i := course.indexOf(Point{v.X, v.Y}); !fixed[i] {
			course.values[i], fixed[i] = v.Course, true
		}
	}
	l.extendInto(course.values)
	for range 12 {
		for i, v := range l.roles {
			if v == free && !fixed[i] {
				c := course.values
				c[i] = (c[i-1] + c[i+1] + c[i-l.width] + c[i+l.width]) / 4
			}
		}
	}
	return course.resampled(1).values
}
