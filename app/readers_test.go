//go:build readers

// These tests hand exports to programs that others wrote. "make readers" installs those, and runs them.

package app

import (
	"encoding/csv"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

func (l lab) call(input, program string, args ...string) string {
	l.Helper()
	command := exec.Command(program, args...)
	command.Stdin = strings.NewReader(input)
	output, err := command.CombinedOutput()
	if err != nil {
		l.Fatalf("%s %q: %v\n%s", program, args, err, output)
	}
	return string(output)
}

func TestReaderGDALFindsTheSphereAndTheSamples(t *testing.T) {
	const planet, sphere = " --set radius=1000km ", "+proj=longlat +R=1000000"
	l := newLab(t)
	for _, c := range []struct{ flags, file, want string }{
		{"", "m.tif", "Upper Left  (-180.0000000,  90.0000000)"},
		{"--region -20,170,10,-160", "m.tif", "Lower Right (     200.000,     -20.000)"},
		{"--region -20,170,10,-160 --tile 9", "m_x1_y1.tif", "Upper Left  ( 177.5000000,  -5.0000000)"},
		{"--at 35,45 --extent 310km", "m.tif", "Upper Left  ( -160000.000,   80000.000)"},
		{"--at -90,0 --extent 31km", "m.tif", "Azimuthal Equidistant"},
	} {
		l.must(os.RemoveAll("m.tif.json"))
		l.expect(success, "export map -o m.tif --size 32x16"+planet+c.flags)
		info := l.call("", "gdalinfo", c.file)
		if !strings.Contains(info, `ELLIPSOID["Planet",1000000,0`) || !strings.Contains(info, c.want) ||
			strings.Contains(info, "Warning") {
			t.Errorf("%s: want %q in:\n%s", c.flags, c.want, info)
		}
		// GDAL says where each pixel is and what it holds, and sample what is there.
		pixels := l.call("", "gdal_translate", "-q", "-of", "XYZ", c.file, "/vsistdout/")
		places := l.call(pixels, "gdaltransform", "-s_srs",
			l.call("", "gdalsrsinfo", "-o", "proj4", c.file), "-t_srs", sphere)
		l.must(os.WriteFile("places.csv", []byte("lon,lat,z\n"+strings.ReplaceAll(places, " ", ",")), 0o666))
		samples, err := csv.NewReader(strings.NewReader(l.expect(success, "sample places.csv"+planet))).ReadAll()
		l.must(err)
		for i, line := range strings.Split(strings.TrimSpace(places), "\n") {
			got, _ := strconv.ParseFloat(strings.Fields(line)[2], 64)
			if want, err := strconv.ParseFloat(samples[i+1][2], 64); err != nil || math.Abs(got-want) > 0.01 {
				t.Fatalf("%s: GDAL has %s, and sample %v", c.flags, line, samples[i+1])
			}
		}
	}
	for layer, bands := range map[string]int{"normal": 3, "color": 3, "material": 7, "slope": 1} {
		l.expect(success, "export map -o m.tif --size 32x16 --layer "+layer)
		info := l.call("", "gdalinfo", "-checksum", "m.tif")
		if strings.Count(info, "Checksum=") != bands || strings.Contains(info, "Warning") ||
			strings.Contains(info, "ERROR") {
			t.Errorf("%s:\n%s", layer, info)
		}
	}
}

func TestReadersOfMeshesFindNoError(t *testing.T) {
	const validate = `require("gltf-validator").validateBytes(new Uint8Array(require("fs").readFileSync("m.glb")))
		.then(r => console.log(r.issues.numErrors + r.issues.numWarnings,
			JSON.stringify(r.issues.messages.slice(0, 3))))`
	l := newLab(t)
	for _, ending := range []string{"ply", "glb", "obj", "stl"} {
		l.expect(success, "export mesh --level 3 -o m."+ending)
		if info := l.call("", "assimp", "info", "m."+ending); !regexp.MustCompile(`Faces: +1280\n`).MatchString(info) {
			t.Errorf("%s:\n%s", ending, info)
		}
	}
	for _, flags := range []string{
		"--level 0", "--level 7 --preset classic", "--region 35,45,35.001,45.001", "--at peak --size 160x90",
		"--max-error 20km --exaggerate 20 --scale 1e-5",
		"--at coast --size 160x90 --no-cull --exaggerate 3", "--at river --size 160x90 --preset terra --frame planet",
	} {
		l.expect(success, "export mesh -o m.glb "+flags)
		if found := l.call("", "node", "-e", validate); !strings.HasPrefix(found, "0 ") {
			t.Errorf("%s: %s", flags, found)
		}
	}
}

// assimp drops the comment that states the frame, and does not turn Z into glTF's Y.
func TestReaderAssimpRewritesAMeshThatScoresTheSame(t *testing.T) {
	l, s := newLab(t), newScene(t, 2)
	l.expect(success, "export mesh -o m.ply --frame local"+s.flags)
	for format, file := range map[string]string{"ply": "a.ply", "plyb": "b.ply", "obj": "a.obj", "glb2": "a.glb"} {
		l.call("", "assimp", "export", "m.ply", file, "-f"+format)
		l.expect(badInput, "score "+file+s.flags, "fits the ground with --frame local")
		l.expectScore(s.metered(), file+s.flags+"--frame local --up z")
	}
}

func TestReaderDiffFindsNoTraceOfShards(t *testing.T) {
	program := filepath.Join(t.TempDir(), "planet")
	lab{T: t}.call("", "go", "build", "-o", program, "../cmd/planet")
	l := newLab(t)
	const export = "export map --size 200x100 --tile 65 -o "
	l.must(os.Mkdir("one", 0o777))
	l.must(os.Mkdir("many", 0o777))
	l.expect(success, export+"one/m.png")
	l.call("", "parallel", "-j3", program+" "+export+"many/m.png --shard {}/3", ":::", "1", "2", "3")
	l.call("", "diff", "-r", "one", "many")
}

func TestReaderLaTeXCompilesTheTablesAloneAndInAPaper(t *testing.T) {
	l := newLab(t)
	l.expect(success, tinyBench+`-o out --lod roam,roam --at-error 1,2 --metrics ssim --seed é日ð_&%#\{~^$[`)
	l.write("paper.tex", `\documentclass[twocolumn]{article}\begin{document}See \ref{tab:1-descent-equal}.
\input{out/table}\typeout{goes on}\end{document}`)
	var said string
	for _, file := range []string{"out/table.tex", "paper.tex", "paper.tex"} {
		if said = l.call("", "pdflatex", "-halt-on-error", file); !strings.Contains(said, "Output written") {
			t.Errorf("%s: %s", file, said)
		}
	}
	if strings.Contains(said, "undefined") || !strings.Contains(said, "goes on") {
		t.Error(said)
	}
}
