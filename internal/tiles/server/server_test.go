package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/input/coords"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/internal/tiles"
	"github.com/planet/planet/internal/tiles/website"
	"github.com/planet/planet/lod"
)

// A rig is a server on a port of its own, which counts the tiles that it makes.
type rig struct {
	*Server
	testing.TB
	client      http.Client
	url         string
	stop        func() error
	made, busy  atomic.Int64
	overworked  atomic.Bool
	beforeStart func(context.Context) // if set, runs before each tile is made
}

func start(t testing.TB, preset string, library *website.Library, cacheBytes int) *rig {
	set := tiles.NewSet(testworld.New(t, preset), tiles.Coverage{Region: coords.Globe(), Zoom: 19})
	s, err := website.New(set, lod.Camera{Over: icosphere.At(0, 0)}, library)
	listener, listenErr := net.Listen("tcp", "127.0.0.1:0")
	if err := errors.Join(err, listenErr); err != nil {
		t.Fatal(err)
	}
	r := &rig{Server: New(s, cacheBytes), TB: t, url: "http://" + listener.Addr().String()}
	r.client.Transport = &http.Transport{MaxIdleConnsPerHost: 64}
	r.client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	r.make = func(ctx context.Context, f tiles.File) ([]byte, error) {
		if r.made.Add(1); r.busy.Add(1) > int64(runtime.GOMAXPROCS(0)) {
			r.overworked.Store(true)
		}
		defer r.busy.Add(-1)
		if r.beforeStart != nil {
			r.beforeStart(ctx)
		}
		return set.Make(ctx, f)
	}
	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- r.Serve(ctx, listener) }()
	r.stop = sync.OnceValue(func() error { cancel(); return <-served })
	t.Cleanup(func() {
		if err := r.stop(); err != nil || r.overworked.Load() {
			t.Errorf("it stopped with %v; more tiles at once than cores: %v", err, r.overworked.Load())
		}
	})
	return r
}

// An answer has the status 0 if none came.
type answer struct {
	status int
	header http.Header
	body   string
}

func (r *rig) ask(ctx context.Context, method, path string, header http.Header) answer {
	request, err := http.NewRequestWithContext(ctx, method, r.url+path, nil)
	if err != nil {
		return answer{body: err.Error()}
	}
	request.Header = header
	response, err := r.client.Do(request)
	if err != nil {
		return answer{body: err.Error()}
	}
	body, err := io.ReadAll(response.Body)
	if err := errors.Join(err, response.Body.Close()); err != nil {
		return answer{body: err.Error()}
	}
	return answer{response.StatusCode, response.Header, string(body)}
}

func (r *rig) get(path string) answer { return r.ask(r.Context(), "GET", path, http.Header{}) }

func nthTile(i int) string { return fmt.Sprintf("/terrain/9/%d/%d.terrain", i%1024, 200+i/1024) }

// occupy sends a request for each core, and returns once all are at work. Each waits until its context ends.
func (r *rig) occupy(ctx context.Context) (stopped <-chan struct{}) {
	begun, ended := make(chan struct{}), make(chan struct{}, cap(r.cores))
	r.beforeStart = func(ctx context.Context) {
		if r.made.Load() <= int64(cap(r.cores)) {
			begun <- struct{}{}
			<-ctx.Done()
			ended <- struct{}{}
		}
	}
	for i := range cap(r.cores) {
		go r.ask(ctx, "GET", nthTile(i), http.Header{})
		<-begun
	}
	return ended
}

// Every core is taken for good, so an answer shows that it waited for none.
func TestBadPathsAreRefusedAtOnce(t *testing.T) {
	folder := t.TempDir()
	at := func(name string) string { return filepath.Join(folder, name) }
	err := errors.Join(os.MkdirAll(at("lib/Workers"), 0o777), os.WriteFile(at("secret"), []byte("secret"), 0o666),
		os.WriteFile(at("lib/Cesium.js"), []byte("code"), 0o666),
		os.WriteFile(at("lib/notes"), []byte("secret"), 0o666),
		os.Symlink("../../secret", at("lib/Workers/link")), os.Symlink(folder, at("lib/Assets")))
	library, openErr := website.OpenLibrary(at("lib"))
	if err := errors.Join(err, openErr); err != nil {
		t.Fatal(err)
	}
	defer library.Close()
	r := start(t, "sphere", library, 0)
	r.occupy(t.Context())
	for path := range strings.FieldsSeq(`/terrain/20/0/0.terrain /terrain/99/0/0.terrain /terrain/-1/0/0.terrain
		/terrain/0/2/0.terrain /terrain/0/0/1.terrain /terrain/1/-1/0.terrain /terrain/01/0/0.terrain
		/terrain/1/+0/0.terrain /terrain/1/0/99999999999999999999.terrain /terrain/1/0/0.png /imagery/1/0/0.terrain
		/imagery/20/0/0.png /imagery/1/0/0 /imagery/1/0/0.png/ /terrain /terrain/ /terrain/1/0 //terrain/layer.json
		/terrain/../index.html /layer.json /cesium /cesium/ /cesium/Workers /cesium/Workers/ /cesium/notes
		/cesium/../secret /cesium/%2e%2e/secret /cesium/Workers/../notes /cesium/Workers/..%2f..%2fsecret
		/cesium/Workers/link /cesium/Assets/secret /cesium/Workers/%00 /secret /Cesium.js`) {
		if a := r.get(path); a.status != http.StatusNotFound {
			t.Errorf("%s: %d %.40q", path, a.status, a.body)
		}
	}
	for path, kind := range map[string]string{
		"/": "text/html", "/page.js": "javascript", "/terrain/layer.json": "json", "/cesium/Cesium.js": "javascript",
	} {
		if a := r.get(path); a.status != http.StatusOK || !strings.Contains(a.header.Get("Content-Type"), kind) {
			t.Errorf("%s: %d %v", path, a.status, a.header)
		}
	}
	if a := r.ask(t.Context(), "POST", nthTile(0), http.Header{}); a.status != http.StatusMethodNotAllowed {
		t.Errorf("POST gives %d", a.status)
	}
}

