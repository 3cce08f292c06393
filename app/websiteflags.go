package app

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/input/coords"
	"github.com/planet/planet/internal/tiles"
	"github.com/planet/planet/internal/tiles/website"
)

// websiteFlags are those of the page that serve and export tiles share.
type websiteFlags struct {
	At     *string `placeholder:"LAT,LON,ALT|PLACE" help:"The view that the page opens with, as for render. The default shows the whole planet, or the region."`
	Cesium *string `placeholder:"DIR" help:"A copy of CesiumJS: the folder with Cesium.js, a release, or the npm package. Without it, the page loads CesiumJS from cesium.com."`
}

// library opens --cesium, or returns nil.
func (f *websiteFlags) library() (*website.Library, error) {
	if f.Cesium == nil {
		return nil, nil
	}
	library, err := website.OpenLibrary(*f.Cesium)
	if err != nil {
		return nil, badinput.Errorf("--cesium %s: %w", *f.Cesium, badinput.WithoutPath(err))
	}
	return library, nil
}

// site returns that of some of a world's tiles.
func (f *websiteFlags) site(w choice, coverage tiles.Coverage, library *website.Library) (*website.Site, error) {
	if f.At == nil && coverage.Region != coords.Globe() {
		const distance = 1.1 // for the longer side to fill a view of 60°, with some room
		width, height := coverage.Region.Extent()
		centre, altitude := coverage.Region.Centre(), distance*w.Terrain.Radius()*mgl64.DegToRad(max(width, height))
		w.view = new(viewpoint.Above(w.Terrain, centre.Latitude, centre.Longitude, min(altitude, 2*w.Terrain.Radius())))
		w.view.Pitch = -90
	}
	at, err := (&cameraFlags{At: f.At}).place(w)
	if err != nil {
		return nil, err
	}
	return website.New(tiles.NewSet(w.World, coverage), at.Camera(w.Terrain), library)
}
