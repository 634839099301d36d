package resource

import (
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/pool"
	"github.com/tocher-sim/tocher/proc"
)

// Facility serves one entity at a time.
type Facility struct {
	units
	server
}

// NewFacility returns a free facility.
func NewFacility(sim *proc.Sim, name string, opts ...FacilityOption) *Facility {
	f := new(Facility)
	f.init(sim, "facility", name, pool.Exclusive, 1, configure(opts))
	f.of = f.public()
	return f
}

// Seize waits until p has the facility. Seizing it twice is misuse.
//
//tocher:waits
func (f *Facility) Seize(p *proc.Process) { f.line.Wait((*kernel.Process)(p), 1, nil) }

// SeizeWithin is Seize with a limit on the wait. It reports whether p has the facility.
//
//tocher:waits twice
func (f *Facility) SeizeWithin(p *proc.Process, patience float64) bool {
	return f.line.Within(core(p), 1, nil, patience)
}

// Seizing is Seize as a case.
func (f *Facility) Seizing() proc.Case { return f.line.Case(1, nil) }

// Release gives the facility back, and to the next in line. The caller runs on.
func (f *Facility) Release(p *proc.Process) { f.pool.Release(core(p), 1) }

// Use seizes the facility, keeps it for d, and releases it.
//
//tocher:waits twice
func (f *Facility) Use(p *proc.Process, d float64) { f.line.Use((*kernel.Process)(p), 1, nil, d) }

// HandOver passes the facility from its holder to another entity, past the line.
func (f *Facility) HandOver(from, to *proc.Process) { f.pool.HandOver(core(from), core(to), 1) }

// Holder returns the entity that has the facility, or nil.
func (f *Facility) Holder() *proc.Process { return f.holder() }

// Stats returns the figures up to now.
func (f *Facility) Stats() Stats { return f.stats() }
