//go:build !nowindow

package viewer

import (
	"image"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/internal/viewer/overlay"
)

// A layout is a way for two methods to share the window.
type layout int

const (
	wipe       layout = iota // one picture, of which each draws a half
	sideBySide               // a picture each, of the same view
)

func (s *display) split() bool { return len(s.panes) > 1 }

// pictures returns the number of pictures that lie next to each other in the window.
func (s *display) pictures() int {
	if s.layout == sideBySide {
		return len(s.panes)
	}
	return 1
}

// picture returns the pixels of a window that a pane's picture covers. All have one size, so in an odd width two
// share a column.
func (s *display) picture(pane int, window image.Point) image.Rectangle {
	if s.pictures() == 1 {
		return image.Rectangle{Max: window}
	}
	return image.Rect(0, 0, (window.X+1)/2, window.Y).Add(image.Pt(pane*window.X/2, 0))
}

// toggleSplit splits the screen in a layout. If it is split so already, it returns to the method on the left.
func (v *viewer) toggleSplit(l layout) error {
	before := v.display.layout
	v.display.layout = l
	switch {
	case !v.display.split():
		v.display.first = v.Method
		return v.addNext(1)
	case l == before:
		v.display.remove(1)
		v.Method = v.display.first
	}
	v.pacer.rest()
	return nil
}

// pictureBoxes returns where the pictures lie on the overlay, from the left.
func (v *viewer) pictureBoxes() (boxes []overlay.Box) {
	width, height := v.canvas.Size()
	width /= float64(v.display.pictures())
	for i := range v.display.pictures() {
		boxes = append(boxes, overlay.Box{X: float64(i) * width, Width: width, Height: height})
	}
	return boxes
}

// pictureAt returns the picture that a position is in, or nearest to.
func (v *viewer) pictureAt(at mgl64.Vec2) overlay.Box {
	boxes := v.pictureBoxes()
	if last := boxes[len(boxes)-1]; at[0] >= last.X {
		return last
	}
	return boxes[0]
}

const labelWidth = 200

// labelsLeft reports whether the left half has a label of its own. If that would lie under the status, the status
// stands for it.
func (v *viewer) labelsLeft() bool {
	width, _ := v.canvas.Size()
	return v.display.split() && (v.hideOverlay || width/2 >= panelWidth+labelWidth+3*margin)
}

// drawSplit draws the line between the halves, and their labels beside it.
func (v *viewer) drawSplit() {
	width, height := v.canvas.Size()
	v.canvas.Stroke(mgl64.Vec2{width / 2, 0}, mgl64.Vec2{width / 2, height}, overlay.Ink)
	if v.labelsLeft() {
		v.canvas.Table(width/2-margin-labelWidth, margin, labelWidth, v.paneRows(&v.display.panes[0]))
	}
	v.canvas.Table(width/2+margin, margin, labelWidth, v.paneRows(&v.display.panes[1]))
}