func TestAClientThatLeavesStopsItsWork(t *testing.T) {
	r := start(t, "sphere", nil, 1e6)
	working, leave := context.WithCancel(t.Context())
	stopped := r.occupy(working)

	waiting, giveUp := context.WithCancel(t.Context())
	giveUp()
	if _, err := r.tile(waiting, tiles.File{Kind: tiles.Imagery}); err == nil {
		t.Error("a request that left the queue was answered")
	}
	leave()
	for range cap(r.cores) {
		<-stopped
	}
	// The first tile was not finished, so it is not in the cache.
	if a := r.get(nthTile(0)); a.status != http.StatusOK || r.made.Load() != int64(cap(r.cores))+1 {
		t.Errorf("then it answers %d, and has begun %d tiles", a.status, r.made.Load())
	}
}

func TestStoppingDropsTheWorkUnderWay(t *testing.T) {
	r := start(t, "sphere", nil, 0)
	r.occupy(t.Context())
	if err := r.stop(); err != nil || r.busy.Load() != 0 || r.get("/").status != 0 {
		t.Errorf("it stopped with %v, is making %d tiles, or still answers", err, r.busy.Load())
	}
}

func TestTheCacheKeepsTheLatestTiles(t *testing.T) {
	size := len(start(t, "sphere", nil, 0).get(nthTile(0)).body)
	r := start(t, "sphere", nil, size*5/2)
	for _, step := range [][2]int{{0, 1}, {0, 1}, {1, 2}, {0, 2}, {2, 3}, {0, 3}, {1, 4}} {
		if a := r.get(nthTile(step[0])); len(a.body) != size || r.made.Load() != int64(step[1]) {
			t.Fatalf("tile %d has %d bytes, and %d were made, not %d", step[0], len(a.body), r.made.Load(), step[1])
		}
	}
	known := http.Header{"If-None-Match": {r.get(nthTile(1)).header.Get("ETag")}}
	if a := r.ask(t.Context(), "GET", nthTile(2), known); a.status != http.StatusNotModified || r.made.Load() != 4 {
		t.Errorf("a browser that has the tile gets %d", a.status)
	}
	if a := start(t, "sphere", nil, 0).ask(t.Context(), "GET", nthTile(2), known); a.status != http.StatusOK {
		t.Errorf("from the next server it gets %d", a.status)
	}
}

// crowd has 64 clients ask for 10,000 different tiles, of which some are imagery. It returns the megabytes in use
// after each tenth.
func (r *rig) crowd(imageryEvery int) (megabytes [10]float64) {
	const clients, total = 64, 10_000
	var next atomic.Int64
	var all sync.WaitGroup
	for range clients {
		all.Go(func() {
			for i := int(next.Add(1)); i <= total; i = int(next.Add(1)) {
				path, kind := nthTile(i), tiles.Terrain
				if i%imageryEvery == 0 {
					path, kind = "/imagery"+strings.ReplaceAll(path[len("/terrain"):], "terrain", "png"), tiles.Imagery
				}
				if a := r.get(path); a.status != http.StatusOK || !kind.Whole(strings.NewReader(a.body)) {
					r.Errorf("%s: %d %.80q", path, a.status, a.body)
					return
				}
				if i%(total/10) == 0 {
					var stats runtime.MemStats
					runtime.GC()
					runtime.ReadMemStats(&stats)
					megabytes[i/(total/10)-1] = float64(stats.HeapAlloc) / 1e6
				}
			}
		})
	}
	all.Wait()
	return megabytes
}

func TestACrowdGetsNoErrorInFlatMemory(t *testing.T) {
	// The tiles come to 375 MB.
	slack := 16 + 4*float64(runtime.GOMAXPROCS(0)) // megabytes of answers and tiles under way
	megabytes := start(t, "sphere", nil, 8e6).crowd(200)
	if slices.Max(megabytes[:]) > megabytes[0]+slack {
		t.Errorf("megabytes in use after each 1000 tiles: %.0f", megabytes)
	}
}

// BenchmarkCrowd serves terra, half as terrain and half as imagery, with the default cache.
func BenchmarkCrowd(b *testing.B) {
	for b.Loop() {
		b.Logf("megabytes in use after each 1000 tiles: %.0f", start(b, "terra", nil, 128e6).crowd(2))
	}
}
