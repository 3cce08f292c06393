package compat

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/planet/planet/"

// A listed package is what "go list" says of one.
type listed struct {
	ImportPath, Name, Export string
	Deps, CgoFiles           []string
	Standard                 bool
}

// public returns the package's folder, and whether other modules can import it from this one.
func (p listed) public() (string, bool) {
	folder, ours := strings.CutPrefix(p.ImportPath, module)
	return folder, ours && !slices.Contains(strings.Split(folder, "/"), "internal")
}

// list returns the module's packages and all that they import, by path.
func list(t *testing.T) map[string]listed {
	command := exec.Command("go", "list", "-deps", "-export",
		"-json=ImportPath,Name,Export,Deps,CgoFiles,Standard", module+"...")
	command.Stderr = t.Output()
	output, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	packages := map[string]listed{}
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var p listed
		if err := decoder.Decode(&p); err != nil {
			t.Fatal(err)
		}
		packages[p.ImportPath] = p
		if folder, ours := strings.CutPrefix(p.ImportPath, module); ours {
			// The go command caches a test's result until a file that the test itself looked at changes.
			_, _ = os.ReadDir("../../" + folder)
		}
	}
	return packages
}

// documentedOrder returns the packages in the first column of the architecture's table.
func documentedOrder(t *testing.T) (order []string) {
	page, err := os.ReadFile("../../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range regexp.MustCompile("(?m)^\\| `([^|]+)` \\|").FindAllSubmatch(page, -1) {
		order = append(order, strings.Split(string(row[1]), "`, `")...)
	}
	return order
}

// Imports by way of internal packages count too.
func TestAPackageImportsOnlyThoseAboveIt(t *testing.T) {
	order, packages := documentedOrder(t), list(t)
	rank := func(folder string) int {
		return slices.IndexFunc(order, func(row string) bool { return strings.HasPrefix(folder+"/", row+"/") })
	}
	for _, p := range packages {
		folder, public := p.public()
		if !public {
			continue
		}
		if rank(folder) < 0 {
			t.Errorf("docs/architecture.md does not list %s", folder)
		}
		for _, path := range p.Deps {
			dependency := packages[path]
			if other, public := dependency.public(); public && rank(other) > rank(folder) {
				t.Errorf("%s imports %s, which is below it", folder, other)
			}
			if rank(folder) <= rank("world") && !dependency.Standard && len(dependency.CgoFiles) > 0 {
				t.Errorf("%s needs cgo, for %s", folder, path)
			}
		}
	}
}
