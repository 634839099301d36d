package wait

import (
	"iter"

	"github.com/tocher-sim/tocher/calendar"
	"github.com/tocher-sim/tocher/internal/dates"
	"github.com/tocher-sim/tocher/internal/integral"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/internal/pool"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/stats"
)

// Follow has the units on duty only in the hours of a calendar, and as many times over as
// those are marked. From then on, SetCapacity sets their number in unmarked hours.
func (u *Units) Follow(hours calendar.Calendar) { u.pool().Follow(hours) }

// Timeline returns a calendar in the model time of the station's simulation. It is misuse,
// and the result nil, if the calendar's text is bad or there is no [proc.Epoch].
func (s *Station) Timeline(hours calendar.Calendar) *calendar.Timeline {
	return dates.Timeline(s.sim, s.name, hours)
}

// Breakdowns has the units run for a time drawn from up, then break for one drawn from down,
// and so on. Up may be resource.BusyTime or resource.Jobs, and down resource.RepairedBy.
func (u *Units) Breakdowns(up, down random.Distribution) { u.pool().Breakdowns(up, down) }

// Spend has a holder work for d, with its units in a state of the model's own naming.
//
//tocher:waits
func (u *Units) Spend(p *proc.Process, state string, d float64) { u.do(p, u.Spending(state, d)) }

// Spending is Spend as a case.
func (u *Units) Spending(state string, d float64) proc.Case { return u.pool().Spending(state, d) }

// SetUp has a server's holder set it up for a job. That takes d, unless it is set up for that job already.
//
//tocher:waits
func (u *Units) SetUp(p *proc.Process, job string, d float64) { u.do(p, u.SettingUp(job, d)) }

// SettingUp is SetUp as a case.
func (u *Units) SettingUp(job string, d float64) proc.Case { return u.pool().SettingUp(job, d) }

// LastJob returns the job that a server is set up for, or "" before the first setup, during
// one, and after one that was cut short.
func (u *Units) LastJob() string { return u.read().LastJob() }

func (u *Units) do(p *proc.Process, task proc.Case) {
	if w := u.pool().Line(); w.Sim().Owns(w.Name(), core(p)) {
		core(p).Select([]kernel.Case{task})
	}
}

// States is the shares of all the time of some [Units], which add up to 1.
type States struct {
	Working, Setup float64
	Blocked        float64 // held by one who waited for something else
	Idle, Down     float64
	OffShift       float64            // missing from the largest capacity, and not on overtime
	Named          map[string]float64 // by Spend
}

// States returns the split of the units' time up to now. It takes a look at every live entity.
func (u *Units) States() (s States) {
	u.pool().Line().Sim().Guard().Read()
	fields := map[stats.Role]*float64{
		stats.TimeWorking: &s.Working, stats.TimeSetup: &s.Setup, stats.TimeBlocked: &s.Blocked,
		stats.TimeIdle: &s.Idle, stats.TimeDown: &s.Down, stats.TimeOffShift: &s.OffShift,
	}
	s.Named = map[string]float64{}
	for state, share := range u.shares() {
		if field := fields[state.Role]; field != nil {
			*field = share
		} else {
			s.Named[state.Name] = share
		}
	}
	return s
}

// shares yields each state with its share of the time.
func (u *Units) shares() iter.Seq2[pool.State, float64] {
	states, total := u.pool().States(), 0.0
	for _, state := range states {
		total += state.UnitTime
	}
	return func(yield func(pool.State, float64) bool) {
		for _, state := range states {
			if !yield(state, integral.Ratio(state.UnitTime, total)) {
				return
			}
		}
	}
}

// withMachine adds the figures that any station with units has, whatever its description says.
func (s *Station) withMachine(record *stats.Record) {
	if _, used := record.Find(stats.Utilization, ""); s.units == nil || !used {
		return
	}
	if w := s.ownLine(); w != nil {
		if mean, ok := s.units.WorkingWait(w.Waits.Count()); ok {
			record.Values = append(record.Values, stats.Figure("mean_working_wait", stats.WorkingWait, mean))
		}
	}
	for state, share := range (*Units)(s.units).shares() {
		v := stats.Figure(pool.FigureName(state.Name), state.Role, share)
		v.Detail = !s.units.IsMachine()
		record.Values = append(record.Values, v)
	}
	s.units.AddRepairs(record)
}
