package meshfile

import (
	"errors"
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
)

// A Placement takes the planet's frame to a model's: Scale × Axes × (position − Origin).
type Placement struct {
	Origin mgl64.Vec3
	Axes   mgl64.Mat3
	Scale  float64
}

// PlanetFrame keeps the planet's own axes and origin.
func PlanetFrame(scale float64) Placement { return Placement{Axes: mgl64.Ident3(), Scale: scale} }

// LocalFrame has its origin at some metres from the centre toward a point, with X east, Y north and Z up.
func LocalFrame(at icosphere.Point, metres, scale float64) Placement {
	east, north := at.Compass()
	return Placement{at.Unit().Mul(metres), mgl64.Mat3FromRows(east, north, at.Unit()), scale}
}

// FromPlanet takes a position in the planet's frame to the model's.
func (p *Placement) FromPlanet(position mgl64.Vec3) mgl64.Vec3 {
	return p.Axes.Mul3x1(position.Sub(p.Origin)).Mul(p.Scale)
}

// ToPlanet is the inverse of FromPlanet.
func (p *Placement) ToPlanet(position mgl64.Vec3) mgl64.Vec3 {
	return p.Axes.Transpose().Mul3x1(position.Mul(1 / p.Scale)).Add(p.Origin)
}

// YUp returns the placement with its Z turned into Y, which is up in glTF.
func (p Placement) YUp() Placement {
	p.Axes = mgl64.Mat3FromRows(p.Axes.Row(0), p.Axes.Row(2), p.Axes.Row(1).Mul(-1))
	return p
}

func (p *Placement) check() error {
	const slack = 1e-6 // for a program that kept the axes as float32
	for _, miss := range p.Axes.Mul3(p.Axes.Transpose()).Sub(mgl64.Ident3()) {
		if !(miss*miss < slack*slack) {
			return errors.New("the axes that it states are not unit vectors at right angles")
		}
	}
	if !(p.Scale > 0) || !finite(p.Origin.Mul(p.Scale)) {
		return errors.New("the scale that it states must be above 0, and the origin finite")
	}
	return nil
}

// remark is how a comment in PLY or OBJ states a placement.
const remark = "%v times the metres from [%v %v %v] in the planet's frame, along [%v %v %v] [%v %v %v] [%v %v %v]"

func (p *Placement) describe() string {
	if *p == PlanetFrame(1) {
		return "metres from the planet's centre, +Z north"
	}
	x, y, z := p.Axes.Rows()
	return fmt.Sprintf(remark, p.Scale, p.Origin[0], p.Origin[1], p.Origin[2],
		x[0], x[1], x[2], y[0], y[1], y[2], z[0], z[1], z[2])
}

// heed takes the placement from a comment, if that states one.
func (p *Placement) heed(comment string) error {
	if !strings.Contains(comment, "times the metres from") {
		return nil
	}
	var x, y, z mgl64.Vec3
	_, err := fmt.Sscanf(strings.TrimSpace(comment), remark, &p.Scale, &p.Origin[0], &p.Origin[1], &p.Origin[2],
		&x[0], &x[1], &x[2], &y[0], &y[1], &y[2], &z[0], &z[1], &z[2])
	if err != nil {
		return fmt.Errorf("the comment that states the frame is damaged: %w", err)
	}
	p.Axes = mgl64.Mat3FromRows(x, y, z)
	return p.check()
}

// placementExtras are how a node of glTF states a placement. The axes are those of the file, with Y up.
type placementExtras struct {
	Origin mgl64.Vec3    `json:"origin"`
	Axes   [3]mgl64.Vec3 `json:"axes"`
	Scale  float64       `json:"scale"`
}

func (p *Placement) extras() placementExtras {
	x, y, z := p.YUp().Axes.Rows()
	return placementExtras{p.Origin, [3]mgl64.Vec3{x, y, z}, p.Scale}
}

func (e *placementExtras) placement() Placement {
	return Placement{e.Origin, mgl64.Mat3FromRows(e.Axes[0], e.Axes[2].Mul(-1), e.Axes[1]), e.Scale}
}
