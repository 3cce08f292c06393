package formation

import "github.com/go-gl/mathgl/mgl64"

// Repel returns a position near another that is about some metres clear of all rock and ground, and whether it found
// one that is at least half as clear.
func (f *Formation) Repel(p mgl64.Vec3, metres float64) (_ mgl64.Vec3, ok bool) {
	const steps, probe = 4, 0.2
	for range steps {
		here := f.Density(p)
		if here <= -metres {
			return p, true
		}
		var inward mgl64.Vec3
		for axis := range inward {
			ahead, behind := p, p
			ahead[axis], behind[axis] = p[axis]+probe, p[axis]-probe
			inward[axis] = (f.Density(ahead) - f.Density(behind)) / (2 * probe)
		}
		p = p.Sub(inward.Mul(min((here+metres)/max(inward.LenSqr(), 0.25), metres)))
	}
	return p, f.Density(p) < -metres/2
}
