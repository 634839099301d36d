package compiler

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"
)

// A refusal is the panic that abandons a resumable form. It says why.
type refusal string

// attempt returns the text that print makes, or why it refused.
func attempt(print func() string) (text, reason string) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case refusal:
			reason = string(r)
		default:
			reason = fmt.Sprint("the compiler failed on its function: ", r)
		}
	}()
	return print(), ""
}

// A namer spells types at one place in a file.
type namer struct {
	*file
	at token.Pos
}

func (n namer) resolves(object types.Object) bool {
	_, found := n.types.Scope().Innermost(n.at).LookupParent(object.Name(), n.at)
	return found == object
}

// needPredeclared refuses unless the names that generated code uses have their usual meaning.
func (n namer) needPredeclared() {
	for name := range strings.FieldsSeq("append bool len new nil true") {
		if !n.resolves(types.Universe.Lookup(name)) {
			panic(refusal("the name " + name + " has been given another meaning"))
		}
	}
}

func (n namer) typeName(t types.Type) string {
	switch t := t.(type) {
	case *types.Basic:
		if t.Kind() == types.UnsafePointer {
			return n.imported("unsafe") + ".Pointer"
		}
		return n.declaredType(types.Universe.Lookup(types.Default(t).String()), nil)
	case *types.TypeParam:
		return n.declaredType(t.Obj(), nil)
	case *types.Named:
		return n.declaredType(t.Obj(), t.TypeArgs())
	case *types.Alias:
		if name, reason := attempt(func() string { return n.declaredType(t.Obj(), t.TypeArgs()) }); reason == "" {
			return name
		}
		return n.typeName(t.Rhs())
	case *types.Pointer:
		return "*" + n.typeName(t.Elem())
	case *types.Slice:
		return "[]" + n.typeName(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), n.typeName(t.Elem()))
	case *types.Map:
		return "map[" + n.typeName(t.Key()) + "]" + n.typeName(t.Elem())
	case *types.Chan:
		arrow := map[types.ChanDir]string{types.SendRecv: "chan", types.SendOnly: "chan<-", types.RecvOnly: "<-chan"}
		return arrow[t.Dir()] + " (" + n.typeName(t.Elem()) + ")"
	case *types.Signature:
		return "func" + n.signatureName(t)
	case *types.Struct:
		return n.structName(t)
	case *types.Interface:
		var methods []string
		for method := range t.Methods() {
			methods = append(methods, n.memberName(method)+n.signatureName(method.Signature()))
		}
		return "interface{" + strings.Join(methods, "; ") + "}"
	}
	panic(unnameable(t.String()))
}

func unnameable(name string) refusal {
	return refusal("its function has a value of type " + name + ", which cannot be named there")
}

func (n namer) typeNames(all []types.Type) string {
	var names []string
	for _, t := range all {
		names = append(names, n.typeName(t))
	}
	return list(names)
}

func list(items []string) string { return strings.Join(items, ", ") }

func (n namer) typeArguments(arguments *types.TypeList) string {
	if arguments.Len() == 0 {
		return ""
	}
	return "[" + n.typeNames(slices.Collect(arguments.Types())) + "]"
}

// parameters returns a name for each parameter, and a declaration of it by that name.
func (n namer) parameters(s *types.Signature) (names, declared []string) {
	for i, t := range typesOf(s.Params()) {
		name, dots := fmt.Sprint("a", mark, i), ""
		if s.Variadic() && i == s.Params().Len()-1 {
			dots, t = "...", core(t).(*types.Slice).Elem()
		}
		names, declared = append(names, name), append(declared, name+" "+dots+n.typeName(t))
	}
	return names, declared
}

func (n namer) signatureName(s *types.Signature) string {
	_, declared := n.parameters(s)
	return "(" + list(declared) + ") (" + n.typeNames(typesOf(s.Results())) + ")"
}

func (n namer) structName(t *types.Struct) string {
	var fields []string
	for i := range t.NumFields() {
		field := t.Field(i)
		name := n.memberName(field)
		if field.Embedded() {
			name = ""
		}
		fields = append(fields, name+" "+n.typeName(field.Type())+" "+strconv.Quote(t.Tag(i)))
	}
	return "struct{" + strings.Join(fields, "; ") + "}"
}

func (u *unit) canSee(member types.Object) bool { return member.Exported() || member.Pkg() == u.types }

func (n namer) memberName(member types.Object) string {
	if !n.canSee(member) {
		panic(unnameable("{" + member.Name() + " ...}"))
	}
	return member.Name()
}

func (n namer) declaredType(object types.Object, arguments *types.TypeList) string {
	name, pkg := object.Name(), object.Pkg()
	_, atTop := n.types.Scope().LookupParent(name, token.NoPos)
	switch {
	case n.resolves(object):
	case atTop == object && arguments.Len() == 0:
		// A variable hides it here, as in "shop := new(shop)".
		alias := fmt.Sprint(name, mark, "file", n.number)
		n.aliases[alias], name = name, alias
	case pkg != nil && pkg != n.types && pkg.Scope().Lookup(name) == object && n.isPublic(object):
		name = n.imported(pkg.Path()) + "." + name
	default:
		return n.publicAlias(object)
	}
	return name + n.typeArguments(arguments)
}

// isPublic reports whether this package may refer to another's object.
func (n namer) isPublic(object types.Object) bool {
	path := "/" + object.Pkg().Path() + "/"
	i := strings.LastIndex(path, "/internal/")
	return object.Exported() && (i < 0 || i > 0 && strings.HasPrefix("/"+n.types.Path()+"/", path[:i+1]))
}

// publicAlias returns another name for a type that is out of reach, as proc.Case is.
func (n namer) publicAlias(object types.Object) string {
	for _, pkg := range n.types.Imports() {
		for _, name := range pkg.Scope().Names() {
			alias, ok := pkg.Scope().Lookup(name).(*types.TypeName)
			if ok && alias.IsAlias() && n.isPublic(alias) && types.Identical(alias.Type(), object.Type()) {
				return n.imported(pkg.Path()) + "." + name
			}
		}
	}
	panic(unnameable(types.TypeString(object.Type(), (*types.Package).Name)))
}

// resultType returns the one type in which a resumable form hands back all its results.
func resultType(results *types.Tuple) types.Type {
	if results.Len() == 1 {
		return results.At(0).Type()
	}
	var fields []*types.Var
	for i, t := range typesOf(results) {
		fields = append(fields, types.NewField(token.NoPos, nil, fmt.Sprint("R", i), t, false))
	}
	return types.NewStruct(fields, nil)
}

// resultPointer returns where the results of the present call go.
func (n namer) resultPointer(t types.Type) string {
	return thisCall + ".Result.(*" + n.typeName(t) + ")"
}

// resultsIn returns the results that are held in a value of that type.
func resultsIn(holder string, results *types.Tuple) string {
	if results.Len() == 1 {
		return holder
	}
	var fields []string
	for i := range results.Len() {
		fields = append(fields, fmt.Sprint(holder, ".R", i))
	}
	return list(fields)
}
