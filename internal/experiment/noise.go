package experiment

import (
	"math"
	"time"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/noise"
)

// NoiseOctaves is the depth of the fBm that [Noise] times.
const NoiseOctaves = 16

// A KernelSpeed is the time that a kernel takes for one octave at one point, with its gradient, on one thread.
type KernelSpeed struct {
	Name        string `json:"name"`
	Nanoseconds Number `json:"ns_per_octave"`
}

// Noise times each kernel of this processor, slowest first. They take turns for some time, and each one's fastest
// turn counts, since other work on the machine can only add to a turn.
func Noise(duration time.Duration) []KernelSpeed {
	// The wavelengths are among those that fBm rounds to, so there are exactly NoiseOctaves of them.
	const radius, longest = 6371e3, 6371e3 / 13.0
	graph := noise.NewGraph(1, radius)
	program := graph.Compile(graph.FBM(noise.Octaves{
		Longest: longest, Shortest: longest / (1 << (NoiseOctaves - 1)), Amplitude: 1000, Gain: 0.5,
	}))
	points := icosphere.Spiral(2048)
	samples := make([]noise.Sample, len(points))
	kernels := noise.Kernels()
	speeds := make([]KernelSpeed, len(kernels))
	for i, k := range kernels {
		speeds[i] = KernelSpeed{k.String(), Number(math.Inf(1))}
	}
	for begun := time.Now(); time.Since(begun) < duration || !speeds[0].Nanoseconds.Known(); {
		for i, k := range kernels {
			using, start := program.Using(k), now()
			using.Eval(points, samples)
			speeds[i].Nanoseconds = min(speeds[i].Nanoseconds,
				Number(now().Sub(start))/Number(len(points)*NoiseOctaves))
		}
	}
	return speeds
}
