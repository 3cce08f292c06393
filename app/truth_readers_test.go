//go:build readers

package app

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/testutil/testworld"
)

// debianPython is the one that has Debian's numpy and OpenImageIO.
const debianPython = "/usr/bin/python3"

func TestReaderOpenImageIOFindsInEXRWhatNumPyFindsInNPY(t *testing.T) {
	const compare = `
import glob, numpy, OpenImageIO
for path in sorted(glob.glob("npy/000000.*.npy")):
    array, file = numpy.load(path), OpenImageIO.ImageInput.open(path.replace("npy", "exr"))
    same = numpy.array_equal(file.read_image("float").reshape(array.shape), array, equal_nan=True)
    print(path.split(".")[1], array.dtype, array.shape, "".join(file.spec().channelnames), same, array.any())`
	const want = `cloud float32 (37, 63) Y True True
depth float32 (37, 63) Y True True
flow float32 (37, 63, 2) RG True True
height float32 (37, 63) Y True True
label uint8 (37, 63) Y True True
normal float32 (37, 63, 3) RGB True True
occlusion uint8 (37, 63) Y True True
radiance float32 (37, 63, 3) RGB True True
`
	l := newLab(t)
	l.write("f.json", `{"version": 2, "keys": [{"lat": 35, "lon": 45, "alt": 9000}, {"roll": 5}]}`)
	for _, format := range []string{"npy", "exr"} {
		l.expect(success, "render --flight f.json --size 63x37 --layers all -o "+format+" --layer-format "+format)
	}
	if got := l.call("", debianPython, "-c", compare); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestReaderOfThePythonExampleFindsPointsOnTheMoon(t *testing.T) {
	example, _ := filepath.Abs("../examples/dataset.py")
	self, _ := os.Executable()
	l := newLab(t)
	l.must(os.Symlink(self, "planet"))
	folder, _ := os.Getwd()
	said := l.call("", "env", asCommand, "PATH="+folder, debianPython, example, "set")
	if strings.Count(said, "stay in sight") != 3 {
		t.Errorf("it says:\n%s", said)
	}
	ground, r := testworld.New(t, "moon").Terrain, l.record("set/000000")
	var misses []float64
	for line := range strings.Lines(l.read("set/points.xyz")) {
		var point mgl64.Vec3
		_, err := fmt.Sscan(line, &point[0], &point[1], &point[2])
		l.must(err)
		sampled := point.Normalize().Mul(ground.Radius() + ground.Height(icosphere.Toward(point)))
		misses = append(misses, r.project(sampled).Sub(r.project(point)).Len())
	}
	if p99 := quantile(misses, 0.99); len(misses) < 320*100 || !(p99 <= 0.5) {
		t.Errorf("%d points are up to %.2f px from the ground", len(misses), p99)
	}
}
