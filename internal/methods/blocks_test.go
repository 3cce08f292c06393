package methods_test

import (
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/render"
)

// Each uniform block is declared in GLSL and as a Go struct. A field that only one of them has shows in their sizes.
func TestUniformBlocksHaveTheSizesThatTheDriverGivesThem(t *testing.T) {
	eachMethod(t, testworld.New(t, "tiny"), func(r rig) {
		view := testworld.Descent(r.Terrain, size)[0].View
		r.settle(view, lod.Target{Error: 8})
		frame := render.Frame{View: view, Show: render.Mask}
		if r.Name == "roam" { // once is enough for the passes that shade
			frame.Show, frame.Quality = render.Shaded, render.Low
		}
		r.must(r.renderer.Draw(r.method, frame))
		checked := 0
		for program := range uint32(1000) {
			var blocks int32
			if gl.IsProgram(program) {
				gl.GetProgramiv(program, gl.ACTIVE_UNIFORM_BLOCKS, &blocks)
			}
			for block := range uint32(blocks) {
				name, inGLSL, inGo := blockSizes(program, block)
				// The terrain's block is as long as its program needs, and its buffer as long as any can be.
				if checked++; inGo != inGLSL && (name != "NoiseWords" || inGo < inGLSL) {
					r.Errorf("the block %s has %d bytes in GLSL and %d in Go", name, inGLSL, inGo)
				}
			}
		}
		if checked == 0 {
			r.Error("no block was found")
		}
	})
}

// blockSizes returns the bytes that a block needs, rounded up to a vec4, and those of the buffer bound to it.
func blockSizes(program, block uint32) (name string, needed, bound int32) {
	var text [64]uint8
	var binding, buffer int32
	gl.GetActiveUniformBlockName(program, block, int32(len(text)), nil, &text[0])
	gl.GetActiveUniformBlockiv(program, block, gl.UNIFORM_BLOCK_DATA_SIZE, &needed)
	gl.GetActiveUniformBlockiv(program, block, gl.UNIFORM_BLOCK_BINDING, &binding)
	gl.GetIntegeri_v(gl.UNIFORM_BUFFER_BINDING, uint32(binding), &buffer)
	gl.BindBuffer(gl.COPY_READ_BUFFER, uint32(buffer))
	gl.GetBufferParameteriv(gl.COPY_READ_BUFFER, gl.BUFFER_SIZE, &bound)
	return gl.GoStr(&text[0]), (needed + 15) &^ 15, bound
}
