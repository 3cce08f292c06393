package experiment

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/noise"
)

// A Manifest says what an experiment was, and what it ran on.
type Manifest struct {
	Version int     `json:"version"`
	Setups  []Setup `json:"setups"` // several if shards ran on unlike machines, or another program added a method
	Plan    Plan    `json:"plan"`
	Growth
}

// Software reports whether any of the times come from a renderer that is not a GPU.
func (m *Manifest) Software() bool {
	for _, s := range m.Setups {
		if s.Software {
			return true
		}
	}
	return false
}

// A Setup is the program, machine and driver.
type Setup struct {
	Commit   string `json:"commit"`   // empty if the program was built without it, as by go run
	Modified bool   `json:"modified"` // it was built with changes that were not committed
	Program  string `json:"program"`  // the start of the executable's SHA-256
	Go       string `json:"go"`
	System   string `json:"system"`
	CPU      string `json:"cpu"`
	Threads  int    `json:"threads"`
	Kernel   string `json:"noise_kernel"`
	Device   string `json:"device"` // its number in planet doctor, and its name
	Vendor   string `json:"gl_vendor"`
	Renderer string `json:"gl_renderer"`
	Driver   string `json:"gl_version"`
	Software bool   `json:"software"`
	Timer    Timer  `json:"timer"`
}

// Describe returns the setup of this process.
func Describe(device gpu.Device, timer Timer) Setup {
	kernels, driver := noise.Kernels(), device.Driver
	s := Setup{
		Program: programHash(), Go: runtime.Version(), System: runtime.GOOS + "/" + runtime.GOARCH,
		CPU: processorName(), Threads: runtime.GOMAXPROCS(0), Kernel: kernels[len(kernels)-1].String(),
		Device: device.String(), Vendor: driver.Vendor, Renderer: driver.Renderer, Driver: driver.Version,
		Software: driver.Software, Timer: timer,
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			switch setting.Key {
			case "vcs.revision":
				s.Commit = setting.Value
			case "vcs.modified":
				s.Modified = setting.Value == "true"
			}
		}
	}
	return s
}

const unknown = "unknown"

func programHash() string {
	path, _ := os.Executable() // no path fails to open
	file, err := os.Open(path)
	if err != nil {
		return unknown
	}
	defer func() { _ = file.Close() }()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return unknown
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil))
}

func processorName() string {
	info, _ := os.ReadFile("/proc/cpuinfo") // other systems have none
	for line := range strings.Lines(string(info)) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == "model name" {
			return strings.TrimSpace(value)
		}
	}
	return unknown
}

// Differences returns a phrase for each field in which two plans or two setups differ. Two cards of one model
// count as the same, so that a job can resume on whichever its scheduler gives it.
func Differences[T Plan | Setup](a, b T) (phrases []string) {
	const longest = 100 // bytes of a value worth showing
	x, y := reflect.ValueOf(a), reflect.ValueOf(b)
	for i := range x.NumField() {
		name, _, _ := strings.Cut(x.Type().Field(i).Tag.Get("json"), ",")
		first, _ := json.Marshal(x.Field(i).Interface()) // both types hold nothing that JSON lacks
		second, _ := json.Marshal(y.Field(i).Interface())
		switch {
		case string(first) == string(second) || name == "device":
		case max(len(first), len(second)) > longest:
			phrases = append(phrases, name)
		default:
			phrases = append(phrases, fmt.Sprintf("%s (%s against %s)", name, first, second))
		}
	}
	return phrases
}

// Differences returns a phrase for each way in which two manifests differ.
func (m *Manifest) Differences(other *Manifest) []string {
	phrases := slices.Concat(m.Plan.differences(other.Plan), Differences(m.Setups[0], other.Setups[0]))
	if !slices.Equal(m.Setups[1:], other.Setups[1:]) {
		phrases = append(phrases, "the machines of their shards")
	}
	return phrases
}

// NewManifest returns the manifest of a plan that this process runs.
func NewManifest(context *gpu.Context, timer Timer, plan Plan) Manifest {
	setup := Describe(gpu.Device{Number: context.Device, Driver: context.Driver}, timer)
	return Manifest{Version: Version, Setups: []Setup{setup}, Plan: plan}
}
