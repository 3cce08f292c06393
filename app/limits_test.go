package app

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/planet/planet/internal/experiment"
	"github.com/planet/planet/internal/export/mapfile"
	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/input/limits"
	"github.com/planet/planet/internal/input/setting"
	"github.com/planet/planet/internal/methods"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/world"
)

// kept are the files that a refused command could harm.
var kept = []string{"kept.png", "kept.png.json", "kept.ply", "kept.tif", "kept.toml", "kept.json"}

// goodLines has a line that would succeed for each command, so that a refusal is due to what is added to it.
var goodLines = map[string]string{
	"fly":           "fly",
	"render":        "render -o kept.png",
	"world":         "world -o kept.toml",
	"sample":        "sample places.csv",
	"doctor":        "doctor",
	"export map":    "export map -o kept.png",
	"export sheet":  "export sheet -o kept.png",
	"export survey": "export survey -o kept.png",
	"export rivers": "export rivers -o kept.geojson",
	"export mesh":   "export mesh -o kept.ply",
	"export flight": "export flight -o kept.json",
	"export tiles":  "export tiles -o out --zoom 1",
	"serve":         "serve --port 0",
	"score":         "score kept.ply",
	"bench run":     "bench -o out",
	"bench compare": "bench compare a b",
	"bench merge":   "bench merge -o out a",
	"bench noise":   "bench noise",
	"completion":    "completion bash",
}

// companions are what a flag cannot go without.
var companions = map[string]string{
	"render --flight":       "-o out",
	"render --frames":       "--flight skim -o out",
	"render --layer-format": "--layers depth",
	"render --shard":        "--flight skim -o out",
	"export map --shard":    "--tile 9",
}

// misshapen has values just beyond the range of each flag that is not a plain number or word.
var misshapen = map[string][]string{
	"size":   {"0x5", "5x0", "-1x5", "5", "5x5x5", "16777217x2", "99999999999999999999x1"},
	"shard":  {"0/2", "3/2", "1/0", "1/1000001", "1", "1/2/3"},
	"region": {"-91,0,0,1", "0,0,91,1", "1,0,0,1", "0,0,1,0", "0,0,1,361", "0,NaN,1,1", "0,0,1,Inf", "0,0,1"},
	"at":     {"91,0,2", "-91,0,2", "0,1e7,2", "0,0,-1001km", "0,0,1e11", "NaN,0,2", "0,0,Inf", "0,,2", "0,0,2,2"},
	"look":   {"0,91", "0,-91", "1e7,0", "NaN,0", "0,Inf", "0", ",", "0,0,", "0,0,NaN", "0,0,1e7", "0,0,0,0"},
	"sun":    {"0,91", "0,-91", "1e7,0", "NaN,0", "0,Inf", "0", ","},
	"fov":    {"0.99", "150.1"},
	"time":   {"2e9", "-2e9"},
	"origin": {"1,2", "1,2,3,4", "1,,3", "0,0,NaN", "0,0,2e11", "eyes"},
	"set":    {"radius", "=1", "raduis=5000"},

	"intrinsics": {"600", "600,600,640", "0,0,640,360", "-600,-600,640,360", "600,200,640,360", "600,600,1280,360",
		"600,600,640,-1", "50,50,640,360", "1e6,1e6,640,360", "600,NaN,640,360"},
}

// badValues returns what a flag must refuse.
func badValues(t *testing.T, flag *kong.Flag) []string {
	switch flag.Name {
	case "seed", "seeds": // any word is a seed
		return []string{"", " ", "\xff", strings.Repeat("x", 1001)}
	case "output":
		return []string{"", "places.csv/below.png"}
	}
	values := append([]string{"", "NaN", "Inf", "-Inf", "1e999", "misspelt", "0x10"}, misshapen[flag.Name]...)
	kind := flag.Target.Type()
	for kind.Kind() == reflect.Pointer || kind.Kind() == reflect.Slice {
		kind = kind.Elem()
	}
	allowed, stated := limits.Flags[flag.Name]
	switch kind {
	case reflect.TypeFor[int]():
		values = append(values, fmt.Sprint(int(allowed.Least)-1), fmt.Sprint(int(allowed.Most)+1),
			fmt.Sprint(allowed.Least+0.5))
	case reflect.TypeFor[float64](), reflect.TypeFor[length]():
		values = append(values, outside(allowed.Least, allowed.Most)...)
	default:
		stated = kind.Kind() != reflect.Struct || misshapen[flag.Name] != nil
	}
	if !stated {
		t.Errorf("--%s has no limit", flag.Name)
	}
	if flag.IsSlice() && flag.Tag.Sep == ',' {
		values = append(values, strings.Repeat("2,", maxListItems)+"2")
	}
	return values
}

