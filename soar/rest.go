package soar

// graceUpdates is long enough for a vertex to morph from the ground back to its base.
const graceUpdates = 12

// A rest follows the camera's stops. While it is still, all morphs run to their end, so that a still picture has true
// heights. When it moves on, the vertices that were active stay so for a time of grace, in which they morph back.
type rest struct {
	still bool
	grace int // updates that are left of it
}

func (s *rest) advance(moved, cut bool) {
	switch {
	case cut:
		s.release()
	case moved && s.still:
		s.grace = graceUpdates
	case s.grace > 0:
		s.grace--
	}
	s.still = cut || !moved && s.grace == 0 // after a cut, so that a still picture is soon settled
}

// release ends the time of grace.
func (s *rest) release() { s.grace = 0 }

// holds reports whether a vertex is active by grace. Its parents then are too: they were whenever it was.
func (r *Refiner) holds(v *vertex) bool {
	return r.rest.grace > 0 && v.rested && v.shown == r.updates-1
}
