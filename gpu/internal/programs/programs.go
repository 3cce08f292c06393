// Package programs builds the many programs of a method at once.
package programs

import (
	"github.com/planet/planet/gpu"
	"github.com/planet/planet/shaders"
)

// A List says how to build the program of each variable.
type List map[**gpu.Program]gpu.Stages

// Build builds each program from a library into its variable, and adds it to a set. If one fails, it releases the set.
func Build(scene *gpu.Scene, set *gpu.Resources, library shaders.Library, list List) error {
	for variable, stages := range list {
		stages.Library = library
		program, err := scene.NewProgram(stages)
		if err != nil {
			set.Release()
			return err
		}
		*variable = gpu.Keep(set, program)
	}
	return nil
}
