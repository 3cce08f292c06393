package elevation

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"sync"
	"weak"

	"github.com/planet/planet/elevation/internal/format"
)

// The limits on the data of one world.
const (
	MaxFiles = 400
	MaxGrids = 8               // that the files make, since tiles that join count as one
	MaxCells = format.MaxCells // in all of those
	MaxSide  = format.MaxSide
)

// Data is files that have been read. It is safe for concurrent use, and must not be changed.
type Data struct {
	Sources  []Source // with their hashes
	Grids    []*Grid  // from the bottom up. Only the first can be global.
	Last     Extent   // of the last file
	Warnings []string // each a sentence, such as that a file has voids

	radius float64
	paths  []string // of all that was read, headers included
	stamps string
}

// recent holds the data that was opened last, for as long as something else does.
var recent struct {
	sync.Mutex
	data weak.Pointer[Data]
}

// Open reads one or more files, of which later ones lie on top, for a planet with a radius in metres. If the last call
// was the same, its data is still in use and no file has been written since, it returns that.
func Open(radius float64, sources ...Source) (*Data, error) {
	recent.Lock()
	defer recent.Unlock()
	if d := recent.data.Value(); d != nil && d.radius == radius && d.stamps == stamps(d.paths) &&
		slices.EqualFunc(sources, d.Sources, Source.matches) {
		return d, nil
	}
	d, err := read(radius, sources)
	if err == nil {
		recent.data = weak.Make(d)
	}
	return d, err
}

// matches reports whether a source is one that was read, with or without its hashes.
func (s Source) matches(read Source) bool {
	s.SHA256, s.CompanionSHA256 = cmp.Or(s.SHA256, read.SHA256), cmp.Or(s.CompanionSHA256, read.CompanionSHA256)
	return s == read
}

// stamps returns text that changes when one of some files is written.
func stamps(paths []string) (text string) {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			text += fmt.Sprintln(info.Size(), info.ModTime().UnixNano())
		}
	}
	return text
}

// Paths returns the files that [Open] would read for a source: its own, and any such as a header.
func (s Source) Paths() []string {
	if header, err := format.Open(s.File, s.hints()); err == nil {
		return append(header.Companions, s.File)
	}
	return []string{s.File}
}

func read(radius float64, sources []Source) (*Data, error) {
	if len(sources) == 0 || len(sources) > MaxFiles {
		return nil, fmt.Errorf("there are %d elevation files, but there must be from 1 to %d; "+
			"gdal_merge.py joins tiles", len(sources), MaxFiles)
	}
	d, files := &Data{Sources: slices.Clone(sources), radius: radius}, make([]*file, len(sources))
	for i, s := range sources {
		var err error
		if files[i], err = openFile(s, radius); err != nil {
			return nil, err
		}
		d.paths = append(append(d.paths, s.File), files[i].Companions...)
	}
	d.stamps, d.Last = stamps(d.paths), files[len(files)-1].extent(radius)
	shown, err := visible(mosaics(files), radius)
	if err != nil {
		return nil, err
	}
	// Hashing takes as long as decoding, so they run side by side. A changed file explains any other fault.
	var hashing sync.WaitGroup
	var changed error
	hashing.Go(func() { changed = d.verify(files) })
	d.Grids = make([]*Grid, len(shown))
	for i := 0; i < len(shown) && err == nil; i++ {
		d.Grids[i], err = shown[i].grid(radius)
	}
	hashing.Wait()
	if err := cmp.Or(changed, err); err != nil {
		return nil, err
	}
	for _, f := range files {
		d.Warnings = append(d.Warnings, f.warnings...)
	}
	return d, nil
}

func (d *Data) verify(files []*file) error {
	for i, f := range files {
		sums, err := f.verify()
		if err != nil {
			return f.fault(err)
		}
		d.Sources[i].SHA256, d.Sources[i].CompanionSHA256 = sums[0], sums[1]
	}
	return nil
}

// visible leaves out the mosaics that lie under a global one, and checks the limits on the rest.
func visible(all []mosaic, radius float64) ([]mosaic, error) {
	cells := 0
	for i, m := range slices.Backward(all) {
		e, _ := m.extent(radius)
		if cells += e.size.X * e.size.Y; e.Global() {
			for _, hidden := range slices.Concat(all[:i]...) {
				hidden.warn("is hidden under %s, which covers the planet; name that one first", m[0].source.File)
			}
			all = all[i:]
			break
		}
	}
	if len(all) > MaxGrids || len(all) > 1 && cells > MaxCells {
		return nil, fmt.Errorf("the elevation files make %d grids with %d cells, but the limits are %d and %d. Tiles "+
			"count as one grid if they touch, have the same cells, and are named one after another",
			len(all), cells, MaxGrids, MaxCells)
	}
	return all, nil
}
