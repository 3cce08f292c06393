package methods_test

import (
	"fmt"
	"testing"

	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/terrain"
)

// edgeViews look along the edge of regional data from ever farther, and over a pole of global data.
func edgeViews(t *terrain.Terrain) (views []testworld.View) {
	add := func(name string, at viewpoint.Viewpoint) {
		views = append(views, testworld.View{View: lod.View{Camera: at.Camera(t), Size: size}, Name: name})
	}
	switch {
	case t.Data() == nil:
	case t.Data().Last.Global():
		add("the pole", viewpoint.Above(t, 89.5, 180, 5e3))
	default:
		latitude, longitude := t.Data().Last.Point(1, 0.8).LatLon()
		for _, altitude := range []float64{30, 3e3} {
			add(fmt.Sprint(altitude, " m over the edge"), viewpoint.Above(t, latitude, longitude, altitude))
		}
		add("afar", viewpoint.Above(t, latitude-6, longitude, 100e3))
	}
	return views
}

func TestThePromiseHoldsOnDataAndLayers(t *testing.T) {
	names := testworld.Additions
	if testing.Short() {
		names = []string{"globe"}
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			w := testworld.With(t, name)
			views := append(testworld.Descent(w.Terrain, size), edgeViews(w.Terrain)...)
			eachMethod(t, w, func(r rig) {
				target := lod.Target{Error: 2, NoCull: true}
				for _, view := range views {
					r.settle(view.View, target)
					r.checkClosed(view.Name)
					r.checkPromise(view, target)
				}
			})
		})
	}
}
