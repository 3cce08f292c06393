package app

import (
	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/input/badinput"
)

// route returns the poses of --flight, with --fov, --sun and --time applied, or none for a still.
func (f *viewFlags) route(name *string, sh shot) (flight.Flight, error) {
	if name == nil {
		return nil, nil
	}
	if f.At != nil || f.Look != nil {
		return nil, badinput.Errorf("--flight gives the camera, so it cannot go with --at or --look")
	}
	named, err := flight.Find(*name)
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
