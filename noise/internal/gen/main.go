// Gen defines the noise kernels and writes them to the current folder as Go, assembly and GLSL.
// Run it with "go generate ./noise/...".
package main

import (
	"errors"
	"log"
	"os"
	"path/filepath"
	"slices"

	"github.com/planet/planet/noise/internal/lanes"
)

func main() {
	files, err := generate()
	if err != nil {
		log.Fatal(err)
	}
	for name, content := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, content, 0o644)); err != nil {
			log.Fatal(err)
		}
	}
}

// generate returns the content of each generated file, by its path in package kernel.
func generate() (map[string][]byte, error) {
	kernels := slices.Concat(arithmeticKernels, latticeKernels, basisKernels, erosionKernels, scatterKernels,
		rasterKernels, valleyKernels)
	scalar, err := lanes.Go(kernels)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{"scalar.go": scalar, "vector_amd64.s": lanes.Assembly(kernels)}
	for subject, kernels := range map[string][]*lanes.Kernel{
		"arithmetic": arithmeticKernels, "lattice": latticeKernels, "basis": basisKernels,
		"erosion": erosionKernels, "scatter": scatterKernels, "raster": rasterKernels, "valley": valleyKernels,
	} {
		for _, k := range kernels {
			files[filepath.Join("glsl", subject, k.Name()+".glsl")] = k.GLSL()
		}
	}
	return files, nil
}
