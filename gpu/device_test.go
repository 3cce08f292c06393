package gpu

import (
	"slices"
	"strings"
	"testing"

	"github.com/planet/planet/internal/input/badinput"
)

func TestCUDAChoosesAmongCards(t *testing.T) {
	const other = -2 // a device that is not NVIDIA's
	for _, c := range []struct {
		visible string
		cuda    []int // as EGL then reports them
		want    []int
	}{
		{"2", []int{noCUDA, noCUDA, 0, other}, []int{2, 3}},
		{"2,0", []int{1, noCUDA, 0, other}, []int{2, 0, 3}},
		{"GPU-8932f937", []int{noCUDA, 0, other}, []int{1, 2}},
		{"0", []int{noCUDA, other}, []int{0, 1}}, // a container without CUDA's library
		{"", []int{noCUDA, noCUDA, other}, []int{2}},
		{"-1", []int{noCUDA, other, other}, []int{1, 2}},
		{"NoDevFiles", []int{noCUDA, other}, []int{1}}, // Slurm's word for a job with no GPU
	} {
		var devices []device
		for i, cuda := range c.cuda {
			devices = append(devices, device{number: i, nvidia: cuda != other, cuda: max(cuda, noCUDA)})
		}
		hide(devices, c.visible)
		var got []int
		for _, d := range preferred(devices) {
			got = append(got, d.number)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("with CUDA_VISIBLE_DEVICES=%q the order is %v, want %v", c.visible, got, c.want)
		}
	}
}

func TestADeviceIsFoundByItsNumberOrName(t *testing.T) {
	first := Devices()[0]
	number, name, _ := strings.Cut(first.String(), ": ")
	for _, choice := range []string{number, strings.ToUpper(name[1:5])} {
		c, err := HeadlessOn(choice)
		if err != nil {
			t.Fatal(err)
		}
		if c.Release(); c.Renderer != first.Renderer {
			t.Errorf("%q gives %s", choice, c.Renderer)
		}
	}
	for _, choice := range []string{"64", "-1", "no such card"} {
		if _, err := HeadlessOn(choice); !badinput.Is(err) || !strings.Contains(err.Error(), first.String()) {
			t.Errorf("%q gives %v", choice, err)
		}
	}
}
