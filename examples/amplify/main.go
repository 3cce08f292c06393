// Amplify is the planet command with one more method, whose vertices are made on the GPU:
//
//	go run . --lod amplify
//	go run . bench --lod amplify,roam -o out
//
// ROAM keeps a coarse mesh on the CPU. A vertex shader cuts each of its triangles into 16, and sets their corners on
// the ground. Every edge is cut alike, so there are no cracks. Nothing morphs, so it pops.
package main

import (
	"embed"
	"strconv"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/app"
	"github.com/planet/planet/gpu"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/roam"
	"github.com/planet/planet/shaders"
)

const (
	levels = 2                 // times that each edge is halved
	pieces = 1 << (2 * levels) // triangles made of each coarse one
	gain   = 2                 // the coarse mesh's error over the fine one's
)

//go:embed amplify.vert
var files embed.FS

var registration = gpu.Registration{
	Name: "amplify", Summary: "a coarse mesh, subdivided in a vertex shader",
	BaseTriangles: pieces * roam.BaseTriangles, NewMethod: newMethod,
}

func main() { app.Main(registration) }

type method struct {
	*gpu.ShaderMesh // gives Draw, Capture and Release

	scene  *gpu.Scene
	coarse lod.Refiner
	faces  *gpu.Buffer[lod.Face]
	array  *gpu.VertexArray
	count  int // of faces
}

func newMethod(scene *gpu.Scene, _ gpu.Options) (_ gpu.Method, err error) {
	m := &method{scene: scene, coarse: roam.New(scene.Terrain)}
	m.ShaderMesh, err = scene.NewShaderMesh(gpu.Stages{
		Files: []string{"amplify.vert"}, Defines: []string{"LEVELS " + strconv.Itoa(levels)},
		Library: shaders.Library{Extra: files},
	}, m.drawInstances)
	if err != nil {
		return nil, err
	}
	const vectors = 3 * gpu.VertexVectors // in a face
	m.faces = gpu.Keep(&m.Resources, gpu.NewBuffer[lod.Face]())
	m.array = gpu.Keep(&m.Resources, gpu.NewVertexArray(m.faces.ID(), vectors))
	for location := range uint32(vectors) {
		gl.VertexAttribDivisor(location, 1) // each face is an instance
	}
	return m, nil
}

func (m *method) Update(view lod.View, target lod.Target) (lod.Stats, error) {
	target.Error, target.Budget, target.NoMorph = gain*target.Error, max(target.Limit()/pieces, 1), true
	mesh, stats := m.coarse.Refine(view, target)
	if stats.Refused != nil {
		return stats, stats.Refused
	}
	m.count, stats.UploadedBytes = mesh.Size(), m.faces.Replace(mesh.Faces())
	stats.Triangles, stats.GPUBytes = pieces*m.count, m.faces.Bytes()
	return stats, m.scene.Err()
}

func (m *method) drawInstances(*gpu.Program) {
	m.array.Bind()
	gl.DrawArraysInstanced(gl.TRIANGLES, 0, 3*pieces, int32(m.count))
}
