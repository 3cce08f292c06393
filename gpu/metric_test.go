package gpu_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/testutil/gputest"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/metric"
	"github.com/planet/planet/lod/morph"
	"github.com/planet/planet/shaders"
)

const questionsShader = `#include "metric.glsl"
#include "vertex.glsl"
layout(location = 0) in ivec4 words[6];
out ivec4 answer[3];
void main() {
    Vertex a = unpackVertex(words[0], words[1]), b = unpackVertex(words[2], words[3]);
    vec4 given = intBitsToFloat(words[4]);
    float middle = chordHeight(metric.eye.radius, a.point, a.height, b.point, b.height, 0.5);
    packVertex(Vertex(midpoint(a.point, b.point), middle, 0.0), answer[0], answer[1]);
    Piece piece = Piece(inCamera(a.point, a.height), given.x, a.height, given.y, given.z,
        words[5].x != 0, intBitsToFloat(words[5].y));
    answer[2] = floatBitsToInt(vec4(priority(piece), deviation(given.x, given.w), 0.0, 0.0));
}`

type question struct {
	a, b                              lod.Vertex
	radius, curve, relief, ruggedness float32
	throughout                        int32
	averted                           float32
	_                                 [2]int32
}

type answer struct {
	middle              lod.Vertex
	priority, deviation float32
	_                   [2]float32
}

// asker returns a function that puts questions to the GLSL counterparts, under the scene's metric.
func asker(t *testing.T, scene *gpu.Scene) func([]question) []answer {
	program := gputest.Kept(scene.NewProgram(gpu.Stages{
		Files: []string{"questions.vert"}, Feedback: []string{"answer"},
		Library: shaders.Library{Text: map[string]string{"questions.vert": questionsShader}},
	}))(t)
	in, out := gputest.Kept(gpu.NewBuffer[question](), nil)(t), gputest.Kept(gpu.NewBuffer[answer](), nil)(t)
	array := gputest.Kept(gpu.NewVertexArray(in.ID(), 6), nil)(t)
	return func(questions []question) []answer {
		in.Reserve(len(questions))
		out.Reserve(len(questions))
		in.Write(0, questions)
		program.Use()
		array.Bind()
		out.Receive(0, 0)
		gpu.FeedBack(len(questions))
		answers := make([]answer, len(questions))
		out.Read(0, answers)
		return answers
	}
}

func randomPoint(random *rand.Rand) icosphere.Point {
	return icosphere.Toward(mgl64.Vec3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()})
}

func TestMidpointsOnTheGPU(t *testing.T) {
	ground, random := testworld.New(t, "sphere").Terrain, rand.New(rand.NewPCG(3, 3))
	scene, radius := gputest.Scene(t, ground), ground.Radius()
	scene.SetMetric(testworld.Descent(ground, image.Pt(64, 36))[0].View, lod.Target{Error: 2})
	var questions []question
	for range 20000 { // edges from the icosahedron's to under a centimetre, each both ways round
		from, arc := randomPoint(random), 64*math.Pow(2, -31*random.Float64())
		a := lod.Vertex{Point: from, Height: 8000 * random.Float32()}
		b := lod.Vertex{
			Point:  from.Travel(360*random.Float64(), arc),
			Height: a.Height + float32(min(arc*1e5, 5000)*random.NormFloat64()),
		}
		questions = append(questions, question{a: a, b: b}, question{a: b, b: a})
	}
	answers := asker(t, scene)(questions)
	for i := 0; i < len(questions); i += 2 {
		q, got := &questions[i], answers[i].middle
		if got != answers[i+1].middle {
			t.Fatalf("the middle of %+v is %+v from one end and %+v from the other", q, got, answers[i+1].middle)
		}
		// A point is lifted to the sphere in float32, which errs along it in proportion to the lift.
		span := q.a.Point.Unit().Sub(q.b.Point.Unit()).Len()
		const rounding, step = 1.0 / (1 << 22), 1.0 / icosphere.One
		if off := got.Point.Unit().Sub(icosphere.Midpoint(q.a.Point, q.b.Point).Unit()).Len(); off >
			64*step+rounding*span*span {
			t.Fatalf("the middle of %+v is off by %g radii", q, off)
		}
		if off := math.Abs(got.Point.Unit().Len() - 1); off > 64*step {
			t.Fatalf("the middle of %+v is %g radii off the sphere", q, off)
		}
		want := float64(morph.ChordHeight(&q.a, &q.b, radius))
		if math.Abs(float64(got.Height)-want) > 2*rounding*(math.Abs(want)+8000) {
			t.Fatalf("the chord of %+v is at height %g, want %g", q, got.Height, want)
		}
	}
}

func TestTheMetricOnTheGPU(t *testing.T) {
	ground, random := testworld.New(t, "earth").Terrain, rand.New(rand.NewPCG(4, 4))
	scene, radius := gputest.Scene(t, ground), ground.Radius()
	ask, seen, asked, differing := asker(t, scene), 0, 0, 0
	for round := range 100 {
		view := lod.View{Size: image.Pt(1280, 720), Camera: lod.Camera{
			Over: randomPoint(random), Height: math.Pow(10, 7*random.Float64()),
			Heading: 360 * random.Float64(), Pitch: -90 * random.Float64(), FOV: 20 + 80*random.Float64(),
		}}
		target := lod.Target{Error: 0.5 + 4*random.Float64(), Criterion: lod.Criterion(round % 2)}
		questions := make([]question, 300)
		for i := range questions {
			away := min(view.Height*math.Pow(10, 4*random.Float64()-1), 3*radius)
			width := max(away, view.Height) * math.Pow(10, -1-2*random.Float64())
			questions[i] = question{
				a: lod.Vertex{
					Point:  view.Over.Travel(360*random.Float64(), mgl64.RadToDeg(away/radius)),
					Height: float32(min(width, 3000) * random.NormFloat64()),
				},
				b: lod.Vertex{Point: view.Over}, radius: float32(width),
				curve: float32(width * width / (2 * radius)), relief: float32(width * random.Float64() / 8),
				ruggedness: random.Float32(), throughout: random.Int32N(2), averted: 0.4*random.Float32() - 0.2,
			}
		}
		scene.SetMetric(view, target)
		rule := *metric.New(ground, view, target)
		for i, got := range ask(questions) {
			q := &questions[i]
			if want := ground.Roughness().Deviation(q.radius,
				q.ruggedness); math.Abs(float64(got.deviation-want)) > 1e-3*float64(want) {
				t.Fatalf("the deviation of %+v is %g, want %g", q, got.deviation, want)
			}
			want := rule.Rate(&metric.Piece{
				Centre: q.a.Position(radius), Radius: float64(q.radius), Top: float64(q.a.Height),
				Curve: float64(q.curve), Relief: float64(q.relief), Throughout: q.throughout != 0,
				Averted: float64(q.averted),
			}).Priority
			switch asked++; {
			case want > 0 != (got.priority > 0): // rounding may tip a piece on the very border of sight
				differing++
			case math.Abs(float64(got.priority)-want) > 1e-3*want:
				t.Fatalf("from %+v the priority of %+v is %g, want %g", view, q, got.priority, want)
			case want > 0:
				seen++
			}
		}
	}
	if seen < asked/10 || differing > 2 {
		t.Errorf("of %d pieces, %d are in sight, and the CPU and the GPU disagree on %d", asked, seen, differing)
	}
}
