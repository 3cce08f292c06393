package gpu

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/system/driverhelp"
)

// A Device is a graphics card, or a software renderer, on which a headless context can be opened.
type Device struct {
	Number int // what [HeadlessOn] knows it by
	Driver
	Hidden bool // CUDA_VISIBLE_DEVICES leaves it out, so it is only used if it is asked for by number
}

// Devices returns those that have OpenGL 4.1. It opens each in turn, so no context may be current on this thread.
// Where the system chooses the card, as on Windows and macOS, there is only one.
func Devices() (devices []Device) {
	for _, d := range listDevices() {
		if c, err := d.open(); err == nil {
			devices = append(devices, Device{d.number, c.Driver, d.hidden})
			c.Release()
		}
	}
	return devices
}

// HeadlessOn is like [Headless], on the device that has a number, or a text in its renderer's name, in either case.
// Of several with that text, it takes the one that [Headless] would prefer. An empty choice is any device.
func HeadlessOn(choice string) (*Context, error) {
	if err := affordDriver(); err != nil {
		return nil, err
	}
	devices := listDevices()
	number, err := strconv.Atoi(choice)
	// Cards have numbers in their names too, such as 4090.
	if numbered := err == nil && number >= 0 && number < len(devices); numbered {
		c, err := devices[number].open()
		if err != nil {
			err = fmt.Errorf("device %d: %w", number, err)
		}
		return c, err
	} else if err == nil && len(choice) < 3 {
		return nil, noSuchDevice(choice)
	}
	failure := errNoDriver
	for _, d := range preferred(devices) {
		switch c, err := d.open(); {
		case err != nil && errors.Is(failure, errNoDriver):
			failure = err
		case err != nil:
		case strings.Contains(strings.ToLower(c.Renderer), strings.ToLower(choice)):
			return c, nil
		default:
			c.Release()
			failure = nil
		}
	}
	if failure == nil {
		failure = noSuchDevice(choice)
	}
	return nil, failure
}

var errNoDriver = errors.New("no OpenGL driver was found. " + driverhelp.Advice())

func noSuchDevice(choice string) error {
	var known []string
	for _, d := range Devices() {
		known = append(known, d.String())
	}
	if len(known) == 0 {
		return errNoDriver
	}
	return badinput.Errorf("there is no device %q to use; this machine has %s", choice, strings.Join(known, "; "))
}

// String returns the device's number and name.
func (d Device) String() string {
	text := fmt.Sprintf("%d: %s", d.Number, d.Renderer)
	if d.Hidden {
		text += " (left out by CUDA_VISIBLE_DEVICES)"
	}
	return text
}

// A device is one that the system lists, before it is opened.
type device struct {
	number int
	nvidia bool
	cuda   int // its number in CUDA, or noCUDA
	hidden bool
	start  func() (platformContext, error)
}

const noCUDA = -1

func listDevices() []device {
	devices := platformDevices()
	for i := range devices {
		devices[i].number = i
	}
	if visible, set := os.LookupEnv("CUDA_VISIBLE_DEVICES"); set {
		hide(devices, visible)
	}
	return devices
}

// hide marks the cards that a value of CUDA_VISIBLE_DEVICES leaves out, as Slurm does with those of other jobs. EGL
// lists them all the same, but gives CUDA numbers only to the visible ones, from 0 on.
func hide(devices []device, visible string) {
	first, _, _ := strings.Cut(visible, ",")
	index, err := strconv.Atoi(strings.TrimSpace(first))
	none := index < 0 || err != nil && !strings.HasPrefix(first, "GPU-") && !strings.HasPrefix(first, "MIG-")
	// Without CUDA's library no card has a number, and then there is no telling which are meant.
	numbered := slices.ContainsFunc(devices, func(d device) bool { return d.cuda != noCUDA })
	for i, d := range devices {
		devices[i].hidden = d.nvidia && (none || numbered && d.cuda == noCUDA)
	}
}

// preferred returns the devices that are not hidden: CUDA's first, in its order, and then the others as the system
// lists them, which is with software last.
func preferred(devices []device) []device {
	devices = slices.DeleteFunc(slices.Clone(devices), func(d device) bool { return d.hidden })
	slices.SortStableFunc(devices, func(a, b device) int { return cmp.Compare(uint(a.cuda), uint(b.cuda)) })
	return devices
}

func (d device) open() (*Context, error) {
	runtime.LockOSThread()
	opened, err := d.start()
	if err != nil {
		runtime.UnlockOSThread()
		return nil, err
	}
	release := func() {
		opened.close()
		runtime.UnlockOSThread()
	}
	c, err := Attach(opened.procAddress)
	if err != nil {
		release()
		return nil, err
	}
	c.release, c.Device = release, d.number
	return c, nil
}
