package shaders_test

import (
	"flag"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "write Go's constants into the shaders")

// generated matches the declaration up to the value, its type, the comment, and the folder and name in that.
var generated = regexp.MustCompile(`(const (int|float) \w+ = )[^;]*(; // generated from ([\w/]+)\.(\w+))`)

// goConstant returns the value of a constant, exported or not, that does not depend on another package.
func goConstant(t *testing.T, folder, name string) float64 {
	paths, _ := filepath.Glob(filepath.Join("..", folder, "*.go"))
	positions := token.NewFileSet()
	var files []*ast.File
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(positions, path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	// With no importer there are many errors, but none in such constants.
	checked, _ := (&types.Config{IgnoreFuncBodies: true, Error: func(error) {}}).Check(folder, positions, files, nil)
	found, ok := checked.Scope().Lookup(name).(*types.Const)
	if !ok || found.Val().Kind() == constant.Unknown {
		t.Fatalf("%s has no constant %s", folder, name)
	}
	value, _ := constant.Float64Val(found.Val())
	return value
}

func TestConstantsAreThoseOfGo(t *testing.T) {
	count := 0
	for folder, files := range folders(t) {
		for _, file := range files {
			path := filepath.Join(folder, file)
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			fresh := generated.ReplaceAllStringFunc(string(text), func(line string) string {
				count++
				parts := generated.FindStringSubmatch(line)
				value := strconv.FormatFloat(goConstant(t, parts[4], parts[5]), 'f', -1, 64)
				if parts[2] == "float" && !strings.Contains(value, ".") {
					value += ".0"
				}
				return parts[1] + value + parts[3]
			})
			switch {
			case fresh == string(text):
			case !*update:
				t.Errorf(`%s is out of date; run "go generate ./shaders"`, path)
			default:
				if err := os.WriteFile(path, []byte(fresh), 0o666); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
	if count == 0 {
		t.Error("no constant was found")
	}
}
