// Package app is the planet command. A program of your own can call [Main] with further methods of level of detail,
// which then work in every command.
package app

import (
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/fault"
	"github.com/planet/planet/internal/flight"
	"github.com/planet/planet/internal/methods"
	"github.com/planet/planet/internal/outfile"
	"github.com/planet/planet/render"
	"github.com/planet/planet/world"
)

type commands struct {
	World worldFlags `embed:"" group:"Choosing a world"`

	Fly    flyCommand    `cmd:"" default:"withargs" help:"Open a window and fly. This is what planet does with no command."`
	Render renderCommand `cmd:"" help:"Render a picture. It needs no display."`
	Print  worldCommand  `cmd:"" name:"world" help:"Print the world as a TOML file, with every key explained."`
	Sample sampleCommand `cmd:"" help:"Print the height, normal, slope and material at places read from a table."`
	Export struct {
		Map   mapCommand   `cmd:"" help:"Write a map of heights, normals, slopes, colours or materials. It needs no OpenGL."`
		Sheet sheetCommand `cmd:"" help:"Write a contact sheet of many seeds, to choose from."`
		Mesh  meshCommand  `cmd:"" help:"Write the terrain's triangles to a file."`
	} `cmd:"" help:"Write files for other tools."`
	Bench  benchCommands `cmd:"" help:"Compare methods of level of detail at equal measured error."`
	Doctor doctorCommand `cmd:"" help:"Name the driver and the vector instructions, and test each method."`
}

// A session is what every command runs with.
type session struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	methods        []gpu.Registration
	world          *worldFlags
}

// note tells the user of progress or a doubt.
func (s *session) note(format string, args ...any) {
	_, _ = fmt.Fprintf(s.stderr, "planet: "+format+"\n", args...) // there is nowhere to report a failure
}

// The exit statuses.
const (
	success     = 0
	failure     = 1
	badInput    = 2
	interrupted = 130
)

// Main runs the command line and exits. It must be called from the main goroutine. The extra methods are offered
// after planet's own.
func Main(extra ...gpu.Registration) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-signals
		outfile.Abandon()
		os.Exit(interrupted)
	}()
	s := &session{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, methods: slices.Concat(methods.All(), extra)}
	os.Exit(s.run(os.Args[1:]))
}

func (s *session) run(args []string) (status int) {
	if err := checkMethods(s.methods); err != nil {
		s.note("%v", err)
		return failure
	}
	var cli commands
	s.world = &cli.World
	done := false // kong has printed the help
	parser := kong.Must(&cli,
		kong.Name("planet"),
		kong.Description("Fly over a procedural planet, from orbit to the pebbles. A seed always gives the same world.\n\n"+
			"Lengths are in metres unless they have a unit (2m, 6371km), and angles in degrees."),
		kong.Writers(s.stdout, s.stderr),
		kong.Exit(func(int) { done = true }),
		kong.WithHyphenPrefixedParameters(true),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}),
		kong.Help(printHelp),
		kong.Vars{
			"presets": strings.Join(world.Presets(), ", "), "seed": string(world.DefaultSeed),
			"methods": s.describeMethods(), "method": s.methods[0].Name, "shows": strings.Join(names(append(render.Shows(), showError)), ","),
			"flights": strings.Join(flight.Names(), ", "),
		},
	)
	command, err := parser.Parse(args)
	switch {
	case done:
		return success
	case err != nil:
		s.note("%v\nRun \"planet --help\" or \"planet COMMAND --help\" for the flags.", err)
		return badInput
	}
	if err := command.Run(s); err != nil {
		s.note("%v", err)
		if fault.IsInput(err) {
			return badInput
		}
		return failure
	}
	return success
}

// printHelp answers "planet bench --help" with the flags of the command that "planet bench" runs.
func printHelp(options kong.HelpOptions, context *kong.Context) (err error) {
	if selected := context.Selected(); selected != nil && selected.DefaultCmd != nil {
		if context, err = kong.Trace(context.Kong, []string{selected.Name, selected.DefaultCmd.Name}); err != nil {
			return err
		}
	}
	return kong.DefaultHelpPrinter(options, context)
}

func checkMethods(methods []gpu.Registration) error {
	for i, m := range methods {
		if err := m.Check(); err != nil {
			return err
		}
		if slices.ContainsFunc(methods[:i], func(earlier gpu.Registration) bool { return earlier.Name == m.Name }) {
			return fmt.Errorf("two methods have the name %s", m.Name)
		}
	}
	return nil
}

func (s *session) describeMethods() string {
	lines := make([]string, len(s.methods))
	for i, m := range s.methods {
		lines[i] = fmt.Sprintf("%s (%s)", m.Name, m.Summary)
	}
	return strings.Join(lines, ", ")
}
