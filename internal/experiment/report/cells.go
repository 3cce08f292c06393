package report

import (
	"fmt"
	"math"
	"strconv"

	"github.com/planet/planet/internal/experiment"
)

const unmeasured = "-"

// decimals returns the places that give a number three digits, or three places at most.
func decimals(n experiment.Number) int {
	if n == 0 {
		return 0
	}
	return int(min(max(2-math.Floor(math.Log10(math.Abs(float64(n)))), 0), 3))
}

func places(n experiment.Number, decimals int) string {
	if !n.Known() {
		return unmeasured
	}
	return strconv.FormatFloat(float64(n), 'f', decimals, 64)
}

func figure(n experiment.Number) string { return places(n, decimals(n)) }

func whole(n experiment.Number) string { return places(n, 0) }

func exact[N ~float64](n N) string { return strconv.FormatFloat(float64(n), 'f', -1, 64) }

func interval(e experiment.Estimate) string {
	if !e.Interval[1].Known() {
		return figure(e.Mean)
	}
	return fmt.Sprintf("%s ± %.*f", figure(e.Mean), decimals(e.Mean), e.Interval[1]-e.Mean)
}

// asked returns what the plan asked of a row: a target, or a measured error, and any budget.
func asked(k experiment.Key) string {
	text := exact(k.ErrorTarget) + " px"
	if k.AtError > 0 {
		text = "for " + exact(k.AtError) + " px"
	}
	if k.Budget > 0 {
		text += fmt.Sprint(", max ", k.Budget)
	}
	return text
}

// target is like asked, but begins with the target that a search found.
func target(k experiment.Key) string {
	if k.AtError > 0 {
		return exact(k.ErrorTarget) + " " + asked(k)
	}
	return asked(k)
}
