// Package gputest sets up worlds and OpenGL for tests.
package gputest

import (
	"testing"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/terrain"
)

// Context opens a headless context for the rest of a test, on its goroutine, so subtests need their own. The test
// fails if there is none, or if it leaves an OpenGL error behind.
func Context(t testing.TB) *gpu.Context {
	t.Helper()
	context, err := gpu.Headless()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := context.Err(); err != nil {
			t.Error(err)
		}
		context.Release()
	})
	return context
}

// Scene puts a terrain on a new context.
func Scene(t testing.TB, ground *terrain.Terrain) *gpu.Scene {
	t.Helper()
	scene := Context(t).NewScene(ground)
	t.Cleanup(scene.Release)
	return scene
}

// Kept returns a function that takes a constructor's results. It fails the test on an error, and otherwise
// returns the resource, to be released when the test ends.
func Kept[R gpu.Resource](resource R, err error) func(testing.TB) R {
	return func(t testing.TB) R {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(resource.Release)
		return resource
	}
}
