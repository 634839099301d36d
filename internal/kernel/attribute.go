package kernel

import "slices"

// AttributeKey identifies an attribute by its address.
type AttributeKey struct{ _ byte }

type attribute struct {
	key   *AttributeKey
	value any
}

// attributes are an entity's. They are also the Body of its ghost, which so needs no extras.
type attributes []attribute

func (attributes) Run(*Process) {}

func (e *Entity) attributes() (all attributes) {
	if e.extras != nil {
		return e.extras.attributes
	}
	all, _ = e.body.(attributes)
	return all
}

// Attribute returns the entity's value for key, or nil.
func (e *Entity) Attribute(key *AttributeKey) any {
	e.sim.guard.Read()
	for _, a := range e.attributes() {
		if a.key == key {
			return a.value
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
	if all := parent.e.attributes(); len(all) > 0 {
		e.more().attributes = slices.Clone(all)
	}
	e.descendFrom(parent)
}
