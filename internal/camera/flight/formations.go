package flight

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/formation"
	"github.com/planet/planet/terrain"
)

// Along returns the flight along a formation's way: through an arch, or into a cave.
func Along(t *terrain.Terrain, f *formation.Formation) Flight {
	const (
		speed    = 8.0 // m/s
		rounding = 3.0 // metres to each side, over which corners are cut
		sight    = 9.0 // metres ahead that the camera looks
	)
	length := 0.0
	for i, to := range f.Way[1:] {
		length += to.Sub(f.Way[i]).Len()
	}
	smoothed := func(metres, over float64) (mean mgl64.Vec3) {
		const samples = 16
		for i := range samples {
			mean = mean.Add(onPath(f.Way, metres+over*(2*(float64(i)+0.5)/samples-1)).Mul(1.0 / samples))
		}
		return f.ToPlanet(mean)
	}
	sun, flight := viewpoint.Before(t, f).Sun(), make(Flight, int(math.Ceil(length/speed*Rate)))
	for i := range flight {
		seconds := float64(i) / Rate
		view := viewpoint.Looking(t, smoothed(speed*seconds, rounding), smoothed(speed*seconds+sight, sight))
		flight[i] = Pose{Camera: view.Camera(t), Sun: sun, Time: seconds}
	}
	return flight
}

// onPath returns the point some metres along a path, which runs straight on beyond its ends.
func onPath(path []mgl64.Vec3, metres float64) mgl64.Vec3 {
	for len(path) > 2 && metres > path[1].Sub(path[0]).Len() {
		metres, path = metres-path[1].Sub(path[0]).Len(), path[1:]
	}
	return path[0].Add(path[1].Sub(path[0]).Normalize().Mul(metres))
}
