package compiler

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

// mark is in every generated name. It is a letter to Go, and looks like a dot.
const mark = "ᐧ"

// The names that generated code gives to the run-time package, a call, its frame, and
// the struct around that.
const (
	support   = "compiled" + mark
	thisCall  = "c" + mark
	thisFrame = "f" + mark
	variables = "v" + mark
)

// When Go's compiler inlines a function, it copies the closures in it, and inlines nothing
// into the copies. This statement costs nothing, and keeps its function from being inlined.
const noInlining = "for range 0 { go func() {}() };"

// A file is a source file, and what its generated text needs to declare.
type file struct {
	*unit
	path, source string
	tree         *ast.File
	number       int // in its package

	imports map[string]string // paths by name
	aliases map[string]string
	serial  int
}

// A scope says how to print the names in a piece of source.
type scope struct {
	outer *scope
	names map[types.Object]string
	form  *form // if the piece is printed straight into a resumable form
	// The piece is a deferred literal of that form, so its returns are its own.
	deferred bool
}

func (s *scope) nameOf(object types.Object) (string, bool) {
	for ; s != nil; s = s.outer {
		if name, ok := s.names[object]; ok {
			return name, true
		}
	}
	return "", false
}

// spell returns how a variable is written in s.
func (s *scope) spell(v *types.Var) string {
	if name, ok := s.nameOf(v); ok {
		return name
	}
	return v.Name()
}

// print returns the file with resumable forms added, and whether there are any.
func (f *file) print() (text string, changed bool) {
	f.imports, f.aliases, f.serial = map[string]string{support: runtimePath}, map[string]string{}, 0
	if f.failed || f.obstacle() != "" {
		return "", false
	}
	var body strings.Builder
	at := f.tree.Name.End()
	for _, decl := range f.tree.Decls {
		body.WriteString(f.between(at, decl.Pos()) + f.text(decl, &scope{}))
		if fn := f.byNode[decl]; fn.compiled() {
			body.WriteString("\n" + f.tryForm(fn, func() string { return f.declaredForm(fn) }) + f.place(decl.End()))
		}
		at = decl.End()
	}
	text = body.String() + f.between(at, f.tree.FileEnd) + "\n"
	for _, alias := range slices.Sorted(maps.Keys(f.aliases)) {
		text += "type " + alias + " = " + f.aliases[alias] + "\n"
	}
	head := f.between(f.tree.FileStart, f.tree.Name.End()) + "\n"
	for _, name := range slices.Sorted(maps.Keys(f.imports)) {
		if strings.Contains(text, name+".") {
			head += fmt.Sprintf("import %s %q\n", name, f.imports[name])
		}
	}
	end := f.fset.Position(f.tree.Name.End())
	head += fmt.Sprintf("//line %s:%d:%d\n", f.path, end.Line, end.Column)
	return head + strings.TrimPrefix(text, ";"), strings.Contains(text, support+".")
}

// tryForm returns what print makes. If that refuses, fn is left alone from now on.
func (f *file) tryForm(fn *function, print func() string) string {
	text, reason := attempt(print)
	if reason != "" {
		fn.obstacle, f.stale = reason, true
	}
	return text
}

func (f *file) between(from, to token.Pos) string {
	return f.source[from-f.tree.FileStart : to-f.tree.FileStart]
}

// place returns the directive that puts what follows it at pos.
func (f *file) place(pos token.Pos) string {
	at := f.fset.Position(pos)
	return fmt.Sprintf("/*line :%d:%d*/", at.Line, at.Column)
}

// fresh returns a name that nothing else in the file has.
func (f *file) fresh(stem string) string {
	f.serial++
	return fmt.Sprint(stem, mark, f.serial)
}

var notInName = regexp.MustCompile(`\W`)

// imported returns the name under which generated code imports a package.
func (f *file) imported(importPath string) string {
	for name, known := range f.imports {
		if known == importPath {
			return name
		}
	}
	name := f.fresh("_" + notInName.ReplaceAllString(path.Base(importPath), ""))
	f.imports[name] = importPath
	return name
}

// text returns the source of root, with the edits that s calls for.
func (f *file) text(root ast.Node, s *scope) string {
	var out strings.Builder
	at := root.Pos()
	ast.Inspect(root, func(n ast.Node) bool {
		edit, ok := f.edit(n, s)
		if ok {
			out.WriteString(f.between(at, n.Pos()) + edit)
			if _, isName := n.(*ast.Ident); !isName || strings.Contains(edit, "/*") {
				out.WriteString(f.place(n.End()))
			}
			at = n.End()
		}
		return !ok
	})
	return f.place(root.Pos()) + out.String() + f.between(at, root.End())
}

func (f *file) texts(all []ast.Expr, s *scope) (texts []string) {
	for _, e := range all {
		texts = append(texts, f.text(e, s))
	}
	return texts
}

// edit returns the text that takes the place of n, if any does.
func (f *file) edit(n ast.Node, s *scope) (string, bool) {
	if s.form != nil && !s.deferred {
		if text, ok := s.form.edit(n); ok {
			return text, true
		}
	}
	switch n := n.(type) {
	case *ast.BlockStmt:
		if f.outOfLine[n] {
			text, at := "{"+noInlining+f.place(n.Lbrace+1), n.Lbrace+1
			for _, statement := range n.List {
				text, at = text+f.between(at, statement.Pos())+f.text(statement, s), statement.End()
			}
			return text + f.between(at, n.End()), true
		}
	case *ast.FuncLit:
		return f.literal(f.byNode[n], s), true
	case ast.Expr:
		if v := f.values[n]; v != nil {
			return f.namedValue(v, s)
		}
		if id, ok := n.(*ast.Ident); ok {
			return s.nameOf(f.info.ObjectOf(id))
		}
	}
	return "", false
}

// ordinary returns a literal's ordinary form.
func (f *file) ordinary(fn *function, s *scope) string {
	return f.text(fn.node.(*ast.FuncLit).Type, s) + f.text(fn.body, s)
}

// declaredForm returns the resumable form of a declared function. It has the same
// receiver and type parameters, and its name ends in the mark.
func (f *file) declaredForm(fn *function) string {
	decl, receiver, self, generics := fn.node.(*ast.FuncDecl), "", "", ""
	if decl.Recv != nil {
		self = "r" + mark
		receiver = "(" + self + " " + f.text(decl.Recv.List[0].Type, &scope{}) + ")"
	}
	if decl.Type.TypeParams != nil {
		generics = f.text(decl.Type.TypeParams, &scope{})
	}
	names, declared := namer{f, fn.body.Lbrace}.parameters(fn.signature)
	return fmt.Sprintf("//go:noinline\n%sfunc %s %s%s(%s %s.Call, %s) {%s}", f.place(decl.Pos()),
		receiver, decl.Name.Name+mark, generics, thisCall, support, list(declared), f.resumable(fn, self, names, &scope{}))
}
