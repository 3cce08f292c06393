// Package gpu wraps OpenGL 4.1 core: contexts, programs, buffers and textures, a terrain's resources, and the
// interface of a method that can be drawn. Methods that run on the GPU are its subpackages.
//
// OpenGL belongs to one thread. Everything here must be called from the goroutine that made the [Context], and
// every resource is freed by its Release method, never by the garbage collector.
package gpu

import (
	"errors"
	"fmt"
	"runtime/cgo"
	"strings"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/planet/planet/internal/system/driverhelp"
)

// A Driver describes an OpenGL implementation.
type Driver struct {
	Vendor, Renderer, Version string
	Major, Minor              int
	Software                  bool // it runs on the CPU, so its times say nothing about a GPU
	MaxSize                   int  // the longest side of a framebuffer, in pixels
	Timestamps                bool // it has a clock for queries; OpenGL allows it to have none
}

// AtLeast reports whether the driver has a version of OpenGL. Calling a function that it lacks is a crash.
func (d Driver) AtLeast(major, minor int) bool {
	return d.Major > major || d.Major == major && d.Minor >= minor
}

// A Context is a current OpenGL context.
type Context struct {
	Driver
	Device int // the number of a headless context's [Device]

	blocks      map[string]uint32 // the binding point of each uniform block, by name
	bare        uint32            // a vertex array with no attributes
	clipControl bool              // the driver can map clip space's z to depth without a shift
	zeroToOne   bool              // and is set to
	onWait      cgo.Handle
	listen      func(message string)
	release     func()
}

// Attach takes up the context that is current on this thread, such as a window's, given its way to find functions.
func Attach(procAddress func(name string) unsafe.Pointer) (*Context, error) {
	if err := gl.InitWithProcAddrFunc(counting(procAddress)); err != nil {
		return nil, fmt.Errorf("OpenGL 4.1 is needed, but the driver lacks %w. %s", err, driverhelp.Advice())
	}
	text := func(name uint32) string { return gl.GoStr(gl.GetString(name)) }
	d := Driver{Vendor: text(gl.VENDOR), Renderer: text(gl.RENDERER), Version: text(gl.VERSION)}
	if _, err := fmt.Sscanf(d.Version, "%d.%d", &d.Major, &d.Minor); err != nil || !d.AtLeast(4, 1) {
		return nil, fmt.Errorf("OpenGL 4.1 is needed, but %s only has %s. %s",
			d.Renderer, d.Version, driverhelp.Advice())
	}
	for _, name := range []string{"llvmpipe", "softpipe", "swiftshader", "software", "basic render"} {
		d.Software = d.Software || strings.Contains(strings.ToLower(d.Renderer), name)
	}
	var size, clockBits int32
	var viewport [2]int32
	gl.GetIntegerv(gl.MAX_TEXTURE_SIZE, &size)
	gl.GetIntegerv(gl.MAX_VIEWPORT_DIMS, &viewport[0])
	gl.GetQueryiv(gl.TIMESTAMP, gl.QUERY_COUNTER_BITS, &clockBits)
	d.MaxSize, d.Timestamps = int(min(size, viewport[0], viewport[1])), clockBits > 0
	gl.GetError() // a driver with no clock may also refuse the question
	c := &Context{Driver: d, blocks: map[string]uint32{}, clipControl: hasExtension("GL_ARB_clip_control")}
	gl.GenVertexArrays(1, &c.bare)
	gl.Enable(gl.TEXTURE_CUBE_MAP_SEAMLESS) // at once, since llvmpipe compiles every shader again when it changes
	gl.PixelStorei(gl.PACK_ALIGNMENT, 1)
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 1)
	return c, nil
}

func hasExtension(name string) bool {
	var count int32
	gl.GetIntegerv(gl.NUM_EXTENSIONS, &count)
	for i := range uint32(count) {
		if gl.GoStr(gl.GetStringi(gl.EXTENSIONS, i)) == name {
			return true
		}
	}
	return false
}

// setDepthRange chooses whether clip space's z runs from 0 to 1, or from −1 as OpenGL has it at first.
func (c *Context) setDepthRange(zeroToOne bool) {
	if c.zeroToOne == zeroToOne {
		return
	}
	if c.zeroToOne = zeroToOne; zeroToOne {
		gl.ClipControl(gl.LOWER_LEFT, gl.ZERO_TO_ONE)
	} else {
		gl.ClipControl(gl.LOWER_LEFT, gl.NEGATIVE_ONE_TO_ONE)
	}
}

// Release frees the context's own resources, and the context itself if [Headless] or [HeadlessOn] made it.
func (c *Context) Release() {
	c.OnWait(nil)
	gl.DeleteVertexArrays(1, &c.bare)
	if c.release != nil {
		c.release()
	}
}

// ErrMemory means that the driver could not allocate what was asked of it.
var ErrMemory = errors.New("the graphics driver is out of memory; try a smaller --size or a larger --error")

// Err returns an error if any OpenGL call has failed since it was last called.
func (c *Context) Err() (err error) {
	// A driver may keep a flag for each of the eight kinds, and gives them in any order. Others follow from
	// a lack of memory.
	for range 8 {
		switch code := gl.GetError(); {
		case code == gl.NO_ERROR:
			return err
		case code == gl.OUT_OF_MEMORY:
			err = ErrMemory
		case err == nil:
			err = fmt.Errorf("OpenGL error %#04x on %s", code, c.Renderer)
		}
	}
	return err
}

// Finish waits until the GPU has done all that it was given.
func (c *Context) Finish() { gl.Finish() }

// Fill runs the program in use on every pixel of the viewport. Its vertex shader must be screen.vert.
func (c *Context) Fill() {
	gl.BindVertexArray(c.bare)
	gl.DrawArrays(gl.TRIANGLES, 0, 3)
}

func (c *Context) blockBinding(name string) uint32 {
	if _, ok := c.blocks[name]; !ok {
		c.blocks[name] = uint32(len(c.blocks))
	}
	return c.blocks[name]
}
