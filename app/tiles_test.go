package app

import (
	"bufio"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// serve starts a server in a process of its own, and returns the address that it prints.
func (l lab) serve(flags string) (url string, server *exec.Cmd) {
	server = l.command("serve --port 0 " + flags)
	stdout, err := server.StdoutPipe()
	l.must(err)
	l.must(server.Start())
	l.Cleanup(func() { _ = server.Wait() }) // the test's context has killed it
	url, err = bufio.NewReader(stdout).ReadString('\n')
	l.must(err)
	return strings.TrimSpace(url), server
}

// tree returns the content of every file below a folder, by its path from there.
func (l lab) tree(folder string) map[string]string {
	files := map[string]string{}
	l.must(fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path] = l.read(filepath.Join(folder, path))
		}
		return err
	}))
	return files
}

// fakeCesium writes a folder that is laid out as the npm package is.
func (l lab) fakeCesium() string {
	l.must(os.MkdirAll("npm/Build/Cesium/Workers", 0o777))
	for _, name := range []string{"Cesium.js", "Workers/a.js", "private.txt"} {
		l.write("npm/Build/Cesium/"+name, name)
	}
	return " --cesium npm "
}

func TestTheServerGivesWhatAnExportHoldsAndStopsOnASignal(t *testing.T) {
	l := newLab(t)
	flags := "--preset tiny --zoom 1 --at 1,2,3km --seed <script>" + l.fakeCesium()
	l.expect(success, "export tiles -o out "+flags)
	url, server := l.serve(flags)
	files := l.tree("out")
	if !strings.HasPrefix(url, "http://127.0.0.1:") || len(files) != 2*10+4+2 {
		t.Errorf("the address is %q, and the files are %q", url, slices.Sorted(maps.Keys(files)))
	}
	for path, want := range files {
		response, err := http.Get(url + path)
		l.must(err)
		got, err := io.ReadAll(response.Body)
		if l.must(response.Body.Close()); err != nil || string(got) != want {
			t.Errorf("%s: %s, %d bytes and %v, but the file has %d", path, response.Status, len(got), err, len(want))
		}
	}
	if page := files["index.html"]; !strings.Contains(page, "&lt;script&gt;") || strings.Contains(page, "https:") {
		t.Error(page)
	}
	port := strings.Trim(url[strings.LastIndex(url, ":"):], ":/")
	l.expect(failure, "serve --preset sphere --at 0,0,1 --port "+port, "another --port")
	if runtime.GOOS != "windows" {
		l.must(server.Process.Signal(os.Interrupt))
		if err := server.Wait(); fmt.Sprint(err) != "exit status 130" {
			t.Errorf("it ended with %v", err)
		}
	}
}

func TestAnExportOfTilesResumesAndSplitsIntoShards(t *testing.T) {
	const export = "export tiles --preset tiny --zoom 3 --region -20,170,-1,-170 -o "
	l := newLab(t)
	l.expect(success, export+"one")
	want := l.tree("one")
	if len(want) != 2*4*2+4 || !strings.Contains(want["index.html"], `src="https://cesium.com/`) {
		t.Errorf("the files are %q, and the page is %s", slices.Sorted(maps.Keys(want)), want["index.html"])
	}
	for shard := range 3 {
		l.expect(success, fmt.Sprintf("%smany --shard %d/3", export, shard+1))
		if got := l.tree("many"); maps.Equal(got, want) != (shard == 2) {
			t.Errorf("after shard %d there are %d files of %d", shard+1, len(got), len(want))
		}
	}
	l.write("many/terrain/3/15/3.terrain", want["terrain/3/15/3.terrain"][:5000])
	l.write("many/imagery/2/0/1.png", want["imagery/2/0/1.png"][:5000])
	l.write("many/imagery/2/0/.planet-killed.part", "")
	l.must(os.Remove("many/imagery/0/0/0.png"))
	l.must(os.Remove("many/terrain/layer.json"))
	l.expect(success, export+"many", "keeping 5 finished tiles")

	for _, other := range []string{"--seed 2", "--set materials.soil.color=[1,0,0]", "--zoom 2", "--globe-zoom 1"} {
		l.expect(badInput, export+"many "+other, "another world or set of flags")
	}
	if !maps.Equal(l.tree("many"), want) {
		t.Error("the files differ from those of one run")
	}
	l.write("index.html", "mine")
	l.expect(badInput, export+".", "empty folder")
	l.expect(badInput, "export tiles -o big --zoom 10", "2796202 tiles")
	l.expect(badInput, export+"big --globe-zoom 4", "deeper")
	l.expect(badInput, export+"big --cesium one", "no Cesium.js")
	if l.read("index.html") != "mine" || exists("big") || exists("tiles.json") {
		t.Error("a refused export left files, or harmed one")
	}
}
