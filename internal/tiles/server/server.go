// Package server makes a site's tiles on demand, and serves them over HTTP with its page. Its memory and its work in
// flight are bounded, however many ask.
package server

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"runtime"
	"strings"
	"time"

	"golang.org/x/net/netutil"

	"github.com/planet/planet/internal/tiles"
	"github.com/planet/planet/internal/tiles/website"
)

// maxConnections bounds the requests that wait for a core, and the answers that wait for a slow client. Further clients
// wait to be accepted.
const maxConnections = 512

const (
	readTimeout  = 10 * time.Second // for a request to arrive
	queueTimeout = 2 * time.Minute  // for its tile to be made
	writeTimeout = time.Minute      // for the answer to be taken
	idleTimeout  = 30 * time.Second // between the requests of a connection
	stopTimeout  = 2 * time.Second  // for the answers under way when the server stops
)

// A Server is the handler of one site.
type Server struct {
	site  *website.Site
	make  func(context.Context, tiles.File) ([]byte, error)
	cache *cache
	cores chan struct{} // holds a token for each tile that is being made
	// etag is new at each start, since the next server at this address may show another world.
	etag string
}

// New returns the server of a site, which keeps some bytes of its tiles.
func New(s *website.Site, cacheBytes int) *Server {
	return &Server{
		s, s.Tiles.Make, newCache(cacheBytes), make(chan struct{}, runtime.GOMAXPROCS(0)), `"` + rand.Text() + `"`,
	}
}

// Serve answers on a listener until the context ends. Then it drops the tiles under way, and closes every connection.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler: s, BaseContext: func(net.Listener) context.Context { return ctx }, MaxHeaderBytes: 32 << 10,
		ReadTimeout: readTimeout, WriteTimeout: writeTimeout, IdleTimeout: idleTimeout,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(netutil.LimitListener(listener, maxConnections)) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.Background(), stopTimeout)
	defer cancel()
	if err := server.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}

// ServeHTTP takes a path only as the site spells it. It redirects nothing, and lists no folder.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "only GET and HEAD are served", http.StatusMethodNotAllowed)
		return
	}
	path := strings.TrimPrefix(r.URL.Path, "/")
	if path == "" {
		path = website.Index
	}
	w.Header().Set("Cache-Control", "no-cache")
	file, isTile := tiles.ParsePath(path)
	if isTile || path == tiles.LayerPath {
		w.Header().Set("Access-Control-Allow-Origin", "*") // for users' own pages
	}
	if content, ok := s.site.Documents[path]; ok {
		s.send(w, r, path, bytes.NewReader(content))
	} else if isTile && s.site.Tiles.Has(file.Tile) {
		s.serveTile(w, r, file)
	} else if library, err := s.site.Library.Open(path); err == nil {
		s.sendFile(w, r, path, library)
	} else {
		http.NotFound(w, r)
	}
}

func (s *Server) send(w http.ResponseWriter, r *http.Request, path string, content io.ReadSeeker) {
	w.Header().Set("ETag", s.etag)
	http.ServeContent(w, r, path, time.Time{}, content)
}

func (s *Server) sendFile(w http.ResponseWriter, r *http.Request, path string, file *os.File) {
	defer func() { _ = file.Close() }()
	s.send(w, r, path, file)
}

func (s *Server) serveTile(w http.ResponseWriter, r *http.Request, file tiles.File) {
	if r.Header.Get("If-None-Match") == s.etag { // before any work, since the tile may have left the cache
		w.Header().Set("ETag", s.etag)
		w.WriteHeader(http.StatusNotModified)
		return
	}
	ctx, cancel := context.WithTimeout(r.Context(), queueTimeout)
	defer cancel()
	// If the connection is gone, the context says so.
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(queueTimeout + writeTimeout))
	content, err := s.tile(ctx, file)
	if err != nil {
		http.Error(w, "the server is stopping, or too busy", http.StatusServiceUnavailable)
		return
	}
	if file.Kind == tiles.Terrain {
		w.Header().Set("Content-Type", "application/vnd.quantized-mesh")
	}
	s.send(w, r, file.Path(), bytes.NewReader(content))
}

// tile returns a file from the cache, or waits for a core and makes it. It gives up when the context ends.
func (s *Server) tile(ctx context.Context, file tiles.File) ([]byte, error) {
	if content, ok := s.cache.get(file); ok {
		return content, nil
	}
	select {
	case s.cores <- struct{}{}:
		defer func() { <-s.cores }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if content, ok := s.cache.get(file); ok { // another client's request was ahead in the queue
		return content, nil
	}
	content, err := s.make(ctx, file)
	if err == nil {
		s.cache.put(file, content)
	}
	return content, err
}
