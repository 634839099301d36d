package compiled

import (
	"reflect"
	"runtime"

	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/proc"
)

// A Call says for whom a resumable form runs.
type Call struct {
	entity *kernel.Entity
	caller *Frame // nil for a life or a meeting's function
	Result any    // points to where the results go
}

// Ordinary reports whether the caller cannot be resumed, so that waits must block.
func (c Call) Ordinary() bool { return c.entity == nil }

// A Frame is one call of a resumable form. It is the first field of a struct that has
// the form's variables. It is not generic, since that would make builds much slower.
type Frame struct {
	Variables any // points to that struct
	entity    *kernel.Entity
	caller    *Frame // or the next in the list, while the frame is free
	list      *list
	Line      int32  // of the wait at which it stopped
	At        uint16 // where it goes on: 0 at the start
	Pending   uint8  // is not zero while it has deferred calls to make
}

// Unwinding is the value of At at which a body makes its deferred calls and no more.
const Unwinding = 1<<16 - 1

// Reuse returns the Variables of a free frame, if they are a *V, or nil. It is small enough
// to be inlined, and the test of the type then costs one comparison.
func Reuse[V any](c Call) *V {
	if s, _ := (*c.entity.Spares()).(*spares); s != nil {
		for list := s.lists; list != nil; list = list.next {
			if f := list.first; f != nil {
				if v, ok := f.Variables.(*V); ok {
					list.first = f.caller
					return v
				}
			}
		}
	}
	return nil
}

// Init readies a new frame in the given struct. All such frames have one body.
func (f *Frame) Init(c Call, variables any, body func(*Frame) bool) {
	f.Variables, f.list = variables, listOf(c.entity, variables)
	f.list.body = body
}

// Start runs f for c, until it finishes or stops at a wait.
func (f *Frame) Start(c Call) {
	f.entity, f.caller, f.At = c.entity, c.caller, 0
	c.entity.Become((*frame)(f))
	run(f.list.body, f)
}

// run keeps Start small enough to inline: the compiler charges little for calling a parameter.
func run(body func(*Frame) bool, f *Frame) { body(f) }

// Return frees f, and gives the result that its body must return.
func (f *Frame) Return() bool {
	if f.caller != nil {
		f.entity.Become((*frame)(f.caller))
	}
	f.caller, f.list.first = f.list.first, f
	return false
}

// Call returns the first argument for a resumable form that f calls.
func (f *Frame) Call(result any) Call { return Call{f.entity, f, result} }

// Calling reports whether the form that f has just called has stopped at a wait.
func (f *Frame) Calling() bool {
	innermost, _ := f.entity.Body().(*frame)
	return innermost != (*frame)(f)
}

// Arm makes the next verb return when it would have blocked.
func (f *Frame) Arm() { f.entity.Arm() }

// Left reports whether that verb would have blocked, so that the body must stop.
func (f *Frame) Left() bool { return f.entity.Left() }

// Again makes the next verb collect the results of the wait that has just ended.
func (f *Frame) Again() { f.entity.Again() }

// Sim returns the simulation in which f runs.
func (f *Frame) Sim() *proc.Sim { return (*proc.Sim)(f.entity.Sim()) }

// frame has the methods that the kernel calls. It is given the innermost frame of
// a chain, so that the cost of resuming does not depend on the depth.
type frame Frame

var _ kernel.Frames = (*frame)(nil)

func (innermost *frame) Run(*kernel.Process) {
	for f := (*Frame)(innermost); f != nil; {
		caller := f.caller
		if f.list.body(f) {
			return
		}
		f = caller
	}
}

func (innermost *frame) Deferring() bool {
	for f := (*Frame)(innermost); f != nil; f = f.caller {
		if f.Pending != 0 {
			return true
		}
	}
	return false
}

func (innermost *frame) Unwind() {
	for f := (*Frame)(innermost); f != nil; {
		if f.Pending != 0 {
			// The rest must run even if one of these calls panics or ends the goroutine.
			defer (*frame)(f).Unwind()
			f.At = Unwinding
			f.list.body(f)
			return
		}
		kept := *f
		reflect.ValueOf(f.Variables).Elem().SetZero() // so that a free frame keeps nothing alive
		*f = kept
		f.Return()
		f = kept.caller
	}
}

func (innermost *frame) Site() (file string, line int) {
	body := runtime.FuncForPC(reflect.ValueOf(innermost.list.body).Pointer())
	file, _ = body.FileLine(body.Entry())
	return file, int(innermost.Line)
}
