package app

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/netip"

	"github.com/planet/planet/internal/input/badinput"
	"github.com/planet/planet/internal/input/coords"
	"github.com/planet/planet/internal/input/limits"
	"github.com/planet/planet/internal/tiles"
	"github.com/planet/planet/internal/tiles/server"
)

type serveCommand struct {
	Host  string       `default:"127.0.0.1" placeholder:"IP" help:"The address to listen on (default 127.0.0.1, which only this machine reaches). 0.0.0.0 is every address, and lets anyone in."`
	Port  int          `default:"8080" placeholder:"N" help:"The port (default 8080). 0 takes any that is free."`
	Zoom  *int         `placeholder:"N" help:"The deepest zoom. The default gives pixels of 25 cm or less: 19 at Earth's size."`
	Cache int          `default:"128" placeholder:"MB" help:"Megabytes of tiles to keep (default 128)."`
	Site  websiteFlags `embed:""`
}

const megabyte = 1_000_000

func (c *serveCommand) address() (netip.AddrPort, error) {
	if c.Host == "localhost" {
		c.Host = "127.0.0.1"
	}
	host, err := netip.ParseAddr(c.Host)
	if err != nil {
		err = badinput.Errorf("--host is %q, but must be an IP address, such as 127.0.0.1, ::1 or 0.0.0.0", c.Host)
	}
	return netip.AddrPortFrom(host, uint16(c.Port)), err
}

func (c *serveCommand) Run(s *session) error {
	address, err := c.address()
	if err := cmp.Or(err, limits.Memory("cache", c.Cache, megabyte)); err != nil {
		return err
	}
	library, err := c.Site.library()
	if err != nil {
		return err
	}
	defer library.Close()
	w, err := s.openWorld()
	if err != nil {
		return err
	}
	const finestPixel = 0.25 // metres
	zoom := given(c.Zoom, tiles.ZoomFor(w.Terrain.Radius(), finestPixel))
	site, err := c.Site.site(w, tiles.Coverage{Region: coords.Globe(), Zoom: zoom}, library)
	if err != nil {
		return err
	}
	listener, err := net.ListenTCP("tcp", net.TCPAddrFromAddrPort(address))
	if err != nil {
		return fmt.Errorf("%w; choose another --port or --host", err)
	}
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	stopped := make(chan struct{})
	s.onSignal.Store(new(func() {
		stop()
		<-stopped
	}))
	address = netip.AddrPortFrom(address.Addr(), listener.Addr().(*net.TCPAddr).AddrPort().Port())
	_, _ = fmt.Fprintf(s.stdout, "http://%v/\n", address) // it serves even if nobody reads this
	s.note("open that address in a browser; Ctrl-C stops the server")
	err = server.New(site, c.Cache*megabyte).Serve(ctx, listener)
	if close(stopped); ctx.Err() != nil {
		select {} // the signal's handler ends the program, with its status
	}
	return err
}
