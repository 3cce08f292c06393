package experiment

import (
	"math"
	"slices"

	"golang.org/x/perf/benchmath"
)

// known returns the values that were measured, in rising order.
func known(values []Number) []float64 {
	var sorted []float64
	for _, v := range values {
		if v.Known() {
			sorted = append(sorted, float64(v))
		}
	}
	slices.Sort(sorted)
	return sorted
}

func rank(share float64, count int) int { return max(int(math.Ceil(share*float64(count))), 1) }

// percentile returns the least of the sorted values that a share of them are at or below.
func percentile(sorted []float64, share float64) Number {
	if len(sorted) == 0 {
		return None()
	}
	return Number(sorted[rank(share, len(sorted))-1])
}

func each[T any](items []T, value func(T) Number) []Number {
	values := make([]Number, len(items))
	for i, item := range items {
		values[i] = value(item)
	}
	return values
}

func count[T any](items []T, counts func(T) bool) (n int) {
	for _, item := range items {
		if counts(item) {
			n++
		}
	}
	return n
}

func mean[T any](items []T, value func(T) Number) Number {
	sum, values := 0.0, known(each(items, value))
	for _, v := range values {
		sum += v
	}
	return Number(sum / float64(len(values)))
}

func most[T any](items []T, value func(T) Number) Number {
	return percentile(known(each(items, value)), 1)
}

// A histogram gives percentiles of more values than could be kept, rounded up by at most 0.1%. A bin is the leading
// bits of a float32.
type histogram struct {
	counts    []int
	total     int
	low, high float32
}

const droppedBits = 13

// add counts the values that are not negative.
func (h *histogram) add(values []float32) {
	if h.counts == nil {
		h.counts, h.low = make([]int, 1<<(31-droppedBits)), math.MaxFloat32
	}
	for _, v := range values {
		if v >= 0 {
			h.counts[(math.Float32bits(v)&math.MaxInt32+1<<droppedBits-1)>>droppedBits]++
			h.total, h.low, h.high = h.total+1, min(h.low, v), max(h.high, v)
		}
	}
}

func (h *histogram) at(share float64) Number {
	if h.total > 0 && share == 0 {
		return Number(h.low)
	}
	left := rank(share, h.total)
	for bin, count := range h.counts {
		if left -= count; left <= 0 {
			return Number(min(math.Float32frombits(uint32(bin)<<droppedBits), h.high))
		}
	}
	return None()
}

// An Estimate is the mean of a value over runs, which are independent as the frames of one run are not.
type Estimate struct {
	Mean     Number    `json:"mean"`
	Interval [2]Number `json:"ci95"` // Student's, and so unknown for one run
	Runs     []Number  `json:"runs"`
}

func sampleOf(runs []Number) *benchmath.Sample {
	return benchmath.NewSample(known(runs), &benchmath.DefaultThresholds)
}

func estimate(runs []Number) Estimate {
	e := Estimate{None(), [2]Number{None(), None()}, runs}
	if sample := sampleOf(runs); len(sample.Values) > 0 {
		s := benchmath.AssumeNormal.Summary(sample, 0.95)
		if e.Mean = Number(s.Center); len(sample.Values) > 1 {
			e.Interval = [2]Number{Number(s.Lo), Number(s.Hi)}
		}
	}
	return e
}

// A difference is claimed only if Welch's test puts its chance below Significance, which is strict since a report
// makes many comparisons, and if it is over Noticeable, since where code lies in memory alone does that much.
const (
	Significance = 0.01
	Noticeable   = 0.02
)

// A Contrast compares two estimates.
type Contrast struct {
	Ratio Number // of the second to the first
	P     Number // unknown unless both have two runs or more
}

// Differs reports whether there is a difference to claim.
func (c Contrast) Differs() bool { return c.P < Significance && max(c.Ratio, 1/c.Ratio) > 1+Noticeable }

// Compare contrasts two estimates.
func Compare(first, second Estimate) Contrast {
	// Other work on a machine stretches times by a factor, so the test is on their logarithms.
	log := func(n Number) Number { return Number(math.Log(float64(n))) }
	c := Contrast{second.Mean / first.Mean, None()}
	a, b := sampleOf(each(first.Runs, log)), sampleOf(each(second.Runs, log))
	if min(len(a.Values), len(b.Values)) > 1 {
		c.P = Number(benchmath.AssumeNormal.Compare(a, b).P)
	}
	return c
}
