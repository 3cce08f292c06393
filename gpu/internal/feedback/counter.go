package feedback

import "github.com/go-gl/gl/v4.1-core/gl"

// A Counter counts the records that a pass sends to a stream, whether or not they have room.
type Counter struct{ query uint32 }

// NewCounter returns a counter.
func NewCounter() *Counter {
	c := &Counter{}
	gl.GenQueries(1, &c.query)
	return c
}

// Release frees the counter.
func (c *Counter) Release() { gl.DeleteQueries(1, &c.query) }

// Count returns the count of the last pass that had the counter. It waits for the GPU if that pass is not yet done.
func (c *Counter) Count() int {
	var ready, count uint32
	gl.GetQueryObjectuiv(c.query, gl.QUERY_RESULT_AVAILABLE, &ready) // so that gpu.Calls can tell whether this waits
	gl.GetQueryObjectuiv(c.query, gl.QUERY_RESULT, &count)
	return int(count)
}

// Await is like Count, for a pass that has only just been issued. It counts as a wait on any driver.
func (c *Counter) Await() int {
	var count uint32
	gl.GetQueryObjectuiv(c.query, gl.QUERY_RESULT, &count)
	return int(count)
}
