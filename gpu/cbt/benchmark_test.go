package cbt

import (
	"image"
	"math"
	"testing"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/testutil/gputest"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/lod"
)

// BenchmarkPasses times the update of the topology apart from displacement, at about the paper's 128,000 triangles,
// with a round in each frame of the flight skim. On a GPU it goes by timer queries.
func BenchmarkPasses(b *testing.B) {
	const frames, triangles = 120, 128_000
	ground, size := testworld.New(b, "earth").Terrain, image.Pt(1280, 720)
	scene, poses := gputest.Scene(b, ground), flight.New(ground, flight.Skim)[600:][:frames+1]
	m := gputest.Kept(New(scene))(b).(*method)
	var query uint32
	gl.GenQueries(1, &query)
	defer gl.DeleteQueries(1, &query)
	milliseconds := func(work func()) float64 {
		scene.Finish()
		start := time.Now()
		gl.BeginQuery(gl.TIME_ELAPSED, query)
		work()
		gl.EndQuery(gl.TIME_ELAPSED)
		scene.Finish()
		nanoseconds := uint64(time.Since(start))
		if !scene.Software {
			gl.GetQueryObjectui64v(query, gl.QUERY_RESULT, &nanoseconds)
		}
		return float64(nanoseconds) / 1e6
	}
	for b.Loop() {
		target := lod.Target{Error: 2}
		for range 3 { // triangles go about as the inverse square of the error
			stats, err := m.Update(poses[0].View(size), target)
			if err != nil {
				b.Fatal(err)
			}
			target.Error *= math.Sqrt(float64(stats.Triangles) / triangles)
		}
		var topology, displacement, held float64
		for _, pose := range poses[1:] {
			scene.SetMetric(pose.View(size), target)
			m.makeRoom()
			m.bind(1, true)
			topology += milliseconds(m.splitAndMerge)
			displacement += milliseconds(m.displace)
			topology += milliseconds(m.recount)
			m.await()
			held += float64(m.known.draw[0] / 3)
		}
		b.ReportMetric(held/frames, "triangles")
		b.ReportMetric(topology/frames, "topology-ms")
		b.ReportMetric(displacement/frames, "displacement-ms")
	}
	b.Log(scene.Renderer)
}
