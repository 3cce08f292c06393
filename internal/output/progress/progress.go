// Package progress tells the user how far a long job has come, and how long it has to go.
package progress

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"
)

// A Bar is redrawn in place on a terminal. Elsewhere, such as in a job's log, it writes a line now and then.
// A job that ends within the first interval shows nothing.
type Bar struct {
	out          io.Writer
	unit         string
	total        int
	terminal     bool
	start, shown time.Time
}

// New starts the clock on a job of some units, such as "runs".
func New(out io.Writer, total int, unit string) *Bar {
	b := &Bar{out: out, unit: unit, total: total, start: time.Now()}
	if file, ok := out.(*os.File); ok {
		info, err := file.Stat()
		b.terminal = err == nil && info.Mode()&os.ModeCharDevice != 0
	}
	b.shown = b.start
	return b
}

// Set reports that some units, one or more, are done.
func (b *Bar) Set(done int) {
	const width = 30
	interval, now := 10*time.Second, time.Now()
	if b.terminal {
		interval = time.Second / 4
	}
	if now.Sub(b.shown) < interval {
		return
	}
	b.shown = now
	left := now.Sub(b.start) / time.Duration(done) * time.Duration(b.total-done)
	text := fmt.Sprintf("%d of %d %s, about %v left", done, b.total, b.unit, left.Round(time.Second))
	if filled := width * done / b.total; b.terminal {
		b.print("\r[" + strings.Repeat("=", filled) + strings.Repeat(" ", width-filled) + "] " + text + "\x1b[K")
	} else {
		b.print("planet: " + text + "\n")
	}
}

// Close clears the bar.
func (b *Bar) Close() {
	if b.terminal && b.shown != b.start {
		b.print("\r\x1b[K")
	}
}

func (b *Bar) print(text string) { _, _ = io.WriteString(b.out, text) } // the job matters more than its bar
