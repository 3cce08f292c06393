//go:build nowindow

package viewer

import "errors"

// Run fails, because this build has no window.
func Run(Options) error {
	return errors.New("this planet was built for servers, and has no window.\n" + withoutWindow)
}
