package compat

import (
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestExportedNamesStayAsReleased(t *testing.T) {
	packages := list(t)
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(packages[path].Export)
	})
	var lines []string
	for path, p := range packages {
		folder, public := p.public()
		if !public || p.Name == "main" {
			continue
		}
		imported, err := compiled.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range imported.Scope().Names() {
			if object := imported.Scope().Lookup(name); object.Exported() {
				for _, fact := range facts(object) {
					lines = append(lines, folder+"."+name+fact)
				}
			}
		}
	}
	CheckListing(t, "testdata/api.txt", lines)
}

// facts returns what a program may rely on of a name, one thing each, so that what is only added changes none.
func facts(object types.Object) []string {
	switch object := object.(type) {
	case *types.Const:
		if _, named := object.Type().(*types.Named); named { // one of a set; a plain number may be a limit that grows
			return []string{" const " + spell(object.Type()) + " = " + object.Val().String()}
		}
		return []string{" const " + spell(object.Type())}
	case *types.Var:
		return []string{" var " + spell(object.Type())}
	case *types.TypeName:
		return typeFacts(object.Type())
	}
	return []string{" " + spell(object.Type())}
}

func typeFacts(t types.Type) (facts []string) {
	head := " type" + strings.TrimLeftFunc(spell(t), func(c rune) bool { return c != '[' }) + " " // with any parameters
	switch structure, isStruct := t.Underlying().(*types.Struct); {
	case t != types.Unalias(t):
		return []string{head + "= " + spell(types.Unalias(t))}
	case isStruct:
		facts = append(fieldFacts(structure), head+"struct")
		if types.Comparable(t) { // a further field could take that away
			facts = append(facts, " comparable")
		}
	default: // an interface is one fact, since a further method would break those who implement it
		facts = []string{head + spell(t.Underlying())}
	}
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if m := method.Obj(); m.Exported() {
			receiver := " pointer method "
			if types.NewMethodSet(t).Lookup(m.Pkg(), m.Name()) != nil {
				receiver = " method "
			}
			facts = append(facts, "."+m.Name()+receiver+spell(m.Type()))
		}
	}
	return facts
}

func fieldFacts(structure *types.Struct) (facts []string) {
	for field := range structure.Fields() {
		inner, isStruct := field.Type().Underlying().(*types.Struct)
		switch {
		case field.Exported() && field.Embedded():
			facts = append(facts, "."+field.Name()+" embedded "+spell(field.Type()))
		case field.Exported():
			facts = append(facts, "."+field.Name()+" field "+spell(field.Type()))
		case field.Embedded() && isStruct:
			facts = append(facts, fieldFacts(inner)...)
		}
	}
	return facts
}

// parameterName matches the name of a parameter or a result, which callers cannot see. The compiler's own begin with #.
var parameterName = regexp.MustCompile(`(\(|, )#?\w+ `)

func spell(t types.Type) string {
	return parameterName.ReplaceAllString(types.TypeString(t, (*types.Package).Name), "$1")
}
