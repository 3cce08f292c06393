package gpu

import (
	"time"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/lod"
)

// adapter keeps a copy of a refiner's mesh on the GPU.
type adapter struct {
	Resources
	scene     *Scene
	refiner   lod.Refiner
	program   *Program
	uploader  *uploader
	vertices  *Buffer[lod.Vertex]
	triangles *Buffer[icosphere.Triangle]
	array     *VertexArray

	vertexCount, triangleCount int
	parts                      []lod.Part // never nil
	// The parts as OpenGL takes them.
	counts, offsets []int32
	starts          []uintptr

	failed error
}

// Adapt makes a refiner drawable. Each update uploads the ranges that the refiner reports as changed, in a few calls.
func (s *Scene) Adapt(refiner lod.Refiner) (Method, error) {
	program, err := s.NewProgram(Stages{Files: []string{"mesh.vert", "surface.frag"}})
	if err != nil {
		return nil, err
	}
	a := &adapter{scene: s, refiner: refiner, parts: []lod.Part{}}
	a.program = Keep(&a.Resources, program)
	if a.uploader, err = newUploader(s.Context); err != nil {
		a.Release()
		return nil, err
	}
	Keep(&a.Resources, a.uploader)
	a.vertices = Keep(&a.Resources, NewBuffer[lod.Vertex]())
	a.triangles = Keep(&a.Resources, NewBuffer[icosphere.Triangle]())
	a.array = Keep(&a.Resources, NewVertexArray(a.vertices.ID(), VertexVectors))
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, a.triangles.ID())
	return a, nil
}

func (a *adapter) Update(view lod.View, target lod.Target) (lod.Stats, error) {
	if a.failed != nil {
		return lod.Stats{}, a.failed
	}
	mesh, stats := a.refiner.Refine(view, target)
	if stats.Refused != nil {
		return stats, stats.Refused
	}
	start := time.Now()
	stats.UploadedBytes = upload(a.uploader, a.vertices, mesh.Vertices, mesh.ChangedVertices) +
		upload(a.uploader, a.triangles, mesh.Triangles, mesh.ChangedTriangles)
	a.list(mesh)
	stats.Upload = time.Since(start)
	stats.Triangles, stats.GPUBytes = mesh.Size(), a.vertices.Bytes()+a.triangles.Bytes()+a.uploader.staging.Bytes()
	a.failed = a.scene.Err()
	return stats, a.failed
}

// list notes what there is to draw.
func (a *adapter) list(mesh *lod.Mesh) {
	a.vertexCount, a.triangleCount = len(mesh.Vertices), len(mesh.Triangles)
	if a.parts = append(a.parts[:0], mesh.Parts...); mesh.Parts == nil {
		a.parts = append(a.parts, lod.Part{Triangles: lod.Range{To: a.triangleCount}})
	}
	a.counts, a.offsets, a.starts = a.counts[:0], a.offsets[:0], a.starts[:0]
	for _, part := range a.parts {
		a.counts = append(a.counts, int32(3*(part.Triangles.To-part.Triangles.From)))
		a.offsets = append(a.offsets, int32(part.Offset))
		a.starts = append(a.starts, uintptr(a.triangles.bytes(part.Triangles.From)))
	}
}

func (a *adapter) Draw() {
	if len(a.parts) == 0 || a.failed != nil {
		return
	}
	a.program.Use()
	a.array.Bind()
	starts := (*unsafe.Pointer)(unsafe.Pointer(&a.starts[0])) // offsets into the buffer, which OpenGL types as pointers
	gl.MultiDrawElementsBaseVertex(gl.TRIANGLES, &a.counts[0], gl.UNSIGNED_INT, starts,
		int32(len(a.parts)), &a.offsets[0])
}

// Capture reads the buffers back, rather than asking the refiner, so that a missed upload shows.
func (a *adapter) Capture() ([]lod.Face, error) {
	if a.failed != nil {
		return nil, a.failed
	}
	mesh := lod.Mesh{
		Vertices: make([]lod.Vertex, a.vertexCount), Triangles: make([]icosphere.Triangle, a.triangleCount),
		Parts: a.parts,
	}
	a.vertices.Read(0, mesh.Vertices)
	a.triangles.Read(0, mesh.Triangles)
	return mesh.Faces(), a.scene.Err()
}
