package app

import (
	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/input/badinput"
)

// route returns the poses of --flight, with --fov, --intrinsics, --sun and --time applied, or none for a still.
func (f *viewFlags) route(name *string, sh shot) (flight.Flight, error) {
	if name == nil {
		return nil, nil
	}
	if f.At != nil || f.Look != nil {
		return nil, badinput.Errorf("--flight gives the camera, so it cannot go with --at or --look")
	}
	poses, err := sh.world.flight(*name)
	for i := range poses {
		p, lit := &poses[i], sh.viewpoint
		if lit.Latitude, lit.Longitude = p.Over.LatLon(); f.Sun != nil {
			p.Sun = lit.Sun()
		}
		if f.FOV != nil || f.Intrinsics != nil {
			p.FOV = sh.viewpoint.FOV
		}
		if f.Intrinsics != nil {
			p.Lens = sh.viewpoint.Lens
		}
		if f.Time != nil {
			p.Time += sh.viewpoint.Time
		}
	}
	return poses, err
}

// flight returns that of a name or a file. Those through formations are not the benchmark's, which leaves them out.
func (w choice) flight(name string) (flight.Flight, error) {
	if place := viewpoint.Place(name); place == viewpoint.Arch || place == viewpoint.Cave {
		found, err := w.formation(place)
		if err != nil {
			return nil, err
		}
		return flight.Along(w.Terrain, found), nil
	}
	named, err := flight.Find(name)
	if err != nil {
		return nil, err
	}
	return named.Over(w.Terrain)
}

// poses opens the world, and returns the poses of a flight, or without a name the one that the flags give.
func (f cameraFlags) poses(s *session, name *string) (choice, flight.Flight, error) {
	w, err := s.openWorld()
	if err != nil {
		return w, nil, err
	}
	view := viewFlags{cameraFlags: f}
	at, frame, err := view.frame(w)
	if err != nil || name == nil {
		return w, flight.Flight{{Camera: frame.Camera, Sun: frame.Sun, Time: frame.Time}}, err
	}
	poses, err := view.route(name, shot{world: w, viewpoint: at})
	return w, poses, err
}
