package resource

import (
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/pool"
	"github.com/tocher-sim/tocher/proc"
)

// Storage is a number of like units, such as beds or mechanics, that entities
// take and give back.
type Storage struct {
	units
	service
}

// NewStorage returns a storage with all its units free.
func NewStorage(sim *proc.Sim, name string, capacity int, opts ...StorageOption) *Storage {
	s := new(Storage)
	s.init(sim, "storage", name, pool.Shared, capacity, configure(opts))
	s.of = s.public()
	return s
}

// Enter waits until p has n more units. A request above the capacity waits for a
// larger capacity.
//
//tocher:waits
func (s *Storage) Enter(p *proc.Process, n int) { s.line.Wait(core(p), n, nil) }

// EnterWithin is Enter with a limit on the wait. It reports whether p got the units.
//
//tocher:waits twice
func (s *Storage) EnterWithin(p *proc.Process, n int, patience float64) bool {
	return s.line.Within(core(p), n, nil, patience)
}

// Entering is Enter as a case.
func (s *Storage) Entering(n int) proc.Case { return s.line.Case(n, nil) }

// Leave gives back n of p's units. The caller runs on.
func (s *Storage) Leave(p *proc.Process, n int) { s.pool.Release(core(p), n) }

// Use takes n units, keeps them for d, and gives them back.
//
//tocher:waits twice
func (s *Storage) Use(p *proc.Process, n int, d float64) { s.line.Use((*kernel.Process)(p), n, nil, d) }

// HandOver passes n units from their holder to another entity, past the line.
func (s *Storage) HandOver(from, to *proc.Process, n int) { s.pool.HandOver(core(from), core(to), n) }

// Capacity returns the number of units, free or held.
func (s *Storage) Capacity() int { return s.of.Capacity() }

// SetCapacity changes the number of units. Lowering it lets the holders finish,
// unless there is [NoOvertime].
func (s *Storage) SetCapacity(n int) { s.pool.SetCapacity(n) }

// Stats returns the figures up to now.
func (s *Storage) Stats() Stats { return s.stats() }
