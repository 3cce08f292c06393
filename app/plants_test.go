package app

import (
	"image/png"
	"strings"
	"testing"

	"github.com/planet/planet/bench"
)

func TestASurveyShowsTheViewsThatItPrints(t *testing.T) {
	const look = " --preset tiny --size 64x36 --quality low "
	l := newLab(t)
	views := strings.Split(l.expect(success, "export survey -o s.png --count 2 --altitude 2,0.3km"+look), "\n")
	if len(views) != 5 {
		t.Fatalf("it printed %q", views)
	}
	l.expect(success, "render -o last.png --error 1"+look+views[3])
	sheet, err := png.Decode(strings.NewReader(l.read("s.png")))
	l.must(err)
	last, err := png.Decode(strings.NewReader(l.read("last.png")))
	l.must(err)
	sum := 0
	for i := range 64 * 36 {
		_, got, _, _ := sheet.At(84+i%64, 78+i/64).RGBA()
		_, want, _, _ := last.At(i%64, i/64).RGBA()
		sum += int(max(got, want)-min(got, want)) >> 8
	}
	if sum > 64*36 {
		t.Errorf("the last view differs from its command's picture by %.1f", float64(sum)/(64*36))
	}
}

func TestPlantsCanBeLeftOutOfAPicture(t *testing.T) {
	l := newLab(t)
	pixels := func(flags string) string {
		l.expect(success, "render -o a.png --at forest --size 64x36 --quality low "+flags)
		picture, err := png.Decode(strings.NewReader(l.read("a.png")))
		l.must(err)
		var bare strings.Builder // without the world's text
		l.must(png.Encode(&bare, picture))
		return bare.String()
	}
	if without := pixels("--no-plants"); without == pixels("") || without != pixels("--set plants.enabled=false") {
		t.Error("the flag does nothing, or not the same as the key")
	}
}

func TestPlantsAreTimedOnRequestAndNeverMetered(t *testing.T) {
	const walk = "bench --size 64x36 --frames 2 --runs 1 --no-pictures --flight walk --lod roam --error 4 "
	l := newLab(t)
	l.expect(success, walk+"-o bare --show shaded")
	l.expect(success, walk+"-o grown --plants")
	l.expect(success, "bench compare bare grown", "plants (false against true)")
	for folder, timed := range map[string]bool{"bare": false, "grown": true} {
		if strings.Contains(l.read(folder+"/summary.json"), `"plants"`) != timed {
			t.Errorf("%s should have a span for plants: %v", folder, timed)
		}
	}
	bare, err := bench.Read("bare")
	l.must(err)
	grown, err := bench.Read("grown")
	l.must(err)
	if a, b := bare[0], grown[0]; a.Error != b.Error || a.Triangles != b.Triangles {
		t.Errorf("the rows are %+v and %+v", a, b)
	}
}
