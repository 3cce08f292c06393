// Package density is the shape of a formation: a field that is positive in rock, and about the metres to its surface.
//
// It is written once, in field.go, and "go generate" translates that file to GLSL. So the file keeps to what the
// package gen knows, and to operations that every processor rounds alike: no division, and no square root but its own.
// This file has the things that GLSL has already.
package density

//go:generate go run ./gen field.go ../../../render/shaders/formations/density.glsl

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// A Vec is a vec3.
type Vec struct{ X, Y, Z float32 }

// VecOf rounds a vector.
func VecOf(v mgl64.Vec3) Vec { return Vec{float32(v[0]), float32(v[1]), float32(v[2])} }

// Wide returns the vector in float64.
func (a Vec) Wide() mgl64.Vec3 { return mgl64.Vec3{float64(a.X), float64(a.Y), float64(a.Z)} }

func (a Vec) minus(b Vec) Vec      { return Vec{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }
func (a Vec) times(b Vec) Vec      { return Vec{a.X * b.X, a.Y * b.Y, a.Z * b.Z} }
func (a Vec) scaled(s float32) Vec { return Vec{a.X * s, a.Y * s, a.Z * s} }

func abs(x float32) float32   { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
func floor(x float32) float32 { return float32(math.Floor(float64(x))) }

func floatBitsToUint(x float32) uint32 { return math.Float32bits(x) }
func uintBitsToFloat(x uint32) float32 { return math.Float32frombits(x) }
