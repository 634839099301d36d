package kernel

import "slices"

// AttributeKey identifies an attribute by its address.
type AttributeKey struct{ _ byte }

type attribute struct {
	key   *AttributeKey
	value any
}

// Attribute returns the entity's value for key, or nil.
func (e *Entity) Attribute(key *AttributeKey) any {
	e.sim.guard.Read()
	if e.extras != nil {
		for _, a := range e.extras.attributes {
			if a.key == key {
				return a.value
			}
		}
	}
	return nil
}

// SetAttribute gives a live entity a value for key.
func (e *Entity) SetAttribute(key *AttributeKey, value any) {
	x := e.more()
	if i := slices.IndexFunc(x.attributes, func(a attribute) bool { return a.key == key }); i >= 0 {
		x.attributes[i].value = value
	} else {
		x.attributes = append(x.attributes, attribute{key, value})
	}
}

// inherit gives a new entity copies of its parent's attributes, and a stream that follows from its parent's.
func (e *Entity) inherit(parent *Process) {
	if x := parent.e.extras; x != nil && len(x.attributes) > 0 {
		e.more().attributes = slices.Clone(x.attributes)
	}
	e.descendFrom(parent)
}
