package generator2

import (
	"math"

	"github.com/planet/planet/internal/portable"
)

// tectonics is what the plates do to a place.
type tectonics struct {
	crust  float64 // the thicker, the likelier to be land
	uplift float64 // metres, on land
	floor  float64 // the height of the sea floor
	age    float64 // of the sea floor, from 0 at a ridge to 1

	ranges, arcs, rifts float64 // from 0 to about 1
}

// folds rises from 0 to 1 and falls again in each unit of x.
func folds(x float64) float64 { return bump(x-math.Floor(x), 0.5, 0.5) }

// converge adds a belt of ranges, a trench and an arc, at some metres from a border into its upper plate.
func (t *tectonics) converge(b *border, distance, strength float64, at *patterns) {
	width := mix(0.6, 1.7, step(at.vigour, -0.3, 0.35))
	distance += float64(70 * km * at.swells * step(distance, 0, 300*km))
	grain := folds(distance/width/(170*km) + float64(2*at.branches))

	// The front range stands over the border, or back from a trench. Behind it lies a plateau, and then ranges that
	// branch around basins.
	front := mix(bump(distance, 60*km, 240*km*width),
		bump(distance, portable.MulAdd(130*km, width, 130*km), 190*km*width), b.sinking)
	depth := float64(width * width * mix(900*km, 650*km, b.sinking))
	behind := float64(step(distance, 60*km, 200*km) * (1 - b.islands))
	plateau := float64(behind * step(distance, portable.MulAdd(0.5, depth, 90*km), 0.5*depth) *
		step(at.vigour, -0.05, 0.02))
	branches := float64(behind * step(distance, depth+250*km, 0.5*depth) * bump(at.branches, 0, 0.17))
	ranges := float64(strength * max(front, 0.95*branches) * mix(0.35, 1, grain) *
		mix(0.6, 1.1, step(at.swells, -0.35, 0.25)))
	t.ranges += float64(ranges * mix(1, 0.6, b.islands))
	t.uplift += float64(3400*ranges) + float64(strength*plateau*mix(2700, 1700, b.sinking)*mix(0.85, 1, grain))

	arc := float64(strength * b.sinking * bump(distance, 190*km, 120*km))
	trench := float64(strength * b.sinking * step(distance, -230*km, 0) * step(distance, 110*km, 0))
	t.arcs, t.floor = max(t.arcs, arc), t.floor-float64(trench*trench*mix(1300, 2900, step(at.swells, -0.3, 0.3)))
	t.crust += float64((1-b.islands)*(float64(0.35*ranges)+float64(0.15*strength*behind*step(distance, 2*depth,
		depth)))) +
		float64(arc*b.islands*mix(0.4, 0.85, step(at.swells, -0.2, 0.35))) -
		float64(0.75*strength*b.sinking*bump(distance, -120*km, 260*km))
}

// diverge adds a rift, whose shoulders rise.
func (t *tectonics) diverge(b *border, distance, strength float64) {
	t.crust -= float64(strength * bump(distance, 0, 1300*km) * mix(0.16, 0.6, b.sinking))
	t.rifts = max(t.rifts, strength*bump(distance, 0, 75*km))
	shoulders := float64(strength * bump(math.Abs(distance), 70*km, 260*km))
	t.uplift, t.ranges = t.uplift+float64(1100*shoulders), t.ranges+float64(0.16*shoulders)
}

// spread finds the age of the floor that a ridge has made. Transform faults set each stretch of that off from the next,
// and leave scars across the floor.
func (p *planet) spread(t *tectonics, b *border, at *patterns) {
	const oldest = 4000 * km // from a ridge that spreads at a usual speed
	speed := b.opening.dot(at.place)
	if speed <= 0 {
		return
	}
	along := portable.MulAdd(b.along.dot(at.direction.add(at.place.sub(at.direction).times(0.3))), 22, 50)
	along += float64(0.35 * folds(along/3.7))
	offset := p.chance(fractureDraw, b.fracture+int(along)) - 0.5
	distance := math.Abs(float64(b.normal.dot(at.place)*earthRadius) + float64(offset*380*km))
	if age := distance/oldest/(speed+0.35) + float64(0.6*step(speed, 0.25, 0)); age < t.age {
		t.age, t.floor = age, float64(-1100*math.Abs(offset)*step(along-math.Floor(along), 0.2, 0)*step(age, 0.7, 0.1))
	}
}

// The most that two plates' scalar products with a place can differ by, for their border to affect it.
const plateReach = 0.26

func (p *planet) tectonicsAt(plates []plate, borders [][]border, at *patterns) tectonics {
	var gaps [mostPlates]float64
	owner := 0
	for i := range plates {
		if gaps[i] = plates[i].centre.dot(at.place); gaps[i] > gaps[owner] {
			owner = i
		}
	}
	var room [mostPlates]int
	t, near, best, total := tectonics{age: 1}, room[:0], gaps[owner], 0.0
	for i := range plates {
		if gaps[i] = best - gaps[i]; gaps[i] < plateReach {
			weight := step(gaps[i], 0.09, 0)
			near, total, t.crust = append(near, i), total+weight, portable.MulAdd(weight, plates[i].buoyancy, t.crust)
		}
		if i != owner && gaps[i] < 2.3*plateReach {
			p.spread(&t, &borders[owner][i], at)
		}
	}
	t.crust = float64(t.crust * (0.4 / total))
	for n, i := range near {
		for _, j := range near[:n] {
			// A border ends where a third plate is nearer.
			share := float64(step(min(gaps[i], gaps[j]), 0.05, 0) *
				step(max(gaps[i], gaps[j]), plateReach, 0.6*plateReach))
			if share == 0 {
				continue
			}
			b := &borders[i][j]
			distance, speed := float64(b.normal.dot(at.place)*earthRadius), b.opening.dot(at.place)
			if speed < 0.2 {
				t.converge(b, distance, share*step(speed, 0.2, -0.6)*mix(0.7, 1.15, step(at.beds, -0.3, 0.3)), at)
			}
			if speed > 0 {
				t.diverge(b, distance, share*step(speed, 0, 0.6))
			}
		}
	}
	// The floor sinks with the root of its age (Parsons and Sclater 1977).
	t.floor += float64(700*at.beds) + float64(350*at.swells*(1-t.age)) - 2500 - float64(3100*math.Sqrt(t.age))
	return t
}

// wear adds what is older than today's plates: worn ranges along sutures, and plateaus.
func (t *tectonics) wear(at *patterns) (relief float64) {
	belt := float64(bump(at.sutures, 0, 0.095) * step(at.vigour, 0.15, -0.1))
	old := float64(belt * mix(0.45, 1, folds(float64(26*at.sutures)+at.branches)))
	edge := at.uplands + float64(0.04*at.swells)
	plateaus := float64(0.55*step(edge, 0.1, 0.135)) + float64(0.45*step(edge, -0.3, 0.5))
	t.crust += float64(0.06 * belt)
	t.uplift += float64(950*old) + float64(900*plateaus) + float64(35*at.swells) + 100
	hills := float64(1000*old*belt) + float64(170*plateaus*plateaus*plateaus) +
		float64(110*step(at.beds+at.branches, 0, 0.6)) + 22
	return min(hills+float64(3300*t.ranges), 3200)
}
