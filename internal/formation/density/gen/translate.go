package main

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"strconv"
	"strings"
)

var (
	typeNames = map[string]string{"float32": "float", "int32": "int", "uint32": "uint", "Vec": "vec3"}
	operators = map[string]string{"minus": "-", "times": "*", "scaled": "*"} // the methods of Vec
)

type translator struct {
	bytes.Buffer
	files *token.FileSet
	types.Info
	errs []error
}

// translate returns the GLSL of a file in a folder, which builtin.go there completes.
func translate(folder, name string) ([]byte, error) {
	t := &translator{files: token.NewFileSet(), Info: types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{},
	}}
	file, err := parser.ParseFile(t.files, filepath.Join(folder, name), nil, 0)
	builtin, other := parser.ParseFile(t.files, filepath.Join(folder, "builtin.go"), nil, 0)
	if err := errors.Join(err, other); err != nil {
		return nil, err
	}
	// The only errors are the imports of builtin.go, of which nothing is needed. The compiler finds any other.
	config := types.Config{Error: func(error) {}}
	_, _ = config.Check("density", t.files, []*ast.File{file, builtin}, &t.Info)

	t.line("// Code generated from internal/formation/density/%s; DO NOT EDIT. The comments are there.", name)
	for _, declaration := range file.Decls {
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			t.function(d)
		case *ast.GenDecl:
			if spec, ok := d.Specs[0].(*ast.TypeSpec); ok { // constants are written where they are used
				t.structure(spec)
			}
		}
	}
	return t.Bytes(), errors.Join(t.errs...)
}

func (t *translator) line(format string, args ...any) { fmt.Fprintf(&t.Buffer, format+"\n", args...) }

func (t *translator) refuse(node ast.Node) string {
	t.errs = append(t.errs, fmt.Errorf("%v: this %T has no translation", t.files.Position(node.Pos()), node))
	return ""
}

func typeName(of types.Type) string {
	name := types.TypeString(of, func(*types.Package) string { return "" })
	if array, ok := of.(*types.Array); ok {
		return fmt.Sprintf("%s[%d]", typeName(array.Elem()), array.Len())
	} else if glsl, ok := typeNames[name]; ok {
		return glsl
	}
	return name
}

func lowered(name string) string { return strings.ToLower(name[:1]) + name[1:] }

func (t *translator) structure(spec *ast.TypeSpec) {
	opening, closing := "struct "+spec.Name.Name, "};"
	if spec.Name.Name == "Field" {
		opening, closing = "layout(std140) uniform Field", "} field;"
	}
	t.line("\n%s {", opening)
	for member := range t.TypeOf(spec.Type).(*types.Struct).Fields() {
		t.line("    %s %s;", typeName(member.Type()), lowered(member.Name()))
	}
	t.line("%s", closing)
}

func (t *translator) function(f *ast.FuncDecl) {
	signature, name := t.Defs[f.Name].(*types.Func).Signature(), f.Name.Name
	if f.Recv != nil {
		name = methodName(name)
	}
	var parameters []string
	for p := range signature.Params().Variables() {
		parameters = append(parameters, typeName(p.Type())+" "+p.Name())
	}
	t.line("\n%s %s(%s) {", typeName(signature.Results().At(0).Type()), name, strings.Join(parameters, ", "))
	t.block(f.Body, "    ")
	t.line("}")
}

func methodName(name string) string { return "field" + strings.ToUpper(name[:1]) + name[1:] }

func (t *translator) block(b *ast.BlockStmt, indent string) {
	for _, statement := range b.List {
		switch s := statement.(type) {
		case *ast.DeclStmt:
			if s.Decl.(*ast.GenDecl).Tok != token.CONST {
				t.refuse(s)
			}
		case *ast.ReturnStmt:
			t.line("%sprecise %s result = %s;", indent, typeName(t.TypeOf(s.Results[0])), t.expression(s.Results[0]))
			t.line("%sreturn result;", indent)
		case *ast.ForStmt:
			t.line("%sfor (%s; %s; %s) {", indent, t.simple(s.Init), t.expression(s.Cond), t.simple(s.Post))
			t.block(s.Body, indent+"    ")
			t.line("%s}", indent)
		default:
			t.line("%s%s;", indent, t.simple(s))
		}
	}
}

