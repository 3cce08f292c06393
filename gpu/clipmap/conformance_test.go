package clipmap_test

import (
	"testing"

	"github.com/planet/planet/conformance"
	"github.com/planet/planet/gpu"
	"github.com/planet/planet/gpu/clipmap"
)

func TestConformance(t *testing.T) {
	if err := conformance.Check(gpu.Registration{
		Name: "clipmap", BaseTriangles: clipmap.BaseTriangles,
		NewMethod: func(s *gpu.Scene, _ gpu.Options) (gpu.Method, error) {
			return clipmap.New(s, clipmap.DefaultTransition)
		},
	}); err != nil {
		t.Error(err)
	}
}
