package gpu

import (
	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/noise"
	"github.com/planet/planet/terrain"
)

// A Sampler evaluates a terrain on the GPU, with the code that methods and shading use.
type Sampler struct {
	resources Resources
	scene     *Scene
	program   *Program
	points    *Buffer[lod.Vertex]
	fields    *Buffer[rawFields]
	array     *VertexArray
}

// rawFields are a point's outputs.
type rawFields struct {
	gradient [3]float32 // of the height, per radius
	values   [terrain.SampleFields]float32
	water    [terrain.WaterFields]float32
	_        [3]float32
}

// NewSampler builds a sampler.
func (s *Scene) NewSampler() (*Sampler, error) {
	program, err := s.NewProgram(Stages{Files: []string{"sample.vert"}, Feedback: []string{"fields"}})
	if err != nil {
		return nil, err
	}
	m := &Sampler{scene: s}
	m.program = Keep(&m.resources, program)
	m.points, m.fields = Keep(&m.resources, NewBuffer[lod.Vertex]()), Keep(&m.resources, NewBuffer[rawFields]())
	m.array = Keep(&m.resources, NewVertexArray(m.points.ID(), VertexVectors))
	return m, nil
}

// Release frees the sampler, but not its scene.
func (m *Sampler) Release() { m.resources.Release() }

// run returns the outputs at some points.
func (m *Sampler) run(points []icosphere.Point) []rawFields {
	if len(points) == 0 {
		return nil
	}
	vertices, raw := make([]lod.Vertex, len(points)), make([]rawFields, len(points))
	for i, p := range points {
		vertices[i].Point = p
	}
	m.points.Reserve(len(points))
	m.fields.Reserve(len(points))
	m.points.Write(0, vertices)
	m.scene.Prepare()
	m.program.Use()
	m.array.Bind()
	m.fields.Receive(0, 0)
	FeedBack(len(points))
	m.fields.Read(0, raw)
	return raw
}

// Waters fills waters, which must be as long as points.
func (m *Sampler) Waters(points []icosphere.Point, waters []terrain.Water) error {
	for i, raw := range m.run(points) {
		var fields [terrain.WaterFields]noise.Sample
		for f, value := range raw.water {
			fields[f].Value = value
		}
		waters[i] = m.scene.Terrain.WaterOf(raw.values[0], &fields)
	}
	return m.scene.Err()
}

// Samples fills samples, which must be as long as points.
func (m *Sampler) Samples(points []icosphere.Point, samples []terrain.Sample) error {
	raw, perMetre := m.run(points), float32(1/m.scene.Terrain.Radius())
	for i, p := range points {
		var fields [terrain.SampleFields]noise.Sample
		for f, value := range raw[i].values {
			fields[f].Value = value
		}
		for axis, slope := range raw[i].gradient {
			fields[0].Gradient[axis] = slope * perMetre
		}
		samples[i] = m.scene.Terrain.SampleOf(p, &fields)
	}
	return m.scene.Err()
}

// FeedBack runs the program in use on the first points of the bound vertex array, for its transform feedback alone.
func FeedBack(points int) {
	gl.Enable(gl.RASTERIZER_DISCARD)
	gl.BeginTransformFeedback(gl.POINTS)
	gl.DrawArrays(gl.POINTS, 0, int32(points))
	gl.EndTransformFeedback()
	gl.Disable(gl.RASTERIZER_DISCARD)
}
