package chain

import (
	"iter"

	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/stats"
	"github.com/tocher-sim/tocher/wait"
)

// Meeting is cooperation between two entities. One attends, bringing a value, and
// waits. The other leads: once both are there, its function runs in its own
// process. When that returns, both go on with their lives.
//
// If the attendee dies meanwhile, the function finishes. If the leader dies, the
// attendee rejoins the line at the front, and waits with no limit.
type Meeting[T any] struct {
	observable
	station   *wait.Station
	attendees *wait.Line[T]
	leaders   *wait.Line[offer[T]]
	pairs     []*pair[T] // spare ones
	lengths   stats.Tally
	busy      *wait.Gauge // meetings in progress

	// Unless this is set, every waiting leader has refused every waiting attendee,
	// so that one who leaves a long line does not cause a search of it.
	unmatched bool
}

// NewMeeting returns a meeting place. The options are for the line of attendees.
func NewMeeting[T any](sim *proc.Sim, name string, opts ...LineOption) *Meeting[T] {
	s := wait.NewStation(sim, "meeting", name)
	m := &Meeting[T]{observable: s, station: s, busy: s.NewGauge()}
	m.attendees = wait.NewLine(s, rulesOf(opts), wait.Desk[T]{Purpose: "attend", Try: m.tryAttend, Serve: m.pairOff})
	m.leaders = wait.NewLine(s, wait.Rules{}, wait.Desk[offer[T]]{
		Name: "leader", Purpose: "lead", Idle: true, Check: m.checkLead, Try: m.tryLead, Serve: m.pairOff,
		Deliver: func(r wait.Request[offer[T]]) { r.Then(r.Arg().pair) },
	})
	s.Describe(wait.Description{Values: m.values, Load: m.load, Reset: m.lengths.Reset, Busy: m.busy, Label: "in progress"})
	return m
}

// OrderByValue has leaders take first the attendee whose value has the smallest key.
// It returns m.
func (m *Meeting[T]) OrderByValue(key func(T) float64) *Meeting[T] {
	if mayOrderBy(m.station, key) {
		m.attendees.OrderBy(func(r wait.Request[T]) float64 { return wait.Consult(m.station, key, *r.Arg()) })
	}
	return m
}

// Attend waits for a leader, and then until the leader's function has returned.
//
//tocher:waits
func (m *Meeting[T]) Attend(p *proc.Process, v T) { m.attendees.Wait(p, 1, v) }

// AttendWithin is Attend with a limit on the wait for a leader. It reports
// whether the meeting took place.
//
//tocher:waits twice
func (m *Meeting[T]) AttendWithin(p *proc.Process, v T, patience float64) bool {
	return m.attendees.Within(p, 1, v, patience)
}

// Attending is Attend as a case. The other cases lapse when the meeting begins.
func (m *Meeting[T]) Attending(v T) proc.Case { return m.attendees.Case(1, v) }

// Lead waits for an attendee, and calls together with its value.
//
//tocher:waits
func (m *Meeting[T]) Lead(p *proc.Process, together func(v T)) { m.LeadIf(p, nil, together) }

// LeadWithin is Lead with a limit on the wait for an attendee. It reports whether
// the meeting took place.
//
//tocher:waits twice
func (m *Meeting[T]) LeadWithin(p *proc.Process, patience float64, together func(v T)) bool {
	return m.leaders.Within(p, 1, offer[T]{together: together}, patience)
}

// Leading is Lead as a case: Select returns when together has. For a stepped
// leader, together is a step, and the meeting lasts until its chain of steps ends.
func (m *Meeting[T]) Leading(together func(v T)) proc.Case { return m.LeadingIf(nil, together) }

// LeadIf is Lead for the first attendee whose value match accepts. The filter
// must depend on the value alone.
//
//tocher:waits
func (m *Meeting[T]) LeadIf(p *proc.Process, match func(T) bool, together func(v T)) {
	m.leaders.Wait(p, 1, offer[T]{match: match, together: together})
}

// LeadingIf is LeadIf as a case.
func (m *Meeting[T]) LeadingIf(match func(T) bool, together func(v T)) proc.Case {
	return m.leaders.Case(1, offer[T]{match: match, together: together})
}

// Name returns the meeting's name.
func (m *Meeting[T]) Name() string { return m.station.Name() }

// Waiting returns the number of attendees that wait for a leader.
func (m *Meeting[T]) Waiting() int { return m.attendees.Len() }

// Waiters yields the attendees that wait for a leader, head first.
func (m *Meeting[T]) Waiters() iter.Seq[*proc.Process] { return m.attendees.Waiters() }

// Reorder reads every attendee's key again, for keys that change while they wait.
func (m *Meeting[T]) Reorder() { m.attendees.Reorder() }

// MeetingStats is the figures of a Meeting. Its own line is that of the attendees.
type MeetingStats struct {
	stats.Line
	Leaders    stats.Line
	MeanLength float64 // of the meetings that have finished
	MeanBusy   float64 // the mean number of meetings in progress
}

// Stats returns the figures up to now.
func (m *Meeting[T]) Stats() MeetingStats {
	return MeetingStats{m.attendees.Stats(), m.leaders.Stats(), m.lengths.Mean(), m.busy.Mean()}
}

func (m *Meeting[T]) values() []stats.Value {
	return append(m.station.Values(),
		stats.Figure("mean_busy", stats.MeanBusy, m.busy.Mean()), stats.Figure("mean_length", stats.MeanHold, m.lengths.Mean()))
}

// load has the attendees wait for those who lead.
func (m *Meeting[T]) load() stats.Load {
	leaders, leadersWork := m.leaders.Users()
	if attendees, attendeesWork := m.attendees.Users(); attendeesWork && !leadersWork {
		// The customers lead, and those who attend serve them.
		idle := m.attendees.Demand(stats.Supply)
		idle.Slack = true
		return stats.Load{Lines: []stats.Demand{idle, m.leaders.Demand(stats.Service, attendees...)}}
	}
	return stats.Load{Lines: []stats.Demand{m.attendees.Demand(stats.Service, leaders...), m.leaders.Demand(stats.Work)}}
}
