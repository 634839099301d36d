package wait

import (
	"iter"

	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/note"
	"github.com/tocher-sim/tocher/internal/pool"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/stats"
)

// Units are like things that entities hold, such as berths. They come back when their
// holder ends, can have shifts and breakdowns, and tell the search for a deadlock who
// blocks whom. Their time in use is reported, and split into working and blocked.
type Units units

type units = pool.Pool

func (u *Units) pool() *pool.Pool { return (*pool.Pool)(u) }

// read is pool for a call that a condition may make.
func (u *Units) read() *pool.Pool {
	u.pool().Line().Subject().Read()
	return u.pool()
}

// NewUnits gives the station its units, all of them free. It can have one such set.
func (s *Station) NewUnits(capacity int) *Units { return s.addUnits(pool.Shared, capacity) }

// NewServer is NewUnits for a station that serves one entity at a time.
func (s *Station) NewServer() *Units { return s.addUnits(pool.Exclusive, 1) }

func (s *Station) addUnits(kind pool.Kind, capacity int) *Units {
	if s.units != nil {
		s.Misuse("it has units already: make another station for the others")
	}
	s.units = new(pool.Pool)
	s.units.Init(kind, capacity, func(w *kernel.Line, desk kernel.Desk) { w.Init(s.sim, s.subject, s.name, "", s.account, desk) })
	s.units.DescribeLoad(s.description.Load)
	if s.own != nil {
		s.units.Feed(s.own.Line)
	}
	s.register()
	return (*Units)(s.units)
}

// Take is for a desk's Give. It gives p n more units, which must be free.
func (u *Units) Take(p *proc.Process, n int) {
	if free := u.pool().Available(); n < 0 || n > free {
		w := u.pool().Line()
		w.Sim().Misuse(w.Name(), "its desk gives %d units, but %d are free", n, free)
		return
	}
	u.pool().Take(entityOf(p), n)
}

// Release gives back n of p's units, and serves those who wait for them. Anyone may call it.
func (u *Units) Release(p *proc.Process, n int) { u.pool().Release(core(p), n) }

// HandOver passes n units from their holder to another entity, past the line.
func (u *Units) HandOver(from, to *proc.Process, n int) { u.pool().HandOver(core(from), core(to), n) }

// Unlisted keeps the units out of the records of visits, for a station whose customers do not
// hold them from start to end, such as a fleet. Each visit then lasts until Depart.
func (u *Units) Unlisted() { u.pool().Unlist() }

// Depart ends p's visits to the lines of a station whose units are Unlisted.
func (u *Units) Depart(p *proc.Process) {
	w := u.pool().Line()
	if w.Sim().Wants(note.Visits) {
		w.Sim().Tell(note.Visits, kernel.Note{Action: note.Depart, Process: core(p), Line: w})
	}
}

// Watch has watcher called after each change in the units, with the entity whose holding
// has changed, or nil. It is for a desk that keeps its own account, and must change nothing else.
func (u *Units) Watch(watcher func(*proc.Process)) {
	sim := u.pool().Line().Sim()
	u.pool().Watch(func(e *kernel.Entity) {
		sim.Defer()
		watcher(handleOf(e))
		sim.Resume()
	})
}

// Available returns the number of units that are free and in service. It is 0 while
// someone whom NoOvertime has evicted is waiting for them.
func (u *Units) Available() int { return u.read().Available() }

// InUse returns the number of units that entities hold.
func (u *Units) InUse() int { return u.read().Held() }

// Capacity returns the number of units, free or held.
func (u *Units) Capacity() int { return u.read().Capacity() }

// HeldBy returns the number of units that p holds.
func (u *Units) HeldBy(p *proc.Process) int {
	if w := u.pool().Line(); !w.Sim().Owns(w.Name(), core(p)) {
		return 0
	}
	return u.read().HeldBy(entityOf(p))
}

// Holders yields the entities that hold units. The loop must not change that.
func (u *Units) Holders() iter.Seq[*proc.Process] {
	return func(yield func(*proc.Process) bool) {
		for e := range u.read().Holders() {
			if !yield(handleOf(e)) {
				return
			}
		}
	}
}

// SetCapacity changes the number of units. Lowering it lets the holders finish, but see NoOvertime.
func (u *Units) SetCapacity(n int) { u.pool().SetCapacity(n) }

// NoOvertime has a lower capacity evict the holders that no longer fit. They stand still
// until they have their units again, which is before anyone else.
func (u *Units) NoOvertime() { u.pool().NoOvertime() }

// Evicted is the case of a holder being evicted. One who selects on it loses its units, and waits in no line.
func (u *Units) Evicted() proc.Case { return u.pool().Evicted() }

// Shift sets the capacity from a time in each period of a schedule.
type Shift struct {
	From     float64
	Capacity int
}

// Schedule repeats the shifts, given in any order, in every period counted from time 0.
func (u *Units) Schedule(period float64, shifts ...Shift) {
	own := make([]pool.Shift, len(shifts))
	for i, shift := range shifts {
		own[i] = pool.Shift(shift)
	}
	u.pool().Schedule(period, own)
}

// Break takes all the units out of service, and pauses their holders, until Repair.
func (u *Units) Break() { u.pool().Break() }

// SpareHolders has breakdowns pause nobody, for units that are mere room, such as the end of a belt.
func (u *Units) SpareHolders() { u.pool().SpareHolders() }

// Repair ends one breakdown.
func (u *Units) Repair() { u.pool().Repair() }

// Down reports whether the units have broken down.
func (u *Units) Down() bool { return u.read().Down() }

// Usage is the figures of [Units].
type Usage struct {
	// Utilization is busy unit-time over available unit-time. Time off shift or
	// broken down is not available, and units held above the capacity are.
	Utilization        float64
	MeanBusy, MeanFree float64
	Downtime           float64 // the share of the time that they were broken down
	Evictions          int
	Breakdowns         int
}

// Usage returns the figures up to now.
func (u *Units) Usage() Usage {
	f := u.pool().Usage()
	return Usage{f.Utilization, f.MeanHeld, f.MeanFree, f.Downtime, f.Evictions, f.Failures}
}

// Faults returns the figures of breakdowns, as a report shows them.
func (u Usage) Faults() []stats.Value {
	return []stats.Value{
		stats.Figure("breakdowns", stats.Mishap, u.Breakdowns),
		{Name: "downtime", Number: u.Downtime, Unit: stats.Fraction, Role: stats.Mishap},
	}
}
