package gpu

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/planet/planet/lod"
	"github.com/planet/planet/terrain"
)

// A Registration offers a method to the commands under a name.
type Registration struct {
	Name          string // as --lod takes it
	Summary       string // one line for the help
	BaseTriangles int    // the size of its coarsest mesh, and so the least budget

	// Set one of these. A refiner also serves commands that have no OpenGL context.
	NewRefiner func(*terrain.Terrain, Options) lod.Refiner
	NewMethod  func(*Scene, Options) (Method, error)

	Parameters []Parameter // that users may set

	settings string // the end of Name, if [Registration.With] made it
}

// Open builds the method on a scene.
func (r Registration) Open(scene *Scene, options Options) (Method, error) {
	if r.NewRefiner != nil {
		return scene.Adapt(r.NewRefiner(scene.Terrain, options))
	}
	return r.NewMethod(scene, options)
}

// Options are the settings that only some methods have.
type Options struct {
	Level int // of the method uniform

	settings string // of its parameters, as ":KEY=VALUE:KEY=VALUE". Text keeps Options comparable.
}

var methodName = regexp.MustCompile(`^[a-z][a-z0-9-]*$`)

const nameRule = "a lower-case letter, followed by such letters, digits and hyphens"

// Check returns an error if the registration is not complete, or if its name would not do in lists and file formats.
func (r Registration) Check() error {
	switch {
	case !methodName.MatchString(strings.TrimSuffix(r.Name, r.settings)):
		return fmt.Errorf("the method's name %q must be %s", r.Name, nameRule)
	case (r.NewRefiner == nil) == (r.NewMethod == nil):
		return fmt.Errorf("the method %s must set one of NewRefiner and NewMethod", r.Name)
	}
	return r.checkParameters()
}
