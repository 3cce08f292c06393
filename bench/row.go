package bench

import (
	"math"

	"github.com/planet/planet/internal/experiment"
	"github.com/planet/planet/world"
)

// A Row is the result of one method at one target, along one flight over one world. What was not measured is NaN.
type Row struct {
	World       string
	Seed        world.Seed
	Flight      string
	Method      string
	Series      string  // the method with its options, as the tables name it
	ErrorTarget float64 // pixels, as given or as found for AtError
	AtError     float64 // the measured error that was sought, or 0
	Budget      int     // triangles, or 0 for none
	Software    bool    // the renderer was no GPU, so the times say nothing about one

	Faults  []string // such as "cracks" or "failed"; none if all is well
	Failure string   // the error or panic of a method that failed

	Triangles   float64 // the mean of a frame
	Error, Pop  Spread  // in pixels: over the pixels of all frames, and over frames
	CrackPixels float64 // in all metered frames together
	// Pop is over the frames watched, of which some popped by over half a pixel. If the surface never moved, only
	// WatchedFrames is known.
	WatchedFrames, PoppedFrames float64
	PSNR, SSIM, FLIP            float64 // against a fine mesh, with ImageMetrics

	Update, Frame         Time
	GPUWaits, UploadCalls float64 // the mean of a frame
}

// A Spread is the median, the 99th percentile and the greatest of some values.
type Spread struct{ P50, P99, Max float64 }

// A Time is what a frame spends on something, in milliseconds.
type Time struct {
	Mean      float64 // over runs
	Low, High float64 // the mean's 95% interval, which takes two runs or more
	Spread            // over the frames of all runs
}

// Read returns the rows of a finished benchmark, from the folder that [Run] or "planet bench" wrote.
func Read(folder string) ([]Row, error) {
	store, err := experiment.Open(folder)
	if err != nil {
		return nil, err
	}
	summary, err := store.Summary()
	if err != nil {
		return nil, err
	}
	return rowsOf(summary), nil
}

func rowsOf(summary experiment.Summary) (rows []Row) {
	for _, r := range summary.Rows {
		row := Row{
			World: r.World, Seed: r.Seed, Flight: r.Flight, Method: r.Method, Series: r.Series,
			ErrorTarget: r.ErrorTarget, AtError: r.AtError, Budget: r.Budget, Software: summary.Software,
			Failure:   r.Failure,
			Triangles: float64(r.Triangles), Error: spreadOf(r.Error), Pop: spreadOf(r.Pop),
			CrackPixels: float64(r.Cracks), Update: timeOf(r.Update), Frame: timeOf(r.Frame),
			GPUWaits: float64(r.Waits), UploadCalls: float64(r.UploadCalls),
		}
		row.WatchedFrames, row.PoppedFrames = float64(r.PopFrames.Watched), float64(r.PopFrames.Popped)
		row.PSNR, row.SSIM, row.FLIP = math.NaN(), math.NaN(), math.NaN()
		if r.Image != nil {
			row.PSNR, row.SSIM, row.FLIP = float64(r.Image.PSNR), float64(r.Image.SSIM), float64(r.Image.FLIP)
		}
		for _, fault := range r.Faults {
			row.Faults = append(row.Faults, string(fault))
		}
		rows = append(rows, row)
	}
	return rows
}

func spreadOf(s experiment.Spread) Spread {
	return Spread{float64(s.P50), float64(s.P99), float64(s.Max)}
}

func timeOf(t experiment.Times) Time {
	spread := spreadOf(experiment.Spread{P50: t.P50, P99: t.P99, Max: t.Max})
	return Time{float64(t.Mean), float64(t.Interval[0]), float64(t.Interval[1]), spread}
}
