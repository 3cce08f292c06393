// Package driverhelp tells users how to get a working OpenGL driver.
package driverhelp

import "runtime"

// Advice says how to get an OpenGL driver that is new enough.
func Advice() string {
	if runtime.GOOS != "linux" {
		return "Install your graphics card's own driver"
	}
	return "Install your graphics card's driver, or for a software one on Debian or Ubuntu: " +
		"sudo apt-get install libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri"
}
