package experiment

import (
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/output/resume"
	"github.com/planet/planet/internal/testutil/faulty"
	"github.com/planet/planet/internal/testutil/gputest"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/render"
)

func smallPlan(t testing.TB, f flight.Source) Plan {
	return Plan{
		Criteria: []lod.Criterion{lod.ByError}, Shadings: []render.Shading{""}, Errors: []float64{3},
		Budgets: []int{0}, Width: 96, Height: 54, Show: render.Mask, NoPictures: true, Frames: 8, MeterEvery: 1,
		Runs: 1, Flights: []flight.Source{f}, Worlds: []World{WorldOf("earth", testworld.New(t, "earth"))},
	}
}

// run does a plan with some methods, and returns the rows.
func run(t testing.TB, context *gpu.Context, p Plan, timer Timer, methods ...gpu.Registration) []Row {
	t.Helper()
	for _, m := range methods {
		p.Methods = append(p.Methods, m.Name)
	}
	sweep, err := Begin(t.TempDir(), Manifest{Version: Version, Setups: []Setup{{Timer: timer}}, Plan: p},
		resume.Shard{}, false)
	if err == nil {
		defer sweep.End()
		err = sweep.Run(context, methods, func(int) error { return nil })
	}
	if err != nil {
		t.Fatal(err)
	}
	summary, err := Summarise(sweep.Store)
	if err != nil {
		t.Fatal(err)
	}
	return summary.Rows
}

func TestWaitingIsCountedButNotTheTimersOwn(t *testing.T) {
	context := gputest.Context(t)
	waiting := faulty.Hooked{OnUpdate: func(_ lod.View, update func() (lod.Stats, error)) (lod.Stats, error) {
		context.Finish()
		context.Finish()
		return update()
	}}
	for _, timer := range []Timer{Finish, Query} {
		rows := run(t, context, smallPlan(t, flight.Source{Name: flight.Skim}), timer, faulty.Hooked{}.Named("sound"),
			waiting.Named("waiting"))
		if rows[0].Waits != 0 || rows[1].Waits != 2 || !(rows[0].UploadCalls >= 2) ||
			rows[1].UploadCalls != rows[0].UploadCalls {
			t.Errorf("by %s there are %v and %v waits, and %v and %v uploads",
				timer, rows[0].Waits, rows[1].Waits, rows[0].UploadCalls, rows[1].UploadCalls)
		}
	}
}

func TestKnownFaultsAreCaught(t *testing.T) {
	broken := faulty.Hooked{OnUpdate: func(lod.View, func() (lod.Stats, error)) (lod.Stats, error) {
		return lod.Stats{}, errors.New("no luck")
	}}
	// The camera is still but for its cuts, so a sound method does not pop.
	rows := run(t, gputest.Context(t), smallPlan(t, flight.Source{Name: flight.Teleport}), Finish,
		faulty.Hooked{}.Named("sound"), faulty.Gaps(), faulty.Popping(20), faulty.Empty(), faulty.Invisible(),
		broken.Named("broken"))
	if r := rows[0]; len(r.Faults) > 0 || r.Kept != 1 || !(r.SettleFrames >= 1) ||
		!(r.Angles.Min > 0) || !(r.CPUBytes > 0) {
		t.Errorf("the sound method: %+v", r)
	}
	for i, want := range []Fault{Cracked, Pops, Empty, Misdrawn, Failed} {
		if r := rows[i+1]; !slices.Contains(r.Faults, want) || r.Sound() != (i < 2) {
			t.Errorf("%s has the faults %q, want %q", r.Method, r.Faults, want)
		}
	}
	if r := rows[5]; !strings.Contains(r.Failure, "no luck") || r.Frame.Mean.Known() ||
		r.Triangles.Known() || r.Cracks.Known() {
		t.Errorf("the broken method: %+v", r)
	}
	summary := Summary{Rows: rows}
	for _, c := range summary.Groups()[0].Curves[3:] {
		if len(c.Rows) > 0 {
			t.Errorf("%s is in the running", c.Series)
		}
	}
}

