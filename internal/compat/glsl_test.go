package compat

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/planet/planet/shaders"
)

var (
	// glslSection finds the name of a file in docs/glsl.md, and the code below it.
	glslSection = regexp.MustCompile("(?s)\n## (\\w+\\.glsl)\n\n```glsl\n(.*?)```")
	declaration = regexp.MustCompile(`\w(?:[^;{]|\{[^}]*\})*`)
	comment     = regexp.MustCompile(`//.*`)
)

// oneLine returns GLSL without its comments and its layout.
func oneLine(source string) string {
	return strings.Join(strings.Fields(comment.ReplaceAllString(source, "")), " ")
}

// The shaders must have all that the page declares, and the page all that it has ever declared.
func TestGLSLDeclarationsStayAsReleased(t *testing.T) {
	page, err := os.ReadFile("../../docs/glsl.md")
	if err != nil {
		t.Fatal(err)
	}
	library := shaders.Library{Text: map[string]string{"noise.glsl": ""}}
	var promised []string
	for _, section := range glslSection.FindAllStringSubmatch(string(page), -1) {
		file, code := section[1], section[2]
		source, err := library.Assemble(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, declared := range declaration.FindAllString(oneLine(code), -1) {
			pattern := `\b` + strings.NewReplacer(" … ", " [^{}]*", "…", "[^;]*").Replace(regexp.QuoteMeta(declared))
			if !regexp.MustCompile(pattern + `(;| \{)`).MatchString(oneLine(source.Text)) {
				t.Errorf("%s no longer has: %s", file, declared)
			}
			promised = append(promised, file+": "+declared)
		}
	}
	CheckListing(t, "testdata/glsl.txt", promised)
}
