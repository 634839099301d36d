package compiler

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"strings"

	"github.com/tocher-sim/tocher/cmd/tocher/internal/gotool"
)

// directive marks a verb: a function that can return to a compiled caller instead of
// blocking. With " twice" after it, the call is made again to collect its results.
const directive = "//tocher:waits"

// A declaration is what a function's source says of it, and its export data does not.
type declaration struct {
	kind       callKind
	parameters int
	recovers   bool
}

// declarations returns those of a package's functions that are verbs or call recover.
func (p *program) declarations(pkg *gotool.Package) map[string]declaration {
	if found, ok := p.declared[pkg]; ok {
		return found
	}
	found := map[string]declaration{}
	for _, name := range pkg.GoFiles {
		// The package has been built, so its files can be read and parsed.
		text, _ := p.overlay.Read(filepath.Join(pkg.Dir, name))
		if !bytes.Contains(text, []byte(directive)) && !bytes.Contains(text, []byte("recover")) {
			continue
		}
		tree, _ := parser.ParseFile(token.NewFileSet(), name, text, parser.ParseComments|parser.SkipObjectResolution)
		for _, decl := range tree.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok && decl.Body != nil {
				found[declaredName(decl)] = declaration{verbKind(decl.Doc), decl.Type.Params.NumFields(), callsRecover(decl.Body)}
			}
		}
	}
	p.declared[pkg] = found
	return found
}

func verbKind(doc *ast.CommentGroup) callKind {
	if doc != nil {
		for _, comment := range doc.List {
			switch strings.TrimSpace(comment.Text) {
			case directive:
				return verbCall
			case directive + " twice":
				return twiceCall
			}
		}
	}
	return plainCall
}

// callsRecover goes by the name alone, which errs on the safe side.
func callsRecover(body *ast.BlockStmt) bool {
	return contains(body, func(n ast.Node) bool {
		id, ok := n.(*ast.Ident)
		return ok && id.Name == "recover"
	})
}

// contains reports whether any node matches, outside of function literals.
func contains(root ast.Node, match func(ast.Node) bool) (found bool) {
	ast.Inspect(root, func(n ast.Node) bool {
		found = found || n != nil && match(n)
		_, isLiteral := n.(*ast.FuncLit)
		return !found && !isLiteral
	})
	return found
}

func (p *program) declaresVerbs(pkg *gotool.Package) bool {
	for _, d := range p.declarations(pkg) {
		if d.kind != plainCall {
			return true
		}
	}
	return false
}

// packageOf returns the package that declares fn. The method of the type error has none.
func (u *unit) packageOf(fn *types.Func) *gotool.Package {
	if fn.Pkg() == nil {
		return nil
	}
	_, variant := u.listed.Path()
	return u.lookUp(fn.Pkg().Path(), variant)
}

// recovers goes by a method's name alone, since its receiver may be declared through an alias.
func (u *unit) recovers(fn *types.Func) bool {
	pkg := u.packageOf(fn)
	for name, d := range u.declarations(pkg) {
		if d.recovers && strings.HasSuffix("."+name, "."+fn.Name()) {
			return true
		}
	}
	return len(pkg.CgoFiles) > 0 // those are not read
}

func (u *unit) declarationOf(fn *types.Func) declaration {
	return u.declarations(u.packageOf(fn))[nameOf(fn)]
}

// declaredName returns "Type.Method", or the name of a function.
func declaredName(decl *ast.FuncDecl) string {
	if decl.Recv != nil {
		for n := range ast.Preorder(decl.Recv.List[0].Type) {
			if id, ok := n.(*ast.Ident); ok {
				return id.Name + "." + decl.Name.Name
			}
		}
	}
	return decl.Name.Name
}

// nameOf is declaredName for a function's object.
func nameOf(fn *types.Func) string {
	if recv := fn.Signature().Recv(); recv != nil {
		if named, ok := types.Unalias(pointee(recv.Type())).(*types.Named); ok {
			return named.Obj().Name() + "." + fn.Name()
		}
	}
	return fn.Name()
}

// keyOf names a function in the same way in every package.
func keyOf(fn *types.Func) string { return fn.Pkg().Path() + " " + nameOf(fn) }
