package overlay

import (
	"cmp"
	"image/color"
)

// A Row is a line of a table.
type Row struct {
	Name, Value string
	Ink         color.NRGBA // of the value; [Ink] if unset
}

// Table writes rows on paper, with names on the left and values on the right. It returns the height at which it ends.
func (c *Canvas) Table(left, top, width float64, rows []Row) float64 {
	height := float64(len(rows)*Line + Margin)
	c.Fill(Box{left, top, width, height}, Paper)
	for i, row := range rows {
		y := top + Margin/2 + float64(i*Line)
		value := c.shorten(row.Value, width-2*Margin-c.Width(row.Name+" "))
		c.Text(left+Margin, y, row.Name, Faint)
		c.Text(left+width-Margin-c.Width(value), y, value, cmp.Or(row.Ink, Ink))
	}
	return top + height
}

// shorten drops the end of a text that is longer than a width.
func (c *Canvas) shorten(text string, width float64) string {
	for kept := []rune(text); len(kept) > 0 && c.Width(text) > width; {
		kept = kept[:len(kept)-1]
		text = string(kept) + "…"
	}
	return text
}
