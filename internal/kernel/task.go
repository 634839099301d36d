package kernel

import "math"

// A Task is work that a resource must know of, such as a setup. Its methods must not wait or kill.
type Task interface {
	// Check reports whether e may do it. If not, it reports misuse.
	Check(e *Entity) bool
	// Needless reports whether there is nothing to do, so that the case happens at once.
	Needless() bool
	Begin(e *Entity)
	// Paused tells that e has been paused, or goes on.
	Paused(e *Entity)
	// End tells that the work is done, or else that it has been cut short.
	End(e *Entity, done bool)
}

// TaskCase returns the case of working for d at a task.
func TaskCase(d float64, t Task) Case {
	return Case{sort: &sorts[taskCase], num: math.Float64bits(d), arg: t}
}

// beginTask files the task of the case with the given index at link. Its request belongs
// to no case, and so is withdrawn however the wait ends.
func (e *Entity) beginTask(link **Request, t Task, index int) {
	const noCase = -2
	r := e.addRequest(link, OnTask, noCase)
	r.Value.Arg, r.Size = t, index
	t.Begin(e)
}
