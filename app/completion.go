package app

import (
	"embed"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/experiment"
	"github.com/planet/planet/internal/input/setting"
	"github.com/planet/planet/internal/methods"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/render"
	"github.com/planet/planet/world"
)

//go:embed completion
var completionScripts embed.FS

// completeWord is the first argument when a script asks for completions. The second is the line up to the cursor.
const completeWord = "__complete"

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

func (*completionCommand) Help() string {
	return "Add one line to the shell's startup file:\n\n" +
		"    eval \"$(planet completion bash)\"     # ~/.bashrc\n" +
		"    eval \"$(planet completion zsh)\"      # ~/.zshrc, after compinit\n" +
		"    planet completion fish | source      # ~/.config/fish/config.fish"
}

func (c *completionCommand) Run(s *session) error {
	if _, err := s.readSpec(); err != nil {
		return err
	}
	script, err := completionScripts.ReadFile("completion/planet." + c.Shell)
	if err == nil {
		_, err = s.stdout.Write(script)
	}
	return err
}

// complete returns what the last word of a line may become. For none, the shell offers files.
func (s *session) complete(command *kong.Node, line string) []string {
	start := strings.LastIndex(line, " ") + 1
	word := line[start:]
	var awaiting *kong.Flag
	for _, earlier := range strings.Fields(line[:start]) {
		i := slices.IndexFunc(command.Children, func(c *kong.Node) bool { return c.Name == earlier })
		if i >= 0 && awaiting == nil {
			command = command.Children[i]
		} else if awaiting = findFlag(command, earlier); awaiting != nil && awaiting.IsBool() {
			awaiting = nil
		}
	}
	kept := 0 // bytes of the word that come before the value
	if name, _, joined := strings.Cut(word, "="); joined && awaiting == nil {
		awaiting, kept = findFlag(command, name), len(name)+1
	}
	var offers []string
	switch {
	case awaiting != nil:
		if offers = s.values(awaiting.Value); awaiting.IsSlice() {
			kept = max(kept, strings.LastIndex(word, ",")+1)
		}
	case strings.HasPrefix(word, "-"):
		for _, flag := range flagsOf(command) {
			if offers = append(offers, "--"+flag.Name); flag.Tag.Negatable != "" {
				offers = append(offers, "--no-"+flag.Name)
			}
		}
	case len(command.Positional) > 0:
		offers = s.values(command.Positional[0])
	default:
		for _, child := range command.Children {
			offers = append(offers, child.Name)
		}
	}
	var found []string
	for _, offer := range offers {
		if strings.HasPrefix(offer, word[kept:]) {
			found = append(found, word[:kept]+offer)
		}
	}
	return found
}

// flagsOf returns all that a command takes, with those of the command that it runs by default.
func flagsOf(command *kong.Node) []*kong.Flag {
	if command.DefaultCmd != nil {
		command = command.DefaultCmd
	}
	return slices.Concat(command.AllFlags(true)...)
}

func findFlag(command *kong.Node, word string) *kong.Flag {
	for _, flag := range flagsOf(command) {
		if word == "--"+flag.Name || word == "-"+string(flag.Short) {
			return flag
		}
	}
	return nil
}

// values returns the words that a flag or an argument takes, as far as they can be listed.
func (s *session) values(value *kong.Value) (words []string) {
	if value.Enum != "" {
		return value.EnumSlice()
	}
	switch value.Name {
	case "preset", "presets":
		return world.Presets()
	case "lod":
		words = methods.Names(s.methods)
		for _, m := range s.methods {
			for _, p := range m.Parameters {
				words = append(words, m.Name+":"+p.Key()+"=")
			}
		}
	case "flight":
		return flight.Names()
	case "at":
		return placeNames()
	case "criterion":
		return []string{lod.ByError.String(), lod.ByEdge.String()}
	case "shading":
		return names(render.Shadings())
	case "metrics":
		return names(experiment.Metrics())
	case "show":
		return names(render.Shows())
	case "quality":
		return names(render.Qualities())
	case "set":
		for _, field := range setting.Of(new(world.Spec)) {
			words = append(words, field.Key+"=")
		}
	}
	return words
}
