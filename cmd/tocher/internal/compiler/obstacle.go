package compiler

import (
	"go/ast"
	"go/version"
	"regexp"
	"strings"
)

var entryPoint = regexp.MustCompile(`^(Test|Benchmark|Example|Fuzz)`)

// isHidden reports whether fn never runs as part of a process. It may still call a verb,
// to kill one.
func (u *unit) isHidden(fn *function) bool {
	switch n := fn.node.(type) {
	case *ast.FuncDecl:
		name := n.Name.Name
		return name == "_" || u.declarationOf(fn.object).kind != plainCall ||
			n.Recv == nil && (name == "init" || name == "main" || isTest(fn.file.path) && entryPoint.MatchString(name))
	case *ast.FuncLit:
		if fn.call == nil {
			return u.isCallback(u.values[n])
		}
		_, isStarted := fn.call.statement.(*ast.GoStmt)
		return isStarted || fn.outer == nil || fn.outer.hidden
	}
	return false
}

// isCallback reports whether v is given to the library as an event, a condition or the
// like. None of those may wait.
func (u *unit) isCallback(v *value) bool {
	if v.passedTo == nil || !u.declaresVerbs(u.packageOf(v.passedTo)) {
		return false
	}
	return v.signature.Params().Len() == 0 || v.signature.Results().Len() > 0
}

// obstacleTo returns why fn can have no resumable form, or "".
func (u *unit) obstacleTo(fn *function) string {
	if reason := fn.file.obstacle(); reason != "" {
		return reason
	}
	if literal, ok := fn.node.(*ast.FuncLit); ok && fn.call == nil {
		if reason := u.obstacleToValue(u.values[literal]); reason != "" {
			return reason
		}
	}
	depth := 0
	for outer := fn.outer; outer != nil; outer = outer.outer {
		depth++
	}
	switch {
	case fn.call != nil && fn.call.statement != nil:
		return inDeferredCall
	case depth > maxDepth:
		return "its function is nested too deeply in others"
	case callsRecover(fn.body):
		return "its function calls recover"
	case declaresType(fn.body):
		// Each form of the function would have a type of its own.
		return "its function declares a type, which could be declared outside it"
	}
	for _, c := range fn.calls {
		if _, isDeferred := c.statement.(*ast.DeferStmt); isDeferred && u.mayRecover(c) {
			return "its function defers a call that may recover from a panic"
		}
	}
	return ""
}

// maxDepth limits the nesting of compiled literals, since each level doubles the text.
const maxDepth = 6

func declaresType(body *ast.BlockStmt) bool {
	for n := range ast.Preorder(body) {
		if _, ok := n.(*ast.TypeSpec); ok {
			return true
		}
	}
	return false
}

func (u *unit) mayRecover(c *call) bool {
	switch {
	case c.literal != nil:
		return callsRecover(c.literal.body)
	case c.object == nil || c.abstract():
		return true
	}
	return u.recovers(c.object)
}

// obstacleToValue returns why v cannot be wrapped, or "".
func (u *unit) obstacleToValue(v *value) string {
	switch {
	case isMethodExpression(v.reference):
		return "it is used as a method expression"
	case !hasMaker(v.signature):
		return "a function value is compiled only if it has at most three parameters and one result, and is not variadic"
	case v.passedTo != nil && u.packageOf(v.passedTo).Standard:
		return "its function is called by " + v.passedTo.Pkg().Name() + "." + nameOf(v.passedTo)
	}
	return ""
}

// obstacle returns why nothing in the file can be compiled, or "".
func (f *file) obstacle() string {
	language := f.info.FileVersions[f.tree]
	switch {
	case f.listed.Downloaded():
		return inDownloadedModule
	case len(f.listed.CgoFiles) > 0:
		return "its package uses cgo"
	case language != "" && version.Compare(version.Lang(language), "go1.26") < 0:
		return "its file is written for a Go before 1.26"
	case strings.Contains(f.source, mark):
		return "its file has the letter " + mark + ", which generated names use"
	}
	for _, group := range f.tree.Comments {
		for _, comment := range group.List {
			if strings.HasPrefix(comment.Text[2:], "line ") {
				return "its file has line directives"
			}
		}
	}
	return ""
}
