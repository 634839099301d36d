package proc

import (
	"slices"

	"github.com/tocher-sim/tocher/internal/watch"
)

// Observable is state that tells when it changes: a [Var], or any resource, queue,
// chain or set. A condition that names an observable is tested only after a change in
// what it names, or in anything else that it has read of the library. It fires in the
// same order as if it were tested every time. One that reads a plain variable must name
// none. If a run ends with a missed condition that holds, that is misuse.
type Observable = observable

type observable = watch.Observable

// Var is a variable that conditions can depend on.
type Var[T any] struct {
	observable
	sim     *Sim
	changes *watch.Subject
	value   T
}

// NewVar returns a variable with an initial value.
func NewVar[T any](sim *Sim, initial T) *Var[T] {
	changes := sim.core().Tracker().NewSubject()
	return &Var[T]{changes, sim, changes, initial}
}

// Get returns the value.
func (v *Var[T]) Get() T {
	v.changes.Read()
	return v.value
}

// Set changes the value.
func (v *Var[T]) Set(value T) {
	if v.sim.core().Mutable("") {
		v.value = value
		v.changes.Changed()
	}
}

// ActivityOption configures [Sim.Activity]: [Priority] or [DependsOn].
type ActivityOption interface{ activityOption() }

type dependsOn []Observable

func (Priority) activityOption()  {}
func (dependsOn) activityOption() {}

// DependsOn names what an activity's condition reads. See [Observable].
func DependsOn(state ...Observable) ActivityOption { return dependsOn(slices.Clone(state)) }
