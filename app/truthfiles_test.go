package app

import (
	"os"
	"testing"
)

func TestLayersAndStereoRefuseWhatTheyCannotDo(t *testing.T) {
	l := guarded(t, "kept.depth.npy")
	for flags, want := range map[string]string{
		"--layers flow":                           "needs --flight",
		"--layers normal --show mask":             "--show mask",
		"--layer-format exr":                      "needs --layers",
		"--layers depth":                          "kept.depth.npy is in the way",
		"--intrinsics 600,600,640,360 --fov 40":   "cannot go with --fov",
		"--intrinsics 600,600,640,360 --size 9x9": "must lie in the picture",
		"--layers all --size 32768x32768 --stereo 1 --layer-format exr --flight skim": "too large",
	} {
		l.expect(badInput, "render -o kept.png --preset sphere "+flags, want)
	}
	l.expect(badInput, "fly --intrinsics 600,600,640,360", "--fov")
}

func TestAStillReplacesItsOwnLayersAndNamesThoseThatStay(t *testing.T) {
	l := newLab(t)
	const still = "render -o f.png --preset sphere --size 16x9 --device 0 "
	l.expect(success, still+"--at 0,0,10 --layers depth,normal --stereo 1")
	before := l.read("f.depth.npy")
	l.expect(success, still+"--at 0,0,20 --layers depth", "earlier f.png", "f.normal.npy", "f.right.png")
	if l.read("f.depth.npy") == before {
		t.Error("the depths are the old ones")
	}
}

func TestAFilmWithLayersIsTheSameInShardsAndMended(t *testing.T) {
	l := newLab(t)
	l.write("f.json", `{"version": 2, "keys": [{"lat": 0, "lon": 0, "alt": 50}, {"frame": 4, "lat": 2e-4, "roll": 9}]}`)
	const film = "render --preset sphere --flight f.json --size 48x27 --stereo 1 --layers depth,flow -o "
	l.expect(success, film+"whole")
	l.expect(success, film+"parts --shard 2/2")
	l.expect(success, film+"parts --shard 1/2")
	l.must(os.Truncate("parts/000001.right.flow.npy", 400))
	l.must(os.Truncate("parts/000002.camera.json", 100))
	l.must(os.Remove("parts/000004.png"))
	l.expect(success, film+"parts", "2 frames are in", "3 remain")
	files, err := os.ReadDir("whole")
	if err != nil || len(files) != 5*2*5 {
		t.Errorf("the film has %v: %v", files, err)
	}
	for _, file := range files {
		if l.read("whole/"+file.Name()) != l.read("parts/"+file.Name()) {
			t.Errorf("%s differs", file.Name())
		}
	}
	l.expect(badInput, film+"parts --layers normal", "another world, flight or set of flags")
	l.must(os.Mkdir("mine", 0o777))
	l.write("mine/000003.depth.npy", "mine")
	l.expect(badInput, film+"mine", "000003.depth.npy")
}