func outside(least, most float64) []string {
	return []string{fmt.Sprint(math.Nextafter(least, math.Inf(-1))), fmt.Sprint(math.Nextafter(most, math.Inf(1)))}
}

// refuse checks that a command line gives status 2, with a message that has a word and no output.
func (l lab) refuse(word string, args ...string) {
	l.Helper()
	var stdout, stderr bytes.Buffer
	status := (&session{stdout: &stdout, stderr: &stderr, methods: l.methods}).run(args)
	if status != badInput || stdout.Len() > 0 || !strings.Contains(stderr.String(), word) {
		l.Errorf("planet %.60q should be refused for %s, but gave status %d and: %.300s", args, word, status, &stderr)
	}
}

// guarded returns a lab that fails if any file is changed or added.
func guarded(t *testing.T, others ...string) lab {
	l := newLab(t)
	for _, name := range slices.Concat(kept, others) {
		l.write(name, "1,2")
	}
	t.Cleanup(func() {
		files, _ := os.ReadDir(".")
		if len(files) != len(kept)+len(others) ||
			slices.ContainsFunc(kept, func(name string) bool { return l.read(name) != "1,2" }) {
			t.Errorf("a file was harmed or added: %v", files)
		}
	})
	return l
}

func TestEveryFlagRefusesBadValues(t *testing.T) {
	l := guarded(t, "places.csv")
	tried := 0
	for _, command := range (&session{methods: l.methods}).parser(new(commands), nil).Model.Leaves(false) {
		name := strings.TrimPrefix(command.FullPath(), "planet ")
		if goodLines[name] == "" {
			t.Fatalf("goodLines lacks %s", name)
		}
		for _, flag := range flagsOf(command) {
			line := strings.Fields(goodLines[name] + " " + companions[name+" --"+flag.Name])
			if flag.Name != "presets" && flag.Name != "manifest" { // this world is the quickest to build
				line = append(line, "--preset=sphere")
			}
			l.refuse("unknown flag", append(line, "--"+flag.Name+"x=1")...)
			for _, value := range badValues(t, flag) {
				word := flag.Name
				switch word {
				case "output":
					word = "planet: " // the message names the file
				case "seeds", "presets":
					word = strings.TrimSuffix(word, "s")
				}
				l.refuse(word, append(line, "--"+flag.Name+"="+value)...)
				tried++
			}
		}
	}
	t.Log(tried, "values")
}

func TestEveryKeyRefusesBadValues(t *testing.T) {
	l := guarded(t, "w.toml")
	spec, err := world.Preset("earth")
	l.must(err)
	for _, s := range setting.Of(&spec) {
		values := []string{"", "nan", "inf", "-inf", "misspelt"}
		if s.Min < s.Max {
			values = append(values, outside(s.Min, s.Max)...)
		}
		for _, value := range values {
			literal := value
			if _, err := strconv.ParseFloat(value, 64); err != nil {
				literal = strconv.Quote(value)
			}
			if _, rest, isArray := strings.Cut(s.String(), ","); isArray {
				value, literal = "["+value+","+rest, "["+literal+","+rest
			}
			l.refuse(s.Key, "world", "-o", "kept.toml", "--set", s.Key+"="+value)
			l.write("w.toml", s.Key+" = "+literal)
			l.refuse(s.Key, "world", "-o", "kept.toml", "--world", "w.toml")
		}
		l.refuse("did you mean", "world", "-o", "kept.toml", "--set", s.Key+"x="+s.String())
	}
}

func TestTheHelpStatesEachLimit(t *testing.T) {
	l := newLab(t)
	var help string
	for name := range goodLines {
		help += strings.Join(strings.Fields(l.expect(success, name+" --help")), " ")
	}
	for flag, allowed := range limits.Flags {
		_, entry, _ := strings.Cut(help, " --"+flag+"=")
		if _, stated, _ := strings.Cut(entry, "Range: "); !strings.HasPrefix("from "+stated, allowed.String()) {
			t.Errorf("--%s is not said to be %v", flag, allowed)
		}
	}
}

