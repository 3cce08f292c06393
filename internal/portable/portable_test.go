package portable

import (
	"math"
	"testing"
)

func TestAgreesWithMath(t *testing.T) {
	near := func(name string, x, got, want float64) {
		t.Helper()
		if math.Abs(got-want) > 1e-14*max(1, math.Abs(want)) {
			t.Fatalf("%s(%v) = %v, want %v", name, x, got, want)
		}
	}
	for x := -720.0; x <= 720; x += 0.37 {
		sin, cos := SinCos(x)
		near("sin", x, sin, math.Sin(x*math.Pi/180))
		near("cos", x, cos, math.Cos(x*math.Pi/180))
		near("atan2", x, Atan2(x, 100-x), math.Atan2(x, 100-x)*180/math.Pi)
		near("log", x*x, Log(x*x), math.Log(x*x))
		near("exp", x/100, Exp(x/100), math.Exp(x/100))
		near("exp2", x/20, Exp2(x/20), math.Exp2(x/20))
		near("log2", x*x, Log2(x*x), math.Log2(x*x))
	}
}

func TestExactValues(t *testing.T) {
	if sin, cos := SinCos(90); sin != 1 || cos != 0 {
		t.Errorf("SinCos(90) = %v, %v", sin, cos)
	}
	if got := Pow(4, 1.5); got != 8 {
		t.Errorf("Pow(4, 1.5) = %v", got)
	}
}
