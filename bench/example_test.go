package bench_test

import (
	"context"
	"fmt"
	"image"
	"log"

	"github.com/planet/planet/bench"
	"github.com/planet/planet/render"
)

func ExampleRun() {
	rows, err := bench.Run(context.Background(), bench.Experiment{
		Methods: []string{"roam", "patch"}, Flights: []string{"orbit"}, Errors: []float64{4},
		Size: image.Pt(160, 90), Frames: 4, Runs: 2, Show: render.Mask,
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, row := range rows {
		fmt.Printf("%s keeps its target: %t, and has %v cracks\n",
			row.Method, row.Error.P99 <= row.ErrorTarget, row.CrackPixels)
	}
	// Output:
	// roam keeps its target: true, and has 0 cracks
	// patch keeps its target: true, and has 0 cracks
}
