//go:build !nowindow

package viewer

import (
	"fmt"
	"image/color"
	"math"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/viewer/overlay"
)

const (
	margin     = overlay.Margin
	panelWidth = 256
)

// paintOverlay draws all that lies over the picture, and runs its controls.
func (v *viewer) paintOverlay() error {
	if err := v.canvas.Begin(v.window.pixels(), v.window.scale()); err != nil {
		return err
	}
	v.input.covered = v.input.covered[:0]
	width, height := v.canvas.Size()
	if v.display.frozen != nil {
		for _, picture := range v.pictureBoxes() {
			v.drawFrustum(picture)
		}
	}
	if !v.hideOverlay {
		v.drawStatus()
		v.drawMap(overlay.Box{X: margin, Y: height - margin - panelWidth/2, Width: panelWidth, Height: panelWidth / 2})
	}
	if v.display.split() {
		v.drawSplit()
	}
	if v.showPanel {
		v.drawPanel(width - margin - panelWidth)
	}
	bottom := height - margin
	if width < 4*panelWidth+2*margin && !v.hideOverlay { // too narrow for a notice beside the map
		bottom -= panelWidth/2 + margin
	}
	switch n := v.notice; {
	case v.showHelp:
		v.drawHelp()
	case n.text != "" && (n.until.IsZero() || time.Now().Before(n.until)):
		v.canvas.Notice(bottom, n.text, n.ink)
	case !v.helped && !v.hideOverlay:
		v.canvas.Notice(bottom, fmt.Sprintf(
			"Drag, scroll or double-click. 4 flies to a coast, %s has the settings, and %s all the keys.",
			keyName(glfw.KeyO), keyName(glfw.KeyH)), overlay.Accent)
	}
	v.canvas.Paint()
	return nil
}

func length(metres float64) string {
	if math.Abs(metres) < 10e3 {
		return fmt.Sprintf("%.1f m", metres)
	}
	return fmt.Sprintf("%.1f km", metres/1000)
}

// bearing writes a heading in degrees, with the nearest point of the compass.
func bearing(heading float64) string {
	points := [...]string{"N", "NE", "E", "SE", "S", "SW", "W", "NW"}
	degrees := (int(math.Round(heading))%360 + 360) % 360
	return fmt.Sprintf("%d° %s", degrees, points[(degrees+22)/45%len(points)])
}

func (v *viewer) drawStatus() {
	bottom := v.canvas.Table(margin, margin, panelWidth, v.statusRows())
	if v.Frame.Show == ShowError {
		bottom = v.drawLegend(bottom)
	}
	v.drawGraph(bottom)
}

func (v *viewer) statusRows() []overlay.Row {
	latitude, longitude := v.pilot.Over.LatLon()
	var under spot
	if v.input.hovering {
		under = v.spot.Latest()
	}
	rows := []overlay.Row{
		{Name: v.World.Spec.Preset(), Value: fmt.Sprint("seed ", v.World.Spec.Seed)},
		{Name: "place", Value: fmt.Sprintf("%.4f°, %.4f°", latitude, longitude)},
		{Name: "heading", Value: bearing(v.pilot.Heading)},
		{Name: "altitude", Value: length(v.pilot.Altitude())},
		{Name: "speed", Value: length(v.speed) + "/s"},
		{Name: "cursor", Value: under.String()},
		{Name: string(v.Frame.Show), Value: fmt.Sprintf("%s, %d×%d", v.Frame.Quality, v.Frame.Size.X, v.Frame.Size.Y)},
	}
	if !v.labelsLeft() {
		rows = append(rows, v.paneRows(&v.display.panes[0])...)
	}
	for _, state := range []struct {
		holds bool
		text  string
	}{
		{v.display.frozen != nil, "mesh frozen"}, {v.Target.NoMorph, "morphing off"},
		{v.pilot.Walking, "walking"}, {v.recorder.active(), "recording"},
		{v.context.Software, "no GPU: drawn in software"},
	} {
		if state.holds {
			rows = append(rows, overlay.Row{Value: state.text, Ink: overlay.Accent})
		}
	}
	return rows
}

// paneRows say what a method has drawn.
func (v *viewer) paneRows(p *pane) []overlay.Row {
	rows := []overlay.Row{{Name: "method", Value: p.name}, {Name: "triangles", Value: fmt.Sprint(p.stats.Triangles)}}
	if v.Frame.Show == ShowError {
		rows = append(rows, v.errorRow(p))
	}
	if p.stats.OverBudget {
		rows = append(rows, overlay.Row{Value: "held back by the budget", Ink: overlay.Accent})
	}
	return rows
}

// The palette of Okabe and Ito, which colour-blind eyes can tell apart.
var stageColors = [len(stages)]color.NRGBA{
	{230, 159, 0, 255}, {86, 180, 233, 255}, {0, 158, 115, 255}, {240, 228, 66, 255}, {70, 130, 220, 255},
	{225, 110, 40, 255}, {204, 121, 167, 255},
}

