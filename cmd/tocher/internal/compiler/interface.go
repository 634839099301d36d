package compiler

import (
	"fmt"
	"go/types"
	"slices"
	"strings"
)

// An implementation is a type that an interface may hold, and its method for one call.
type implementation struct {
	typ    types.Type
	method *types.Func
}

// implementations returns the types that c may be made on, of those that the package
// declares or imports, whose methods have resumable forms.
func (u *unit) implementations(c *call) []implementation {
	if !c.searched {
		c.searched = true
		for _, t := range u.concreteTypes() {
			if types.Implements(t, c.object.Signature().Recv().Type().Underlying().(*types.Interface)) {
				method, _, _ := types.LookupFieldOrMethod(t, false, c.object.Pkg(), c.object.Name())
				c.candidates = append(c.candidates, implementation{t, method.(*types.Func)})
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(c.candidates), func(i implementation) bool {
		return i.method.Pkg() == nil || !u.waiting[keyOf(i.method)].compiled()
	})
}

func (u *unit) concreteTypes() (all []types.Type) {
	for _, pkg := range append([]*types.Package{u.types}, u.types.Imports()...) {
		if !slices.ContainsFunc(u.units, func(other *unit) bool { return other.types.Path() == pkg.Path() }) {
			continue
		}
		for _, name := range pkg.Scope().Names() {
			object, _ := pkg.Scope().Lookup(name).(*types.TypeName)
			if object == nil || !u.canSee(object) {
				continue
			}
			if t, ok := object.Type().(*types.Named); ok && t.TypeParams().Len() == 0 && !types.IsInterface(t) {
				all = append(all, t, types.NewPointer(t))
			}
		}
	}
	return all
}

// callInterface adds a step that calls the resumable form of whichever method it finds
// in the receiver. For any other type it makes the ordinary call.
func (m *form) callInterface(c *call, receiver string, arguments []string, ordinary, destination string) {
	held, cases := m.fresh("held"), ""
	arguments = slices.Insert(slices.Clone(arguments), 0, thisFrame+".Call("+destination+")")
	for _, i := range m.implementations(c) {
		cases += "case " + m.typeName(i.typ) + ": " + m.callText(c.CallExpr, held+"."+c.name.Name+mark, arguments) + "; "
	}
	m.code(fmt.Sprintf("switch %s := interface{}(%s).(type) { %sdefault: %s }", held, receiver, cases, ordinary))
}

// noteInterfaceCalls lists the calls that may reach a waiting method by its ordinary form.
func (u *unit) noteInterfaceCalls() {
	for _, fn := range u.functions {
		for _, c := range fn.calls {
			if c.abstract() && !fn.hidden && (u.mayBeVerb(c) || u.mayBeUnknownMethod(c)) {
				u.note(c.Fun, "it is called through an interface, which may hold a type that is generic, "+
					"is the library's, or is not known to this package")
			}
		}
	}
}

func (u *unit) mayBeVerb(c *call) bool {
	for _, declared := range u.declared {
		for name, d := range declared {
			if d.kind != plainCall && strings.HasSuffix(name, "."+c.object.Name()) && d.parameters == c.signature.Params().Len() {
				return len(u.implementations(c)) == 0
			}
		}
	}
	return false
}

func (u *unit) mayBeUnknownMethod(c *call) bool {
	for key, fn := range u.waiting {
		if fn.waits && strings.HasSuffix(key, "."+c.object.Name()) && looksLike(fn.signature, c.signature) &&
			!slices.ContainsFunc(c.candidates, func(i implementation) bool { return i.method.Pkg() != nil && keyOf(i.method) == key }) {
			return true
		}
	}
	return false
}

// looksLike compares a method's signature with one that was checked in another package.
func looksLike(a, b *types.Signature) bool {
	return a.Params().Len() == b.Params().Len() && a.Results().Len() == b.Results().Len() && processParameter(a) == processParameter(b)
}
