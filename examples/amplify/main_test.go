package main

import (
	"testing"

	"github.com/planet/planet/conformance"
)

func TestConformance(t *testing.T) {
	if err := conformance.Check(registration); err != nil {
		t.Error(err)
	}
}
