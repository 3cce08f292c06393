package roam

import "math"

// slack is how far the camera may still move before a priority goes stale; see metric.Rating.Slack.
type slack struct{ left, perMetre float32 }

var forever = slack{left: math.MaxFloat32}

// A move is the camera's, in metres and radians.
type move struct{ travel, turn float32 }

func (s slack) after(m move) slack { return slack{s.left - m.travel*s.perMetre - m.turn, s.perMetre} }

// slacks are those of a queue's items. Going through them all would take a third of an update. So that is only done
// once in some updates, in a sweep, which lists those that can run out before the next.
type slacks struct {
	all            []slack // as of the last sweep
	moved, horizon move    // since then, and how far the list holds
	listed         []listing
	spent          []int32
}

// A listing is a copy of an item's slack. It is void if the item has another by now.
type listing struct {
	item int32
	slack
}

func (s *slacks) get(item int32) slack { return s.all[item].after(s.moved) }

func (s *slacks) set(item int32, now slack) {
	then := now.after(move{-s.moved.travel, -s.moved.turn})
	if s.all[item] = then; then.after(s.horizon).left < 0 {
		s.listed = append(s.listed, listing{item, then})
	}
}

// spend takes a move out of every slack, and returns the items that have none left. The slice is valid
// until the next call.
func (s *slacks) spend(travel, turn float32) []int32 {
	s.moved, s.spent = move{s.moved.travel + travel, s.moved.turn + turn}, s.spent[:0]
	if s.moved.travel > s.horizon.travel || s.moved.turn > s.horizon.turn {
		s.sweep(move{travel, turn})
		return s.spent
	}
	kept := s.listed[:0]
	for _, l := range s.listed {
		if l.after(s.moved).left >= 0 {
			kept = append(kept, l)
		} else if int(l.item) < len(s.all) && s.all[l.item] == l.slack {
			s.spent = append(s.spent, l.item)
		}
	}
	s.listed = kept
	return s.spent
}

// sweep brings every slack up to date, given the move of one update.
func (s *slacks) sweep(pace move) {
	const (
		updates          = 8.5
		leastTurn        = 0.002 // radians, so that a turn may begin
		mostTurn, sudden = 0.04, 0.25
	)
	moved, horizon := s.moved, move{updates * pace.travel, min(updates*pace.turn+leastTurn, mostTurn)}
	if pace.turn > sudden { // no list would last
		horizon = move{}
	}
	s.moved, s.horizon, s.listed = move{}, horizon, s.listed[:0]
	for i, old := range s.all {
		now := old.after(moved)
		if s.all[i] = now; now.after(horizon).left >= 0 {
			continue
		}
		if now.left < 0 {
			s.spent = append(s.spent, int32(i))
		} else {
			s.listed = append(s.listed, listing{int32(i), now})
		}
	}
}
