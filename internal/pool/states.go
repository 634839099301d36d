package pool

import (
	"strings"
	"unicode"

	"github.com/tocher-sim/tocher/internal/account"
	"github.com/tocher-sim/tocher/internal/booking"
	"github.com/tocher-sim/tocher/stats"
)

// State is the time that a pool's units have spent in one way since the last reset.
type State struct {
	Name     string
	Role     stats.Role
	UnitTime float64
	Units    int // how many are in it now, if it is the setup or a named state
}

const setupState = "setup"

// staffing is what the split of a pool's time needs to know of its past capacities.
type staffing struct {
	resized   float64 // when the capacity last changed, or the figures were reset
	most      int     // the largest capacity before that to have lasted some time
	least     int
	downUnits float64 // the unit-time on shift for which it was down before that
	downTime  float64 // and the time
}

// noteStaffing comes before a change of capacity, and after account.
func (p *Pool) noteStaffing() { p.staffing = p.staffingAt(p.times) }

func (p *Pool) staffingAt(t unitTime) staffing {
	s := p.staffing
	if t.since > s.resized {
		s.most, s.least = max(s.most, p.capacity), min(s.least, p.capacity)
	}
	s.downUnits += float64(p.capacity) * (t.down - s.downTime)
	s.resized, s.downTime = t.since, t.down
	return s
}

// States splits all of the units' time since the last reset. Units that its largest capacity
// has and its present one lacks are off shift, broken or not, unless they work overtime.
func (p *Pool) States() []State {
	load, span, unheld := p.Load(), p.sim.Now()-p.sim.StatsSince(), 0.0
	if p.described != nil {
		if described := p.described(); !described.IsZero() {
			unheld = (described.Held - load.Held) * span
		}
	}
	return p.statesIn(load.MeanBlocked()*span, unheld)
}

// DescribeLoad has States count as working what load has in use though nobody holds it,
// such as the end of a belt while an item moves up. Load may be nil.
func (p *Pool) DescribeLoad(load func() stats.Load) { p.described = load }

// statesIn is States, given the unit-time for which the holders were blocked, and that in use with no holder.
func (p *Pool) statesIn(blocked, unheld float64) []State {
	t := p.times
	t.catchUp(p)
	s, off := p.staffingAt(t), 0.0
	if most := max(s.most, p.highest, 1); s.least < most {
		off = max(0, float64(most)*(t.since-p.start)-t.busy-t.idle-s.downUnits)
	}
	states := []State{
		{"working", stats.TimeWorking, t.busy - blocked + unheld, 0}, {setupState, stats.TimeSetup, 0, 0}, {"blocked", stats.TimeBlocked, blocked, 0},
		{"idle", stats.TimeIdle, max(0, t.idle-unheld), 0}, {"down", stats.TimeDown, s.downUnits, 0}, {"off shift", stats.TimeOffShift, off, 0},
	}
	if p.tasks != nil {
		for _, task := range p.tasks.states {
			area := task.areaAt(t.since)
			if states[0].UnitTime -= area; task.name == setupState {
				states[1].UnitTime, states[1].Units = area, task.units
			} else {
				states = append(states, State{task.name, stats.TimeNamed, area, task.units})
			}
		}
	}
	// Working is what the others leave, so with no work it is only their rounding.
	if states[0].UnitTime < t.busy*1e-12 {
		states[0].UnitTime = 0
	}
	return states
}

// AddRepairs counts the time that a pool was down as held by its repairs, if those need a
// crew. The search for a bottleneck can then follow its line to the crew.
func (p *Pool) AddRepairs(record *stats.Record) {
	if p.repairers == "" || record.Load.IsZero() {
		return
	}
	account.SplitUtilization(record) // while the load is still that of the utilization
	t := p.times
	t.catchUp(p)
	down, load := booking.Ledger(p.sim).MeanOf(p.staffingAt(t).downUnits), &record.Load
	if load.Units, load.Held = load.Units+down, load.Held+down; down > 0 {
		load.Blocked = append(load.Blocked, stats.Blockage{By: stats.Ref{Kind: "entity", Name: p.repairers}, Mean: down})
	}
}

// IsMachine reports whether the pool has a calendar, tasks, or breakdowns beyond the plain ones.
func (p *Pool) IsMachine() bool {
	return p.following != nil || p.tasks != nil || p.wear != nil || p.jobCounts != nil || p.repairers != ""
}

// FigureName returns the name of the figure for the time in a state.
func FigureName(state string) string {
	words := strings.FieldsFunc(strings.ToLower(state), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return "time_" + strings.Join(words, "_")
}

// Task returns the first state of setup or of the model's own that some unit is in, if any.
func (p *Pool) Task() (name string, role stats.Role) {
	if p.tasks != nil {
		for _, task := range p.tasks.states {
			switch {
			case task.units == 0:
			case task.name == setupState:
				return task.name, stats.TimeSetup
			default:
				return task.name, stats.TimeNamed
			}
		}
	}
	return "", stats.Unstated
}