func (t *translator) simple(statement ast.Stmt) string {
	switch s := statement.(type) {
	case *ast.IncDecStmt:
		return t.expression(s.X) + s.Tok.String()
	case *ast.AssignStmt:
		if len(s.Lhs) > 1 {
			break
		}
		name, value := t.expression(s.Lhs[0]), t.expression(s.Rhs[0])
		if s.Tok == token.DEFINE {
			return fmt.Sprintf("precise %s %s = %s", typeName(t.TypeOf(s.Rhs[0])), name, value)
		}
		return fmt.Sprintf("%s %s %s", name, s.Tok, value)
	}
	return t.refuse(statement)
}

func (t *translator) expression(expression ast.Expr) string {
	if known := t.Types[expression]; known.Value != nil {
		return literal(known)
	}
	switch e := expression.(type) {
	case *ast.Ident:
		if pointer, ok := t.TypeOf(e).(*types.Pointer); ok {
			return lowered(typeName(pointer.Elem()))
		}
		return e.Name
	case *ast.ParenExpr:
		return t.expression(e.X)
	case *ast.UnaryExpr:
		return e.Op.String() + t.operand(e.X)
	case *ast.BinaryExpr:
		if e.Op != token.QUO {
			return t.operand(e.X) + " " + e.Op.String() + " " + t.operand(e.Y)
		}
	case *ast.SelectorExpr:
		return t.operand(e.X) + "." + lowered(e.Sel.Name)
	case *ast.IndexExpr:
		return t.operand(e.X) + "[" + t.expression(e.Index) + "]"
	case *ast.CompositeLit:
		return t.applied(typeName(t.TypeOf(e)), e.Elts)
	case *ast.CallExpr:
		return t.call(e)
	}
	return t.refuse(expression)
}

// operand brackets all that has an operator, since the two languages rank those differently.
func (t *translator) operand(e ast.Expr) string {
	text := t.expression(e)
	if _, binary := ast.Unparen(e).(*ast.BinaryExpr); binary && t.Types[e].Value == nil || text[0] == '-' {
		return "(" + text + ")"
	}
	return text
}

func (t *translator) call(c *ast.CallExpr) string {
	if t.Types[c.Fun].IsType() {
		return t.applied(typeName(t.TypeOf(c.Fun)), c.Args)
	}
	if method, ok := c.Fun.(*ast.SelectorExpr); ok {
		if operator, ok := operators[method.Sel.Name]; ok {
			return "(" + t.operand(method.X) + " " + operator + " " + t.operand(c.Args[0]) + ")"
		}
		return t.applied(methodName(method.Sel.Name), c.Args)
	}
	if !t.Types[c.Fun].IsBuiltin() {
		return t.applied(t.expression(c.Fun), c.Args)
	}
	folded := t.expression(c.Args[0]) // GLSL's min and max take two
	for _, argument := range c.Args[1:] {
		folded = fmt.Sprintf("%s(%s, %s)", t.expression(c.Fun), folded, t.expression(argument))
	}
	return folded
}

func (t *translator) applied(function string, arguments []ast.Expr) string {
	var texts []string
	for _, argument := range arguments {
		texts = append(texts, t.expression(argument))
	}
	return function + "(" + strings.Join(texts, ", ") + ")"
}

func literal(known types.TypeAndValue) string {
	switch typeName(known.Type) {
	case "float":
		x, _ := constant.Float32Val(known.Value)
		return strconv.FormatFloat(float64(x), 'e', -1, 32)
	case "uint":
		return known.Value.ExactString() + "u"
	}
	return known.Value.ExactString()
}
