package move

import (
	"math"

	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/wait"
)

type observable = proc.Observable

// A traveller is what the package knows of an entity that has been on a belt or a vehicle.
type traveller struct {
	entity *proc.Process
	on     carrier  // or nil
	handed carrier  // the one that it was last taken from by getting on another
	sent   *vehicle // the one that is coming for it, or has it
	item            // its place on a belt
}

// A carrier is a conveyor, or a vehicle that stands waiting with its passenger.
type carrier interface{ drop(*traveller) }

// travellers is only a key: the values live in the entities.
var travellers proc.Attribute[*traveller]

// find returns p's traveller, or nil. A child inherits its parent's attribute, but not its place.
func find(p *proc.Process) *traveller {
	if t := travellers.Get(p); t != nil && t.entity == p {
		return t
	}
	return nil
}

// carrierOf returns what p is on, or nil.
func carrierOf(p *proc.Process) carrier {
	if t := find(p); t != nil {
		return t.on
	}
	return nil
}

// travellerOf is find, but makes one if need be.
func travellerOf(p *proc.Process) *traveller {
	t := find(p)
	if t == nil {
		t = &traveller{entity: p}
		travellers.Set(p, t)
		wait.Bind(p, t)
	}
	return t
}

// getOff takes t off what it is on, if anything.
func (t *traveller) getOff() {
	if on := t.on; on != nil {
		t.on, t.handed = nil, on
		on.drop(t)
	}
}

// Sever implements wait.Bond.
func (t *traveller) Sever() {
	t.getOff()
	if t.sent != nil {
		t.sent.lose()
	}
}

func positive(x float64) bool { return x > 0 && x <= math.MaxFloat64 }

func isLength(x float64) bool { return x == 0 || positive(x) }
