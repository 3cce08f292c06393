package app

import (
	"fmt"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/render"
	"github.com/planet/planet/terrain"
	"github.com/planet/planet/world"
)

type commands struct {
	Version kong.VersionFlag `help:"Print the version."`
	World   worldFlags       `embed:"" group:"Choosing a world"`

	Fly    flyCommand    `cmd:"" default:"withargs" help:"Open a window and fly. This is what planet does with no command."`
	Render renderCommand `cmd:"" help:"Render a picture. It needs no display."`
	Print  worldCommand  `cmd:"" name:"world" help:"Print the world as a TOML file, with every key explained."`
	Sample sampleCommand `cmd:"" help:"Print the height, normal, slope and material at places read from a table."`
	Export struct {
		Map    mapCommand    `cmd:"" help:"Write a map of heights, normals, slopes, colours, materials, water or climate. It needs no OpenGL."`
		Sheet  sheetCommand  `cmd:"" help:"Write a contact sheet of many seeds, to choose from."`
		Survey surveyCommand `cmd:"" help:"Write a contact sheet of one world, from several heights over random places."`
		Rivers riversCommand `cmd:"" help:"Write the rivers as GeoJSON lines. It needs no OpenGL."`
		Mesh   meshCommand   `cmd:"" help:"Write the terrain's triangles to a file."`
		Tiles  tilesCommand  `cmd:"" help:"Write terrain and imagery for CesiumJS, with a page, for a static host. It needs no OpenGL."`
		Flight flightCommand `cmd:"" help:"Write the camera of every frame of a flight as JSON. It needs no OpenGL."`
	} `cmd:"" help:"Write files for other tools."`
	Serve      serveCommand      `cmd:"" help:"Serve the world to a browser, as terrain and imagery for CesiumJS. It needs no OpenGL."`
	Bench      benchCommands     `cmd:"" help:"Compare methods of level of detail at equal measured error."`
	Score      scoreCommand      `cmd:"" help:"Measure a mesh from any program, or a folder of them along a flight. It needs no OpenGL."`
	Doctor     doctorCommand     `cmd:"" help:"Name the driver and the vector instructions, and test each method."`
	Completion completionCommand `cmd:"" help:"Print the script with which a shell completes commands, flags and their values."`
}

// parser returns what fills cli from a command line. It calls done once it has printed the help or the version.
func (s *session) parser(cli *commands, done func()) *kong.Kong {
	return kong.Must(cli, append(limitOptions(),
		kong.Name("planet"),
		kong.Description(
			"Fly over a procedural planet, from orbit to the pebbles. A seed always gives the same world.\n\n"+
				"Lengths are in metres unless they have a unit (2m, 6371km), and angles in degrees."),
		kong.Writers(s.stdout, s.stderr),
		kong.Exit(func(int) { done() }),
		kong.WithHyphenPrefixedParameters(true),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}),
		kong.Help(printHelp),
		kong.KindMapper(reflect.String, kong.MapperFunc(verbatim)),
		kong.Vars{
			"version": fmt.Sprintf("planet %s, terrain generators 1 to %d, %s %s/%s",
				version(), terrain.Generator, runtime.Version(), runtime.GOOS, runtime.GOARCH),
			"presets": strings.Join(world.Presets(), ", "), "seed": string(world.DefaultSeed),
			"methods": s.describeMethods(), "method": s.methods[0].Name,
			"shows":   strings.Join(names(append(render.Shows(), showError)), ", "),
			"flights": strings.Join(flight.Names(), ", "),
		},
	)...)
}

// verbatim reads text as it was typed. The parser's own way would alter a file's name or a seed that is not UTF-8.
func verbatim(context *kong.DecodeContext, target reflect.Value) error {
	token, err := context.Scan.PopValue("text")
	if err == nil {
		target.SetString(token.String())
	}
	return err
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

// describeMethods lists the methods, and then their parameters.
func (s *session) describeMethods() string {
	var summaries, parameters []string
	for _, m := range s.methods {
		summaries = append(summaries, fmt.Sprintf("%s (%s)", m.Name, m.Summary))
		for _, p := range m.Parameters {
			parameters = append(parameters, m.Name+":"+p.Help())
		}
	}
	text := strings.Join(summaries, ", ")
	if len(parameters) > 0 {
		text += ". Parameters follow as NAME:KEY=VALUE:KEY=VALUE. They are " + strings.Join(parameters, "; ")
	}
	return text
}

// version returns this module's tag or commit as the go command stamped it, also within a program of another module.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append(info.Deps, &info.Main) {
			if module.Path == "github.com/planet/planet" && module.Version != "" {
				return module.Version
			}
		}
	}
	return "(devel)"
}

// joinValues writes each flag and its value as one word. Otherwise the parser takes the -5 in a list such as 1,-5
// for a short flag.
func joinValues(command *kong.Node, args []string) (joined []string) {
	for i := 0; i < len(args); i++ {
		arg := args[i]
		child := slices.IndexFunc(command.Children, func(c *kong.Node) bool { return c.Name == arg })
		switch flag := findFlag(command, arg); {
		case arg == "--":
			return append(joined, args[i:]...)
		case child >= 0:
			command = command.Children[child]
		case flag != nil && !flag.IsBool() && i+1 < len(args):
			i++
			arg = "--" + flag.Name + "=" + args[i]
		}
		joined = append(joined, arg)
	}
	return joined
}
