package overlay

import (
	"image/color"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
)

// The colours of the overlay.
var (
	Ink    = color.NRGBA{238, 240, 244, 255}
	Faint  = color.NRGBA{168, 176, 190, 255}
	Accent = color.NRGBA{255, 200, 80, 255}
	Alarm  = color.NRGBA{255, 130, 115, 255}
	Paper  = color.NRGBA{12, 16, 24, 200}
	Groove = color.NRGBA{255, 255, 255, 45}
)

// Margin is the space between boxes and around their content, in points.
const Margin = 8

// A Pointer is the mouse's left button since the last frame, so that nothing is lost when frames are slow.
type Pointer struct {
	At, PressedAt mgl64.Vec2
	Down          bool
	Released      bool
}

// Holding reports whether the button is down, or has just come up, from a press in a box.
func (p Pointer) Holding(b Box) bool { return (p.Down || p.Released) && b.Holds(p.PressedAt) }

// Clicked reports whether the button went down and has just come up in a box.
func (p Pointer) Clicked(b Box) bool { return p.Released && b.Holds(p.PressedAt) && b.Holds(p.At) }

// SliderHeight is the height of a slider with its label.
const SliderHeight = Line + 12

// Slider draws a labelled slider at a share from 0 to 1. While it is held it returns the share under the pointer.
// The label is given the share to show.
func (c *Canvas) Slider(
	p Pointer, b Box, share float64, label func(share float64) (name, value string),
) (_ float64, held bool) {
	if held = p.Holding(b); held {
		share = (p.At[0] - b.X) / b.Width
	}
	share = mgl64.Clamp(share, 0, 1)
	name, value := label(share)
	c.Text(b.X, b.Y, name, Faint)
	c.Text(b.X+b.Width-c.Width(value), b.Y, value, Ink)
	c.Fill(Box{b.X, b.Y + Line + 3, b.Width, 4}, Groove)
	c.Fill(Box{b.X + share*(b.Width-6), b.Y + Line, 6, 10}, Accent)
	return share, held
}

// Button draws a button, and reports whether it was clicked.
func (c *Canvas) Button(p Pointer, b Box, label string, chosen bool) bool {
	c.Fill(b, Groove)
	if b.Holds(p.At) {
		c.Fill(b, Groove)
	}
	ink := Ink
	if chosen {
		ink = Accent
	}
	c.Text(b.X+(b.Width-c.Width(label))/2, b.Y+(b.Height-Line)/2, label, ink)
	return p.Clicked(b)
}

// ScrollBar marks, at the right edge of a box, which part of a taller content it shows.
func (c *Canvas) ScrollBar(b Box, content, scrolled float64) {
	const width = 3
	if share := b.Height / content; share < 1 {
		c.Fill(Box{b.X + b.Width - width, b.Y + share*scrolled, width, share * b.Height}, Faint)
	}
}

// Notice writes text on paper, centred and wrapped, and ending at a height.
func (c *Canvas) Notice(bottom float64, text string, ink color.NRGBA) {
	window, _ := c.Size()
	lines, width := []string{""}, 0.0
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; lines[last] != "" && c.Width(lines[last]+word) > min(window-4*Margin, 640) {
			lines = append(lines, "")
		}
		lines[len(lines)-1] += word + " "
		width = max(width, c.Width(lines[len(lines)-1]))
	}
	top := bottom - Margin - float64(len(lines)*Line)
	c.Fill(Box{(window-width)/2 - Margin, top - Margin, width + 2*Margin, bottom - top + Margin}, Paper)
	for i, line := range lines {
		c.Text((window-width)/2, top+float64(i*Line), line, ink)
	}
}
