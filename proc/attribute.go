package proc

import "github.com/tocher-sim/tocher/internal/attribute"

// Attribute is a value that each entity carries and others can read, such as a
// patient's age for a line to order by. It is also where a [Stepped] entity keeps
// its state. Declare a variable of this type, and do not copy it:
//
//	var age proc.Attribute[int]
//
// The values live in the entities, so simulations may share the variable.
type Attribute[T any] struct {
	_   [0]noCopy
	key attribute.Key
}

// noCopy makes go vet report a copy, which would be another attribute.
type noCopy struct{}

func (*noCopy) Lock()   {}
func (*noCopy) Unlock() {}

// Get returns p's value, or the zero value if it has none. An entity keeps its
// values when it has ended.
func (a *Attribute[T]) Get(p *Process) (v T) {
	v, _ = p.read().Attributes().Get(&a.key).(T)
	return v
}

// Set gives p a value.
func (a *Attribute[T]) Set(p *Process, v T) {
	if e := p.core().Entity(); e.Alive() {
		x := e.More()
		x.Attributes = x.Attributes.With(&a.key, v)
	}
}