// A sleep gives a span a least length, which holds however busy the machine is.
func TestWorkIsChargedToItsFrameAndSpan(t *testing.T) {
	const stall, workers = 40 * time.Millisecond, time.Hour
	context, p := gputest.Context(t), smallPlan(t, flight.Source{Name: flight.Spin})
	poses := flight.New(testworld.New(t, "earth").Terrain, flight.Spin)
	p.Frames, p.MeterEvery = 16, 16
	marked, due := poses.Stretches(p.Frames)[1].From+1, false
	method := faulty.Hooked{
		OnUpdate: func(view lod.View, update func() (lod.Stats, error)) (lod.Stats, error) {
			stats, err := update()
			due, stats.Background = view.Camera == poses[marked].Camera, workers
			return stats, err
		},
		OnDraw: func(draw func()) {
			if draw(); due {
				time.Sleep(stall)
			}
		},
	}
	for _, timer := range []Timer{Finish, Query} {
		frames := run(t, context, p, timer, method.Named("spike"))[0].Timings[0].Frames
		f := frames[slices.IndexFunc(frames, func(f TimedFrame) bool { return f.Number == marked })]
		if least := milliseconds(stall); f.Total < least || Total(f.Spans, "terrain").CPU < least {
			t.Errorf("%s: the frame with the stall is %+v", timer, f)
		}
		for _, f := range frames {
			hour := milliseconds(workers)
			if f.Update < hour || f.Total <= 0 || f.Total > hour || f.Spans[0].Name != updateSpan {
				t.Errorf("%s: %+v", timer, f)
			}
		}
	}
}

func TestAPanicFailsOnlyItsOwnRow(t *testing.T) {
	var none []int
	rows := run(t, gputest.Context(t), smallPlan(t, flight.Source{Name: flight.Teleport}), Finish,
		faulty.Hooked{}.Named("sound"),
		faulty.Hooked{OnUpdate: func(lod.View, func() (lod.Stats, error)) (lod.Stats,
			error) {
			panic("no luck")
		}}.Named("update"),
		faulty.Hooked{OnDraw: func(func()) { none[0]++ }}.Named("draw"),
		gpu.Registration{Name: "open", NewMethod: func(*gpu.Scene, gpu.Options) (gpu.Method, error) { panic(io.EOF) }})
	if len(rows[0].Faults) > 0 {
		t.Errorf("the sound method has the faults %q: %s", rows[0].Faults, rows[0].Failure)
	}
	for _, r := range rows[1:] {
		if !slices.Contains(r.Faults, Failed) || !strings.Contains(r.Failure, "panic at experiment_test.go:") {
			t.Errorf("%s has the faults %q: %s", r.Method, r.Faults, r.Failure)
		}
	}
}

// Records hold this hash. If it changed, a later version would refuse those that users have.
func TestAStoredPlanKeepsItsHash(t *testing.T) {
	store, err := Open("../../app/testdata/version1/bench")
	if err != nil || store.planHash != "0896cca85f7b0ef2" {
		t.Errorf("got %s: %v", store.Plan.hash(), err)
	}
}

func TestJobsAreShuffledRounds(t *testing.T) {
	p := smallPlan(t, flight.Source{})
	p.Methods, p.Errors, p.Runs = []string{"a", "b", "c"}, []float64{1, 2, 4}, 3
	var orders [][]int
	for round := range slices.Chunk(p.Jobs(), 9) {
		var order []int
		for _, job := range round {
			if order = append(order, job.Case); job.Run != len(orders) {
				t.Errorf("round %d has %v", len(orders), job)
			}
		}
		if !slices.Equal(slices.Sorted(slices.Values(order)), []int{0, 1, 2, 3, 4, 5, 6, 7, 8}) ||
			slices.ContainsFunc(orders, func(o []int) bool { return slices.Equal(o, order) }) {
			t.Errorf("round %d is %v", len(orders), order)
		}
		orders = append(orders, order)
	}
}

func TestIntervalIsStudents(t *testing.T) {
	// The deviation is √2.5, and t(0.975, 4) is 2.776.
	if e := estimate([]Number{1, 2, 3, 4, 5}); e.Mean != 3 ||
		math.Abs(float64(e.Interval[1])-3-2.776*math.Sqrt(0.5)) > 1e-3 {
		t.Errorf("%+v", e)
	}
	if e := estimate([]Number{1}); e.Mean != 1 || e.Interval[0].Known() || Compare(e, estimate([]Number{9})).Differs() {
		t.Errorf("one run gives %+v", e)
	}
}

