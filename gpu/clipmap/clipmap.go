// Package clipmap draws a planet as a geometry clipmap, after Losasso and Hoppe (2004) and Asirvatham and Hoppe (2005).
//
// Each level is a regular grid over the ten rhombi of the icosahedron, twice as fine as the last, of which a window
// around the point below the eye is kept. Windows are addressed toroidally, by blocks, so only the blocks that enter
// are computed and uploaded. A level is drawn as a ring around the next finer one, and toward its rim the vertex shader
// blends it into the next coarser. Within a ring the grid ignores the ground. Only the ring's radius follows it.
package clipmap

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"time"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/shaders"
)

const (
	// BaseTriangles is the size of the coarsest mesh.
	BaseTriangles = rhombi * 2 * minSide * minSide
)

// Widths of the transition region, as shares of a ring's radius. A wide one morphs more slowly, and takes more
// triangles.
const (
	MinTransition     = 0.05
	DefaultTransition = 0.2
	MaxTransition     = 0.4
)

//go:embed shaders
var shaderFiles embed.FS

type method struct {
	*gpu.ShaderMesh
	scene     *gpu.Scene
	vertices  *gpu.Mirror[vertex]
	triangles *gpu.Buffer[icosphere.Triangle]
	array     *gpu.VertexArray
	uploaded  *grid // whose patterns the triangles are
	clipmap   *clipmap
	failed    error
}

// New returns the method for a scene, with transition regions of a width from [MinTransition] to [MaxTransition].
func New(scene *gpu.Scene, transition float64) (gpu.Method, error) {
	if !(transition >= MinTransition && transition <= MaxTransition) {
		return nil, fmt.Errorf("the transition is %v, but must be from %v to %v",
			transition, MinTransition, MaxTransition)
	}
	folder, _ := fs.Sub(shaderFiles, "shaders") // only a malformed name fails
	stages := gpu.Stages{Files: []string{"clipmap.vert"}, Library: shaders.Library{Extra: folder}}
	m := &method{scene: scene, clipmap: newClipmap(scene.Terrain, transition)}
	var err error
	if m.ShaderMesh, err = scene.NewShaderMesh(stages, m.draw); err != nil {
		return nil, err
	}
	if m.vertices, err = gpu.NewMirror[vertex](scene.Context); err != nil {
		m.Release()
		return nil, err
	}
	gpu.Keep(&m.Resources, m.vertices)
	m.triangles = gpu.Keep(&m.Resources, gpu.NewBuffer[icosphere.Triangle]())
	m.array = gpu.Keep(&m.Resources, gpu.NewVertexArray(m.vertices.ID(), gpu.VertexVectors))
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, m.triangles.ID())
	return m, nil
}

func (m *method) Update(view lod.View, target lod.Target) (lod.Stats, error) {
	if err := cmp.Or(view.Check(), target.Check()); err != nil {
		return lod.Stats{Refused: err}, err
	}
	if m.failed != nil {
		return lod.Stats{}, m.failed
	}
	stats := m.clipmap.update(view, target)
	start, p := time.Now(), m.clipmap.pyramid
	if p.grid != m.uploaded {
		m.uploaded, stats.UploadedBytes = p.grid, m.triangles.Replace(p.grid.triangles)
	}
	stats.UploadedBytes += m.vertices.Follow(p.vertices, p.changed)
	stats.Upload, stats.GPUBytes = time.Since(start), m.vertices.Bytes()+m.triangles.Bytes()
	m.failed = m.scene.Err()
	return stats, m.failed
}

// draw makes one call for each level, the finest first, since near ground hides far ground.
func (m *method) draw(program *gpu.Program) {
	if m.failed != nil {
		return
	}
	c, radius := m.clipmap, m.scene.Terrain.Radius()
	var hi, lo mgl64.Vec3 // halves of 24 bits, which float32 holds exactly
	for axis, x := range c.view.Over {
		hi[axis], lo[axis] = float64(x>>24), float64(x&(1<<24-1))
	}
	program.SetVec3("nadirHi", hi)
	program.SetVec3("nadirLo", lo)
	program.SetFloat("lift", c.drawn.lift/radius)
	m.array.Bind()
	for level, list := range slices.Backward(c.selection.lists[:c.selection.levels]) {
		if len(list.counts) == 0 {
			continue
		}
		start, perMetre := c.blend(level)
		program.SetVec2("transition", mgl64.Vec2{start / radius, perMetre * radius})
		program.SetFloat("level", float64(c.pyramid.grid.depth+level))
		starts := (*unsafe.Pointer)(unsafe.Pointer(&list.starts[0])) // offsets, which OpenGL types as pointers
		gl.MultiDrawElementsBaseVertex(gl.TRIANGLES, &list.counts[0], gl.UNSIGNED_INT, starts,
			int32(len(list.counts)), &list.offsets[0])
	}
}