func TestNumbersAreDecimal(t *testing.T) {
	var cli commands
	_, err := (&session{methods: newLab(t).methods}).parser(&cli,
		nil).Parse(strings.Fields("bench -o out --runs 010 --max-triangles 1e6,500"))
	if err != nil {
		t.Fatal(err)
	}
	if plan := cli.Bench.Run.Plan; *plan.Runs != 10 || !slices.Equal(plan.MaxTriangles, []int{1e6, 500}) {
		t.Errorf("%d runs, and budgets of %v", *plan.Runs, plan.MaxTriangles)
	}
}

// Whatever is typed is refused, or gives values that pass the commands' own checks without a panic.
func FuzzCommandLine(f *testing.F) {
	for _, line := range []string{
		"render -o a.png --at 1,2,3km --look 1,2 --fov 50 --sun 1,2 --time 3 --size 4x5 --shard 1/2 --error 2 " +
			"--max-triangles 99",
		"export map -o a.png --region 1,2,3,4 --size 9x9 --tile 3 --range 1,2km --projection cube",
		"export map -o a.raw --at 1,2 --extent 5km --engine unity --size 33x33",
		"bench -o out --lod roam --error 1,2 --criterion edge --shading cached --runs 2 --quality low",
	} {
		f.Add(line)
	}
	w := choice{World: testworld.New(f, "sphere")}
	s := &session{stdout: io.Discard, stderr: io.Discard, methods: methods.All()}
	var cli commands
	parser := s.parser(&cli, func() {})
	f.Fuzz(func(t *testing.T, line string) {
		cli = commands{}
		s.complete(parser.Model.Node, line)
		command, err := parser.Parse(strings.Fields(line))
		if err != nil || checkLists(command) != nil {
			return
		}
		switch c := &cli.Export.Map; command.Command() {
		case "render":
			_, _, err = cli.Render.Shot.View.frame(w)
		case "export map":
			var g grid
			if g, err = c.Grid.grid(w, c.Tile); err == nil && (c.Tile == nil || g.Width*g.Height < 1e4) {
				_, err = c.files(&mapfile.Style{Layer: c.Layer}, &g)
			}
		case "bench run":
			cli.Bench.Run.Plan.Flight = nil // which may name any file
			_, err = cli.Bench.Run.Plan.plan(s, []experiment.World{{}}, true)
		}
		if err != nil && !badinput.Is(err) {
			t.Error(err)
		}
	})
}

func TestEveryFlagTakesALeadingMinus(t *testing.T) {
	l := newLab(t)
	l.expect(success, "export map --preset tiny -o -m.png --size 8x4 --range -500,9km --region -10,-20,0,0 --seed -3")
	l.expect(success, "export sheet --preset tiny -o s.png --seeds 1,-5")
	l.expect(success, "export map --preset tiny -o m.png --size 8x4 --range=-2km,-1km")
	l.expect(success,
		"--seed -x bench -o b --preset tiny --flight orbit --frames 1 --runs 1 --error 8 --size 8x8", "seed -x")
	l.expect(badInput, "bench -o c --seeds -1,-2 --error 2,-4", `"-4" is not a number from`)
	notes := l.read("-m.png.json")
	if !strings.Contains(notes, `"offset": -500`) || !strings.Contains(notes, `"seed": "-3"`) {
		t.Error(notes)
	}
}

// Building a world shows in the warning about its land, so no clock is needed to see that none was built.
func TestASweepThatIsTooLargeIsRefusedBeforeAnyWorldIsBuilt(t *testing.T) {
	seeds := make([]string, maxListItems)
	for i := range seeds {
		seeds[i] = strconv.Itoa(i)
	}
	for flags, want := range map[string]string{
		"--runs 1000 --seeds " + strings.Join(seeds, ","): "at most 1000000", "--seeds 1,2,01": "twice",
		"--presets earth,pluto": "pluto", "--seeds 1,2 --flight nowhere": "nowhere",
	} {
		var said strings.Builder
		status := (&session{stderr: &said,
			methods: methods.All()}).run(strings.Fields("bench -o out --set terrain.land=0.01 " + flags))
		if status != badInput || !strings.Contains(said.String(), want) || strings.Contains(said.String(), "warning") {
			t.Errorf("%.40s: status %d and %.300s", flags, status, &said)
		}
	}
}
