// Package portable has elementary functions that give the same bits on every platform.
//
// Those of package math do not: some are assembly, and the compiler fuses a*b+c on some processors. Here each
// product is converted, which forbids fusing, and only correctly rounded operations are used.
package portable

import "math"

// MulAdd returns a*b + c, rounded twice.
func MulAdd(a, b, c float64) float64 { return float64(a*b) + c }

// SinCos returns the sine and cosine of an angle in degrees. They are exact at multiples of 90°.
func SinCos(degrees float64) (sin, cos float64) {
	degrees = math.Mod(degrees, 360)
	quadrant := math.Round(degrees / 90)
	x := MulAdd(-90, quadrant, degrees) * (math.Pi / 180)
	// Taylor series in nested form; at 45° the first term left out is below 1e-20.
	sin, cos = 1, 1
	for n := 18.0; n > 0; n -= 2 {
		sin = 1 - sin*x*x/(n*(n+1))
		cos = 1 - cos*x*x/(n*(n-1))
	}
	sin = float64(sin * x)
	switch int(quadrant) & 3 {
	case 1:
		return cos, -sin
	case 2:
		return -sin, -cos
	case 3:
		return -cos, sin
	}
	return sin, cos
}

// Log2 returns the binary logarithm of x > 0.
func Log2(x float64) float64 {
	mantissa, exponent := math.Frexp(x)
	mantissa += mantissa
	z := (mantissa - 1) / (mantissa + 1) // ln(mantissa) = 2 artanh(z), with z < 1/3
	sum := 0.0
	for n := 35.0; n > 0; n -= 2 {
		sum = MulAdd(sum*z, z, 1/n)
	}
	return MulAdd(sum*z, 2/math.Ln2, float64(exponent-1))
}

// Exp2 returns 2 to the power x.
func Exp2(x float64) float64 {
	whole := math.Floor(x)
	y := (x - whole) * math.Ln2
	sum := 1.0
	for n := 18.0; n > 0; n-- {
		sum = 1 + sum*y/n
	}
	return math.Ldexp(sum, int(whole))
}

// Pow returns x to the power y, for x > 0.
func Pow(x, y float64) float64 { return Exp2(float64(y * Log2(x))) }

// Dot returns the scalar product of two vectors.
func Dot(a, b [3]float64) float64 {
	return float64(a[0]*b[0]) + float64(a[1]*b[1]) + float64(a[2]*b[2])
}

// Smoothstep rises from 0 to 1 as t does, with no slope at either end, and stays level beyond them.
func Smoothstep(t float64) float64 {
	t = min(max(t, 0), 1)
	return float64(t * t * MulAdd(-2, t, 3))
}

// Atan2 returns the angle in degrees, from −180 to 180, of the direction (x, y).
func Atan2(y, x float64) float64 {
	switch {
	case y < 0:
		return -Atan2(-y, x)
	case x < 0:
		return 180 - Atan2(y, -x)
	case y > x:
		return 90 - Atan2(x, y)
	case y == 0:
		return 0
	}
	t := y / (x + Hypot(x, y)) // the tangent of half the angle, which is below 0.42
	sum := 0.0
	for n := 43.0; n > 0; n -= 2 {
		sum = MulAdd(-sum*t, t, 1/n)
	}
	return float64(sum * t * (360 / math.Pi))
}

// Hypot returns the length of (x, y).
func Hypot(x, y float64) float64 { return math.Sqrt(float64(x*x) + float64(y*y)) }

// Log returns the natural logarithm of x > 0.
func Log(x float64) float64 { return float64(Log2(x) * math.Ln2) }

// Exp returns e to the power x.
func Exp(x float64) float64 { return Exp2(float64(x * math.Log2E)) }
