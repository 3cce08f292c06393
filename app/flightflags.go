package app

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/experiment"
	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/input/setting"
)

// findFlight takes a flight's name or the path of its file.
func findFlight(name string) (experiment.Flight, error) {
	if slices.Contains(flight.Names(), name) {
		return experiment.Flight{Name: name}, nil
	}
	file, err := os.Open(name)
	if err != nil {
		return experiment.Flight{}, badinput.Errorf("--flight is %q, but must be one of %s, or a file (%w)%s",
			name, strings.Join(flight.Names(), ", "), withoutPath(err), setting.Suggest(name, flight.Names()))
	}
	defer func() { _ = file.Close() }()
	content, err := io.ReadAll(io.LimitReader(file, flight.MaxFileSize+1))
	if err == nil {
		var keys []flight.Key
		if keys, err = flight.Unmarshal(content); err == nil {
			content, err = flight.Marshal(keys)
		}
	}
	if err != nil {
		return experiment.Flight{}, badinput.Errorf("--flight %s: %w", name, withoutPath(err))
	}
	return experiment.Flight{Name: filepath.Base(name), File: string(content)}, nil
}

// route returns the poses of --flight, with --fov, --sun and --time applied, or none for a still.
func (f *viewFlags) route(name *string, sh shot) (flight.Flight, error) {
	if name == nil {
		return nil, nil
	}
	if f.At != nil || f.Look != nil {
		return nil, badinput.Errorf("--flight gives the camera, so it cannot go with --at or --look")
	}
	named, err := findFlight(*name)
	if err != nil {
		return nil, err
	}
	poses, err := named.Over(sh.world.Terrain)
	for i := range poses {
		p, lit := &poses[i], sh.viewpoint
		if lit.Latitude, lit.Longitude = p.Over.LatLon(); f.Sun != nil {
			p.Sun = lit.Sun()
		}
		if f.FOV != nil {
			p.FOV = sh.viewpoint.FOV
		}
		if f.Time != nil {
			p.Time += sh.viewpoint.Time
		}
	}
	return poses, err
}
