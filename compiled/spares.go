package compiled

import (
	"reflect"

	"github.com/tocher-sim/tocher/internal/kernel"
)

// spares is what the entities of one name share.
type spares struct {
	lists *list // one for each function that they have called, of which there are few
	offer Call  // for the function value that is about to be called
}

func sparesOf(e *kernel.Entity) *spares {
	slot := e.Spares()
	if *slot == nil {
		*slot = new(spares)
	}
	return (*slot).(*spares)
}

// A list has the code and the free frames of one function.
type list struct {
	// body goes on from a frame's At. It reports whether it has stopped at a wait.
	body  func(*Frame) bool
	of    reflect.Type
	first *Frame
	next  *list
}

func listOf(e *kernel.Entity, variables any) *list {
	of, link := reflect.TypeOf(variables), &sparesOf(e).lists
	for ; *link != nil; link = &(*link).next {
		if (*link).of == of {
			return *link
		}
	}
	*link = &list{of: of}
	return *link
}