func TestNoiseIsNoDifferenceButATenthIs(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	runs := func(mean float64) Estimate {
		return estimate(each(make([]int, 5), func(int) Number {
			return Number(mean * (1 + 0.02*random.NormFloat64()))
		}))
	}
	var claimed, found Number
	for range 1000 {
		claimed += share(Compare(runs(1), runs(1)).Differs())
		found += share(Compare(runs(1), runs(1.1)).Differs())
	}
	if claimed > 15 || found < 970 {
		t.Errorf("of 1000, %v false differences were claimed and %v true ones found", claimed, found)
	}
}

func TestHistogramAgreesWithSorting(t *testing.T) {
	random, values, sorted := rand.New(rand.NewPCG(3, 4)), []float32{-1, 0}, []float64{0}
	for range 5000 {
		v := float32(random.ExpFloat64())
		values, sorted = append(values, v), append(sorted, float64(v))
	}
	slices.Sort(sorted)
	var h histogram
	h.add(values)
	for _, share := range []float64{0, 0.01, 0.5, 0.99, 1} {
		if got, want := h.at(share), percentile(sorted, share); got < want || got > want*1.001 {
			t.Errorf("at %v: got %v, want %v", share, got, want)
		}
	}
}

func TestEqualErrorFollowsAPowerLawAndNeverExtrapolates(t *testing.T) {
	var s Summary
	for i, errors := range [][]Number{{2.6, 0.6, 1.3}, {1.1, 1.9}, {7, 9}} {
		for _, e := range errors {
			times := Times{Estimate: estimate([]Number{8 / (e * e), 10 / (e * e)})}
			s.Rows = append(s.Rows, Row{
				Key: Key{Series: string(rune('a' + i))}, Error: Spread{P99: e}, Triangles: 1200 / e, Frame: times,
				Update: times,
			})
		}
	}
	g := s.Groups()[0]
	if levels, best := g.Levels(); best != 1.1 || !slices.Equal(levels, []Number{1, 1.1, 2, 8}) {
		t.Errorf("the levels are %v, and the best %v", levels, best)
	}
	costs := g.At(2)
	if len(costs) != 1 || math.Abs(float64(costs[0].Frame.Mean)-2.25)+math.Abs(float64(costs[0].Triangles)-600) > 1e-9 {
		t.Errorf("at 2 px: %+v", costs)
	}
	for _, outside := range []Number{0.59, 2.7, 9.1} {
		if costs := g.At(outside); len(costs) > 0 {
			t.Errorf("at %v px: %+v", outside, costs)
		}
	}
}

// BenchmarkKnownSlowdown times ROAM against itself, and against a copy whose frames take 10% longer. It reports
// each ratio, its p, and whether a difference is claimed.
func BenchmarkKnownSlowdown(b *testing.B) {
	context, p := gputest.Context(b), smallPlan(b, flight.Source{Name: flight.Spin})
	p.Frames, p.MeterEvery, p.Runs, p.Errors = 40, 40, 30, []float64{2}
	for b.Loop() {
		tenth := time.Duration(run(b, context, p, Finish, faulty.Slower("roam", 0))[0].Frame.Mean *
			Number(time.Millisecond) / 10)
		rows := run(b, context, p, Finish, faulty.Slower("roam", 0), faulty.Slower("same", 0),
			faulty.Slower("slower", tenth))
		for _, r := range rows[1:] {
			c := Compare(rows[0].Frame.Estimate, r.Frame.Estimate)
			b.ReportMetric(float64(c.Ratio), r.Method+"-ratio")
			b.ReportMetric(float64(c.P), r.Method+"-p")
			b.ReportMetric(float64(share(c.Differs())), r.Method+"-claimed")
		}
	}
}

func TestTheTimerOfASoftwareRendererIsNeverTrusted(t *testing.T) {
	context := *gputest.Context(t)
	if context.Software = true; ChooseTimer(&context) != Finish {
		t.Error("a software renderer gets the timer query")
	}
	context.Software = false // the trial must leave no OpenGL error, whatever it finds
	t.Log("the trial chooses", ChooseTimer(&context))
}
