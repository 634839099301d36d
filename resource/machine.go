package resource

import (
	"github.com/tocher-sim/tocher/calendar"
	"github.com/tocher-sim/tocher/internal/census"
	"github.com/tocher-sim/tocher/internal/pool"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/wait"
)

// Follow has the resource on duty only in the hours of a calendar, for which the simulation
// needs a [proc.Epoch]. It is a Schedule in real time: holders finish their work at a closing,
// unless there is [NoOvertime]. Its waits are then also reported in working time.
//
// In hours marked x3 a Storage has three times its capacity. From now on,
// [Storage.SetCapacity] sets what it has in unmarked hours.
func (s *service) Follow(hours calendar.Calendar) { s.of.Follow(hours) }

// BusyTime is an up time for Breakdowns that only work uses up, setups included. Time idle,
// blocked, down or off shift does not count. The work of a Storage is the sum of that of its units.
func BusyTime(work random.Distribution) random.Distribution {
	return pool.Uptime{Distribution: work, By: pool.ByWork}
}

// Jobs is an up time for Breakdowns that is a number of jobs, rounded and at least 1. A job ends
// when its holder has given all its units back, and the failure comes before the next starts.
func Jobs(count random.Distribution) random.Distribution {
	return pool.Uptime{Distribution: count, By: pool.ByJobs}
}

// RepairedBy is a down time for Breakdowns that first waits for a crew, such as mechanics.Entering(1),
// and keeps it for the repair. Those of "lathe" are entities named "lathe repair", with the given priority.
func RepairedBy(crew proc.Case, repair random.Distribution, priority ...proc.Priority) random.Distribution {
	down := pool.Downtime{Distribution: repair, Crew: &crew}
	for _, last := range priority {
		down.Priority = int(last)
	}
	return down
}

// Spend is [proc.Process.Advance] for a holder whose units are meanwhile in a state of the model's
// own naming, such as "cleaning". The state "setup" is the one that SetUp counts to.
//
//tocher:waits
func (s *service) Spend(p *proc.Process, state string, d float64) { s.of.Spend(p, state, d) }

// Spending is Spend as a case.
func (s *service) Spending(state string, d float64) proc.Case { return s.of.Spending(state, d) }

// States is the shares of all of a resource's time, which add up to 1.
type States = wait.States

// States returns the split of the resource's time up to now.
func (s *service) States() States { return s.of.States() }

// server is the service of a Facility or a Member, which has one job at a time.
type server struct{ service }

// SetUp has the holder set up for a job, such as a product or a colour. That takes d, or no
// time if the last setup was for the same. For times that depend on both jobs, see LastJob.
//
//tocher:waits
func (s *server) SetUp(p *proc.Process, job string, d float64) { s.of.SetUp(p, job, d) }

// SettingUp is SetUp as a case.
func (s *server) SettingUp(job string, d float64) proc.Case { return s.of.SettingUp(job, d) }

// LastJob returns the job that it is set up for. That is "" before the first setup, during one,
// and after one that was cut short.
func (s *server) LastJob() string { return s.of.LastJob() }

// MeanWorkingWait returns the mean wait in the hours of the calendar that the resource follows, if any.
func (u *units) MeanWorkingWait() float64 {
	line := census.Line(u.pool.Line())
	if mean, follows := u.pool.WorkingWait(line.Entries); follows {
		return mean
	}
	return line.MeanWait
}
