package compiler

import (
	"go/types"
	"slices"
)

// core returns the underlying type of t. For a type parameter it is the one type that
// its constraint names, and nil if there is no such.
func core(t types.Type) types.Type {
	if t == nil {
		return nil
	}
	if _, ok := types.Unalias(t).(*types.TypeParam); !ok {
		return t.Underlying()
	}
	for embedded := range t.Underlying().(*types.Interface).EmbeddedTypes() {
		if union, ok := embedded.(*types.Union); ok && union.Len() == 1 {
			embedded = union.Term(0).Type()
		}
		if _, ok := embedded.(*types.Union); !ok && !types.IsInterface(embedded) {
			return embedded.Underlying()
		}
	}
	return nil
}

// pointee returns what t points to, or t itself if it is no pointer.
func pointee(t types.Type) types.Type {
	if p, ok := core(t).(*types.Pointer); ok {
		return p.Elem()
	}
	return t
}

func isPointer(t types.Type) bool { return pointee(t) != t }

func isProcess(v *types.Var) bool {
	named, ok := types.Unalias(pointee(v.Type())).(*types.Named)
	_, isPlainPointer := types.Unalias(v.Type()).(*types.Pointer)
	return ok && isPlainPointer && named.Obj().Name() == "Process" && named.Obj().Pkg().Path() == procPath
}

// processParameter returns the index of the first parameter that is a process, or -1.
func processParameter(s *types.Signature) int {
	return slices.IndexFunc(slices.Collect(s.Params().Variables()), isProcess)
}

func wantsPointer(method *types.Selection) bool {
	return isPointer(method.Obj().(*types.Func).Signature().Recv().Type())
}

// embeddings returns the embedded fields that a selection passes through.
func embeddings(s *types.Selection) (fields []*types.Var) {
	t := s.Recv()
	for _, i := range s.Index()[:len(s.Index())-1] {
		field := core(pointee(t)).(*types.Struct).Field(i)
		fields, t = append(fields, field), field.Type()
	}
	return fields
}

func crossesPointer(s *types.Selection) bool {
	return isPointer(s.Recv()) || slices.ContainsFunc(embeddings(s), func(v *types.Var) bool { return isPointer(v.Type()) })
}

// words returns roughly how many machine words a value takes.
func words(t types.Type) (n int64) {
	switch t := core(t).(type) {
	case *types.Array:
		return t.Len() * words(t.Elem())
	case *types.Struct:
		for field := range t.Fields() {
			n += words(field.Type())
		}
		return n
	}
	return 1
}

// typesOf returns the types of a tuple, or else t alone.
func typesOf(t types.Type) (all []types.Type) {
	tuple, ok := t.(*types.Tuple)
	if !ok {
		return []types.Type{types.Default(t)}
	}
	for v := range tuple.Variables() {
		all = append(all, types.Default(v.Type()))
	}
	return all
}
