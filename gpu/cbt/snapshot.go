package cbt

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/gpu"
)

// A snapshot is a copy of the state on its way to the CPU.
type snapshot struct {
	buffer uint32
	fence  uintptr // passed once the copy is made; 0 if none is under way
}

const stateBytes = int(unsafe.Sizeof(state{}))

func newSnapshot() *snapshot {
	s := &snapshot{}
	gl.GenBuffers(1, &s.buffer)
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, s.buffer)
	// With any other usage, radeonsi reads the buffer by a further copy, behind all the work that is queued.
	gl.BufferData(gl.COPY_WRITE_BUFFER, stateBytes, nil, gl.STREAM_READ)
	return s
}

func (s *snapshot) take(from *gpu.Buffer[state]) {
	gl.BindBuffer(gl.COPY_READ_BUFFER, from.ID())
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, s.buffer)
	gl.CopyBufferSubData(gl.COPY_READ_BUFFER, gl.COPY_WRITE_BUFFER, 0, 0, stateBytes)
	s.fence = gl.FenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)
}

// collect reads the copy, if one was taken. It waits for the GPU if that has not yet made it.
func (s *snapshot) collect(into *state) {
	if s.fence == 0 {
		return
	}
	gl.ClientWaitSync(s.fence, gl.SYNC_FLUSH_COMMANDS_BIT, 0) // so that gpu.Calls can tell whether the read waits
	gl.BindBuffer(gl.COPY_READ_BUFFER, s.buffer)
	var copied state // cgo may not be given memory that also holds pointers
	gl.GetBufferSubData(gl.COPY_READ_BUFFER, 0, stateBytes, unsafe.Pointer(&copied))
	*into = copied
	s.discard()
}

func (s *snapshot) discard() {
	gl.DeleteSync(s.fence) // 0 is ignored
	s.fence = 0
}

func (s *snapshot) Release() {
	s.discard()
	gl.DeleteBuffers(1, &s.buffer)
}
