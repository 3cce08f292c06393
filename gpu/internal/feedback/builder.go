package feedback

import (
	"math"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/lod"
)

// MaxTriangles is the most that a [Builder] holds: 400 MB of them.
const MaxTriangles = 1 << 22

// A Builder is a [gpu.Method] that makes its whole mesh anew in every update.
type Builder struct {
	gpu.Resources
	Scene    *gpu.Scene
	Finished *Queue[lod.Face]
	Counters *Counters

	// Build fills Finished for a view, and reports whether the mesh fits the target's budget. The scene's metric is
	// set, for an error that may be larger than the user's.
	Build func(lod.View, lod.Target) (stats lod.Stats, fits bool)

	base    int
	draw    *gpu.Program
	view    lod.View
	target  lod.Target
	stats   lod.Stats
	slack   float64 // the factor on the target's error: 1, unless the budget binds
	tooFine float64 // the highest slack known to overrun the budget from this view
}

// NewBuilder returns a builder whose coarsest mesh has some triangles. Its Build is yet to be set.
func NewBuilder(scene *gpu.Scene, baseTriangles int) (*Builder, error) {
	draw, err := scene.NewMeshProgram()
	if err != nil {
		return nil, err
	}
	b := &Builder{Scene: scene, base: baseTriangles}
	b.draw, b.Finished, b.Counters = gpu.Keep(&b.Resources, draw), NewQueue[lod.Face](&b.Resources), gpu.Keep(&b.Resources, NewCounters())
	return b, nil
}

// Update builds the mesh. If it does not fit, it is built again coarser: stopping short would leave the ground at
// one's feet the coarsest of all, and dropping triangles would leave holes.
func (b *Builder) Update(view lod.View, target lod.Target) (lod.Stats, error) {
	target.Budget, target.Time = min(max(target.Limit(), b.base), MaxTriangles), 0
	if target != b.target {
		b.slack = 1
	}
	if view != b.view || target != b.target {
		b.view, b.target, b.tooFine = view, target, 0
	} else if !b.stats.Unsettled {
		return lod.Stats{Triangles: b.stats.Triangles, OverBudget: b.stats.OverBudget, GPUBytes: b.stats.GPUBytes}, nil
	}
	for step, fits := 1.15, false; ; step = min(step*step, 16) {
		target.Error = b.target.Error * b.slack
		b.Scene.SetMetric(view, target)
		b.stats, fits = b.Build(view, target)
		if err := b.Scene.Err(); err != nil {
			b.Finished.Count, b.stats = 0, lod.Stats{Unsettled: true}
			return lod.Stats{}, err
		}
		if fits {
			break
		}
		b.tooFine, b.slack = b.slack, b.slack*step
	}
	b.stats.Triangles, b.stats.OverBudget = b.Finished.Count, b.slack > 1
	b.stats.GPUBytes += b.Finished.Bytes()

	// Triangles go about as the inverse square of the error. Aim the next update just under the budget.
	used := float64(b.Finished.Count) / float64(target.Budget)
	if b.stats.OverBudget && used < 0.9 && b.slack > 1.02*b.tooFine {
		b.slack = max(b.slack*math.Sqrt(used/0.95), math.Sqrt(b.slack*b.tooFine), 1)
		b.stats.Unsettled = true
	}
	return b.stats, nil
}

// Draw draws the finished triangles.
func (b *Builder) Draw() {
	b.draw.Use()
	b.Finished.Draw()
}

// Capture reads them back.
func (b *Builder) Capture() ([]lod.Face, error) { return b.Finished.All(), b.Scene.Err() }
