package gpu

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/lod"
)

const (
	wordBytes    = 4
	maxCopies    = 12      // to one buffer in one update
	chunkWords   = 256     // the most that a work group of scatter.comp moves
	headerWords  = 3       // that describe a chunk to it
	maxChunks    = 65535   // work groups that OpenGL guarantees
	storageBytes = 1 << 24 // of a storage buffer, likewise
)

// An uploader brings scattered changes into buffers that earlier frames may still be drawing from. Writing there
// would stall some drivers until those frames are done. So the changes go into fresh memory in one call, and the GPU
// moves them to their places when it gets that far: by a few copies, or by a compute shader if there are many.
type uploader struct {
	Resources
	staging    *Buffer[uint32]
	scatter    *Program // nil without compute shaders
	maxStorage int      // bytes
	words      []uint32
	spans      []lod.Range // in words
	gaps       []int
}

func newUploader(c *Context) (*uploader, error) {
	u := &uploader{maxStorage: storageBytes}
	if c.AtLeast(4, 3) {
		program, err := c.NewProgram(Stages{Files: []string{"scatter.comp"}})
		if err != nil {
			return nil, err
		}
		var limit int64
		gl.GetInteger64v(gl.MAX_SHADER_STORAGE_BLOCK_SIZE, &limit)
		u.scatter, u.maxStorage = Keep(&u.Resources, program), int(limit)
	}
	u.staging = Keep(&u.Resources, NewBuffer[uint32]())
	return u, nil
}

// upload makes a buffer equal to elements, given the ranges in which it differs. It returns the bytes that it sent.
// The size of an element must be a multiple of 4 bytes.
func upload[T any](u *uploader, buffer *Buffer[T], elements []T, changed []lod.Range) (bytes int) {
	size := buffer.bytes(1) / wordBytes
	if len(elements) > buffer.Cap() {
		return buffer.Replace(elements)
	}
	u.spans = u.spans[:0]
	for _, r := range changed {
		if r.To > r.From {
			u.spans = append(u.spans, lod.Range{From: r.From * size, To: r.To * size})
		}
	}
	if len(u.spans) == 0 {
		return 0
	}
	words := unsafe.Slice((*uint32)(unsafe.Pointer(&elements[0])), len(elements)*size)
	scatters := len(u.spans) > maxCopies && u.scatter != nil && buffer.Bytes() <= u.maxStorage &&
		u.chunks() <= maxChunks
	if !scatters {
		u.join(maxCopies)
	}
	switch {
	case 4*u.total() > 3*len(words): // gathering so much takes longer than sending it all
		return buffer.Replace(elements)
	case scatters:
		return u.scatterTo(buffer.id, words)
	default:
		return u.copyTo(buffer.id, words)
	}
}

func (u *uploader) total() (words int) {
	for _, s := range u.spans {
		words += s.To - s.From
	}
	return words
}

func (u *uploader) chunks() (count int) {
	for _, s := range u.spans {
		count += (s.To - s.From + chunkWords - 1) / chunkWords
	}
	return count
}

// join closes the smallest gaps between the spans, until at most some spans are left.
func (u *uploader) join(most int) {
	if len(u.spans) <= most {
		return
	}
	slices.SortFunc(u.spans, func(a, b lod.Range) int { return cmp.Compare(a.From, b.From) })
	u.gaps = u.gaps[:0]
	for i, s := range u.spans[1:] {
		u.gaps = append(u.gaps, s.From-u.spans[i].To)
	}
	slices.Sort(u.gaps)
	widest := u.gaps[len(u.gaps)-most] // that is closed
	joined := u.spans[:1]
	for _, s := range u.spans[1:] {
		if last := &joined[len(joined)-1]; s.From-last.To <= widest {
			last.To = max(last.To, s.To)
		} else {
			joined = append(joined, s)
		}
	}
	u.spans = joined
}

// stage sends the words that are waiting, followed by those of the spans.
func (u *uploader) stage(words []uint32) (bytes int) {
	for _, s := range u.spans {
		u.words = append(u.words, words[s.From:s.To]...)
	}
	bytes = u.staging.stream(u.words)
	u.words = u.words[:0]
	return bytes
}

func (u *uploader) copyTo(buffer uint32, words []uint32) (bytes int) {
	bytes = u.stage(words)
	gl.BindBuffer(gl.COPY_READ_BUFFER, u.staging.id)
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, buffer)
	from := 0
	for _, s := range u.spans {
		gl.CopyBufferSubData(gl.COPY_READ_BUFFER, gl.COPY_WRITE_BUFFER, from*wordBytes, s.From*wordBytes,
			(s.To-s.From)*wordBytes)
		from += s.To - s.From
	}
	return bytes
}

func (u *uploader) scatterTo(buffer uint32, words []uint32) (bytes int) {
	chunks := u.chunks()
	from := headerWords * chunks
	for _, s := range u.spans {
		for to := s.From; to < s.To; to += chunkWords {
			count := min(chunkWords, s.To-to)
			u.words = append(u.words, uint32(from), uint32(to), uint32(count))
			from += count
		}
	}
	bytes = u.stage(words)
	gl.BindBufferBase(gl.SHADER_STORAGE_BUFFER, 0, u.staging.id)
	gl.BindBufferBase(gl.SHADER_STORAGE_BUFFER, 1, buffer)
	u.scatter.Use()
	gl.DispatchCompute(uint32(chunks), 1, 1)
	gl.MemoryBarrier(gl.VERTEX_ATTRIB_ARRAY_BARRIER_BIT | gl.ELEMENT_ARRAY_BARRIER_BIT | gl.BUFFER_UPDATE_BARRIER_BIT |
		gl.SHADER_STORAGE_BARRIER_BIT)
	gl.UseProgram(0) // or Mesa keeps the next program in the place of the compute stage, even once it is deleted
	return bytes
}