// drawGraph stacks the stages of recent frames, the newest on the right.
func (v *viewer) drawGraph(top float64) {
	const height, barWidth = 36, 2
	const whole = height + 3*overlay.Line + 2*margin
	v.canvas.Fill(overlay.Box{X: margin, Y: top, Width: panelWidth, Height: whole}, overlay.Paper)
	v.canvas.Text(2*margin, top, "frame", overlay.Faint)
	latest := fmt.Sprintf("%.1f ms", v.meter.latest().Seconds()*1000)
	v.canvas.Text(panelWidth-v.canvas.Width(latest), top, latest, overlay.Ink)
	floor := top + overlay.Line + height + 2
	for ago := range v.meter.history {
		used := 0.0
		for stage, d := range v.meter.ago(ago) {
			bar := min(height*d.Seconds()/(2*v.pacer.goal.Seconds()), height-used)
			used += bar
			v.canvas.Fill(overlay.Box{X: panelWidth - float64(ago+1)*barWidth, Y: floor - used, Width: barWidth,
				Height: bar}, stageColors[stage])
		}
	}
	for stage, name := range stages {
		v.canvas.Text(2*margin+float64(stage%4*60), floor+4+float64(stage/4*overlay.Line), name, stageColors[stage])
	}
}

// drawMap shows where the camera is and looks. A click on it flies there.
func (v *viewer) drawMap(b overlay.Box) {
	v.canvas.Picture(b)
	latitude, longitude := v.pilot.Over.LatLon()
	at := mgl64.Vec2{b.X + b.Width*(longitude+180)/360, b.Y + b.Height*(90-latitude)/180}
	sin, cos := math.Sincos(mgl64.DegToRad(v.pilot.Heading))
	v.canvas.Fill(overlay.Box{X: at[0] - 4, Y: at[1] - 4, Width: 8, Height: 8}, overlay.Paper)
	v.canvas.Fill(overlay.Box{X: at[0] - 2, Y: at[1] - 2, Width: 4, Height: 4}, overlay.Accent)
	v.canvas.Stroke(at, at.Add(mgl64.Vec2{11 * sin, -11 * cos}), overlay.Accent)
	v.input.covered = append(v.input.covered, b)
	if p := v.input.pointer; p.Clicked(b) {
		v.travel(viewpoint.Above(v.World.Terrain, 90-180*(p.At[1]-b.Y)/b.Height, 360*(p.At[0]-b.X)/b.Width-180,
			max(v.pilot.Altitude(), 300)), false)
	}
}

func (v *viewer) drawHelp() {
	const width, column = 540, 100
	lines := bindings()
	windowWidth, windowHeight := v.canvas.Size()
	content := float64(len(lines)*overlay.Line + 4*margin)
	height := min(content, windowHeight)
	x, y := (windowWidth-width)/2, (windowHeight-height)/2
	v.helpScroll = max(min(v.helpScroll, content-height), 0)
	for range 2 { // darker, since it may lie over the status
		v.canvas.Fill(overlay.Box{X: x, Y: y, Width: width, Height: height}, overlay.Paper)
	}
	v.canvas.ScrollBar(overlay.Box{X: x, Y: y, Width: width, Height: height}, content, v.helpScroll)
	y -= v.helpScroll
	for i, b := range lines {
		v.canvas.Text(x+2*margin, y+float64(2*margin+i*overlay.Line), b.name(), overlay.Accent)
		v.canvas.Text(x+2*margin+column, y+float64(2*margin+i*overlay.Line), b.help, overlay.Ink)
	}
}

// drawFrustum outlines, in a picture, the view that a frozen mesh was made for, out to its horizon.
func (v *viewer) drawFrustum(picture overlay.Box) {
	radius := v.World.Terrain.Radius()
	then, now := v.display.frozen.Projection(radius), v.Frame.Projection(radius)
	reach := math.Sqrt(max(v.display.frozen.Height, 10) * (2*radius + v.display.frozen.Height))
	toPoints := func(c mgl64.Vec3) mgl64.Vec2 {
		return now.Pixel(c).Mul(picture.Width / float64(v.Frame.Size.X)).Add(mgl64.Vec2{picture.X, 0})
	}
	stroke := func(a, b mgl64.Vec3) {
		a, b = now.ToCamera(then.FromCamera(a)), now.ToCamera(then.FromCamera(b))
		if a[2] > b[2] {
			a, b = b, a
		}
		near := max(b.Sub(a).Len()*1e-6, 0.01)
		if b[2] <= near {
			return
		}
		a = a.Add(b.Sub(a).Mul(max(near-a[2], 0) / max(b[2]-a[2], near)))
		v.canvas.StrokeWithin(picture, toPoints(a), toPoints(b), overlay.Accent)
	}
	x, y := 2*then.Centre[0], 2*then.Centre[1]
	corners := [4]mgl64.Vec3{then.Ray(0, 0), then.Ray(x, 0), then.Ray(x, y), then.Ray(0, y)}
	// The nearer frame is as large as the camera's distance, so that there is always one to see.
	for _, depth := range []float64{min(now.Eye.Sub(then.Eye).Len()/4, reach), reach} {
		for i, corner := range corners {
			stroke(mgl64.Vec3{}, corner.Mul(depth))
			stroke(corner.Mul(depth), corners[(i+1)%4].Mul(depth))
		}
	}
}
