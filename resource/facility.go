package resource

import (
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/stats"
)

// Facility serves one entity at a time.
type Facility struct {
	units
	service
}

// NewFacility returns a free facility.
func NewFacility(sim *proc.Sim, name string, opts ...FacilityOption) *Facility {
	f, config := new(Facility), configure(opts)
	config.Kind, config.Capacity = kernel.Exclusive, 1
	f.init(sim, "facility", name, config, func() []stats.Value { return f.Stats().values() })
	f.of = &f.pool
	describePool("facility", &f.pool)
	return f
}

// Seize waits until p has the facility. Seizing it twice is misuse.
func (f *Facility) Seize(p *proc.Process) { f.pool.Acquire(core(p), 1) }

// SeizeWithin is Seize with a limit on the wait. It reports whether p has the facility.
func (f *Facility) SeizeWithin(p *proc.Process, patience float64) bool {
	return f.within(p, 1, patience)
}

// Seizing is Seize as a case.
func (f *Facility) Seizing() proc.Case { return f.pool.Line().Case(1, nil) }

// Release gives the facility back, and to the next in line. The caller runs on.
func (f *Facility) Release(p *proc.Process) { f.pool.Release(core(p), 1) }

// Use seizes the facility, keeps it for d, and releases it.
func (f *Facility) Use(p *proc.Process, d float64) { f.pool.Use(core(p), 1, d) }

// HandOver passes the facility from its holder to another entity, past the line.
func (f *Facility) HandOver(from, to *proc.Process) { f.pool.HandOver(core(from), core(to), 1) }

// Holder returns the entity that has the facility, or nil.
func (f *Facility) Holder() *proc.Process { return holderOf(&f.pool) }

func holderOf(pool *kernel.Pool) *proc.Process {
	for p := range pool.Holders() {
		return (*proc.Process)(p)
	}
	return nil
}

// Stats returns the figures up to now.
func (f *Facility) Stats() Stats { return statsOf(&f.pool) }
