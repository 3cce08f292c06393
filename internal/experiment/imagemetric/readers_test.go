//go:build readers

// These tests compare with programs that others wrote. "make readers" installs those, and runs them.

package imagemetric

import (
	"bytes"
	"fmt"
	"os/exec"
	"slices"
	"testing"
)

// scikitImage reads two pictures of a width and height as RGBA bytes, and prints their PSNR and SSIM.
const scikitImage = `
import sys, numpy
from skimage.metrics import peak_signal_noise_ratio, structural_similarity
width, height = map(int, sys.argv[1:])
a, b = numpy.frombuffer(sys.stdin.buffer.read(), numpy.uint8).reshape(2, height, width, 4)[..., :3]
print(peak_signal_noise_ratio(a, b),
      structural_similarity(a, b, channel_axis=2, gaussian_weights=True, sigma=1.5, use_sample_covariance=False))
`

func TestReaderScikitImageFindsTheSamePSNRAndSSIM(t *testing.T) {
	for name := range damages {
		reference, test := damaged(name)
		size := reference.Rect.Size()
		// Debian's packages serve Debian's Python, which need not be the first on the PATH.
		python := exec.Command("/usr/bin/python3", "-c", scikitImage, fmt.Sprint(size.X), fmt.Sprint(size.Y))
		python.Stdin, python.Stderr = bytes.NewReader(slices.Concat(reference.Pix, test.Pix)), t.Output()
		output, err := python.Output()
		if err != nil {
			t.Fatal(err)
		}
		var psnr, ssim float64
		if _, err := fmt.Sscan(string(output), &psnr, &ssim); err != nil {
			t.Fatalf("%v in %q", err, output)
		}
		t.Logf("%s: PSNR %.7f, SSIM %.7f", name, psnr, ssim)
		expectNear(t, "PSNR of "+name, PSNR(reference, test), psnr, 1e-9)
		expectNear(t, "SSIM of "+name, SSIM(reference, test), ssim, 1e-9)
	}
}
