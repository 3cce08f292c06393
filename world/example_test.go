package world_test

import (
	"fmt"
	"log"
	"sync"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/terrain"
	"github.com/planet/planet/world"
)

func build(preset string) *world.World {
	spec, err := world.Preset(preset)
	if err != nil {
		log.Fatal(err)
	}
	w, err := world.Build(spec)
	if err != nil {
		log.Fatal(err)
	}
	return w
}

func ExampleBuild() {
	spec, err := world.Preset("mars")
	if err != nil {
		log.Fatal(err)
	}
	if spec.Seed, err = world.ParseSeed("red dust"); err != nil {
		log.Fatal(err)
	}
	spec.Terrain.Radius = 1000e3
	w, err := world.Build(spec)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(w.Spec.Seed, w.Terrain.Radius()/1000, "km, sea:", w.Terrain.HasSea())
	// Output: red dust 1000 km, sea: false
}

// Sample in batches, which is much faster than one point at a time. Goroutines can share a world.
func Example_sample() {
	w := build("earth")
	points := icosphere.Spiral(20_000) // each stands for the same area
	samples := make([]terrain.Sample, len(points))
	var batches sync.WaitGroup
	for from := 0; from < len(points); from += 5000 {
		batches.Go(func() { w.Terrain.Samples(points[from:from+5000], samples[from:from+5000]) })
	}
	batches.Wait()
	land := 0.0
	for _, s := range samples {
		if s.Height > 0 {
			land++
		}
	}
	fmt.Printf("%.1f of the surface is land\n", land/float64(len(samples)))
	// Output: 0.3 of the surface is land
}

// Cast a ray at the ground from 500 m above it.
func Example_cast() {
	t := build("moon").Terrain
	place := icosphere.At(35, 45)
	eye := place.Unit().Mul(t.Radius() + t.Height(place) + 500)
	metres, hit := t.Cast(eye, place.Unit().Mul(-1))
	fmt.Printf("%v, after %.1f m\n", hit, metres)
	// Output: true, after 500.0 m
}
