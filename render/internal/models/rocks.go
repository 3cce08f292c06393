package models

import "github.com/go-gl/mathgl/mgl64"

// A rock is an ellipsoid that has been broken along some planes. A third of it is buried.
type rock struct {
	radii     vec
	divisions int // of each side of the cube that it is made from
	fractures int
}

func (r rock) grow(b *builder) {
	planes := make([]vec, r.fractures) // each is its normal, over its distance from the centre
	for i := range planes {
		planes[i] = b.direction().Mul(1 / b.between(0.5, 0.8))
	}
	// corner returns the surface toward a point of the cube.
	corner := func(face, column, row int) Vertex {
		uv := mgl64.Vec2{float64(column), float64(row)}.Mul(1 / float64(r.divisions))
		var toward vec
		sign := float64(1 - 2*(face/3))
		toward[face%3], toward[(face+1)%3], toward[(face+2)%3] = sign, sign*(2*uv[0]-1), 2*uv[1]-1
		toward = toward.Normalize()
		nearness := 1.0
		for _, plane := range planes {
			nearness = max(nearness, plane.Dot(toward))
		}
		p := mgl64.Diag3(r.radii).Mul3x1(toward.Mul(1.3 / nearness))
		return Vertex{Position: p.Add(up.Mul(0.3 * r.radii.Z())), Normal: toward, UV: uv, Card: Stone, Shade: 1}
	}
	for face := range 6 {
		for cell := range r.divisions * r.divisions {
			x, y := cell%r.divisions, cell/r.divisions
			quad := []Vertex{corner(face, x, y), corner(face, x+1, y), corner(face, x+1, y+1), corner(face, x, y+1)}
			flat := quad[2].Position.Sub(quad[0].Position).Cross(quad[3].Position.Sub(quad[1].Position)).Normalize()
			for i := range quad {
				quad[i].Normal = lerp(quad[i].Normal, flat, 0.92).Normalize()
			}
			b.vertices = append(b.vertices, quad...)
		}
	}
}
