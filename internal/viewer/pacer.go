//go:build !nowindow

package viewer

import (
	"image"
	"time"

	"github.com/planet/planet/render"
)

// A rung is a way to draw a frame. Each costs about twice the one below.
type rung struct {
	quality render.Quality
	scale   float64 // of the window's width and height
}

// A pacer picks the best rung that keeps the window responsive.
type pacer struct {
	ladder  []rung
	current int
	goal    time.Duration
	slow    int // frames in a row that were too slow, or if negative, fast enough for the next rung
	resting int // frames to ignore, while caches fill and the meter catches up
}

// newPacer returns a pacer that picks freely, or keeps to a quality and full resolution if one is given.
func newPacer(quality render.Quality, software bool) pacer {
	p := pacer{goal: 30 * time.Millisecond}
	switch {
	case quality != "":
		p.ladder = []rung{{quality, 1}}
	case software: // another quality would take seconds to compile
		p.ladder = []rung{{render.Low, 0.25}, {render.Low, 0.35}, {render.Low, 0.5}, {render.Low, 0.7}, {render.Low, 1}}
		p.current, p.goal = 2, 150*time.Millisecond
	default:
		p.ladder = []rung{{render.Low, 0.5}, {render.Low, 0.7}, {render.Low, 1}, {render.Medium, 1}, {render.High, 1}}
		p.current = len(p.ladder) - 1
	}
	p.rest()
	return p
}

func (p *pacer) rest() { p.slow, p.resting = 0, 7 }

func (p *pacer) choose(window image.Point) (render.Quality, image.Point) {
	r := p.ladder[p.current]
	return r.quality, image.Pt(max(int(float64(window.X)*r.scale+0.5), 1), max(int(float64(window.Y)*r.scale+0.5), 1))
}

// observe takes the time that a frame's work took, without any wait for the screen.
// It steps down soon and up late, so that it does not swing between two rungs.
func (p *pacer) observe(frame time.Duration) {
	const impatience, patience = 6, 40 // frames
	switch {
	case p.resting > 0:
		p.resting--
	case frame > p.goal:
		p.slow = max(p.slow, 0) + 1
	case frame < p.goal*2/5:
		p.slow = min(p.slow, 0) - 1
	default:
		p.slow = 0
	}
	if p.slow >= impatience && p.current > 0 {
		p.current--
		p.rest()
	} else if p.slow <= -patience && p.current < len(p.ladder)-1 {
		p.current++
		p.rest()
	}
}
