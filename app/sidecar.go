package app

import (
	"encoding/json"
	"io"

	"github.com/planet/planet/internal/export/mapfile"
	"github.com/planet/planet/internal/output/resume"
	"github.com/planet/planet/world"
)

const sidecarVersion = 1

// A sidecar is the JSON file that says how to read a map.
type sidecar struct {
	Version  int           `json:"version"`
	Layer    mapfile.Layer `json:"layer"`
	Bands    []string      `json:"bands"`
	Bits     int           `json:"bits"`
	Scale    float64       `json:"scale"`
	Offset   float64       `json:"offset"`
	BottomUp bool          `json:"bottom_up,omitempty"`
	Tile     int           `json:"tile,omitempty"`
	grid
	Radius      float64    `json:"radius"`
	Seed        world.Seed `json:"seed"`
	Fingerprint string     `json:"fingerprint"`
	World       string     `json:"world"`
}

func (n sidecar) file() ([]byte, error) {
	content, err := json.MarshalIndent(n, "", " ")
	return append(content, '\n'), err
}

// readSidecar returns what a file says, or nil if it is no sidecar of planet's.
func readSidecar(path string) (n *sidecar) {
	var content []byte
	resume.Inspect(path, func(file io.Reader) bool {
		content, _ = io.ReadAll(io.LimitReader(file, 2*world.MaxFileSize))
		return true
	})
	if json.Unmarshal(content, &n) != nil || n == nil || n.Version < 1 || n.Fingerprint == "" || n.World == "" {
		return nil
	}
	return n
}
