package gpu

import (
	"fmt"
	"regexp"
)

var methodName = regexp.MustCompile(`^[a-z][a-z0-9-]*$`)

// Check returns an error if the registration is not complete, or if its name would not do in lists and file formats.
func (r Registration) Check() error {
	switch {
	case !methodName.MatchString(r.Name):
		return fmt.Errorf("the method's name %q must be a lower-case letter, followed by such letters, digits and hyphens", r.Name)
	case (r.NewRefiner == nil) == (r.NewMethod == nil):
		return fmt.Errorf("the method %s must set one of NewRefiner and NewMethod", r.Name)
	}
	return nil
}
