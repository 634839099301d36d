package chain

import (
	"iter"

	"github.com/tocher-sim/tocher/internal/bridge"
	"github.com/tocher-sim/tocher/internal/integral"
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/stats"
)

// Meeting is cooperation between two entities. One attends, bringing a value, and
// waits. The other leads: once both are there, its function runs in its own
// process. When that returns, both go on with their lives.
//
// If the attendee dies meanwhile, the function finishes. If the leader dies, the
// attendee rejoins the line at the front, and waits with no limit.
type Meeting[T any] struct {
	watchable
	sim                *kernel.Sim
	attendees, leaders kernel.Waitline
	values             spares[T]
	offers             spares[offer[T]]
	pairs              spares[pair[T]]
	lengths            stats.Tally
	busy               integral.Step // meetings in progress

	// Unless this is set, every waiting leader has refused every waiting attendee,
	// so that one who leaves a long line does not cause a search of it.
	unmatched bool
}

// NewMeeting returns a meeting place. The options are for the line of attendees.
func NewMeeting[T any](sim *proc.Sim, name string, opts ...LineOption) *Meeting[T] {
	s := (*kernel.Sim)(sim)
	name = s.Unique("meeting", name)
	m, config := &Meeting[T]{sim: s}, configure(opts)
	config.Role = "attend"
	m.attendees.Init(s, name, attendDesk[T]{m: m}, config)
	m.leaders.Init(s, name, leadDesk[T]{m: m}, kernel.LineConfig{Delivers: true, Role: "lead"})
	m.busy.Reset(s.Now())
	m.watchable = m.attendees.Watchable(&m.leaders)
	exhibit := m.attendees.Exhibit("meeting")
	exhibit.Lines[1], exhibit.Busy, exhibit.Label = &m.leaders, &m.busy, "in progress"
	s.Show(exhibit)
	m.describe()
	s.Report("meeting", name, func() []stats.Value {
		figures := m.Stats()
		values := append(m.attendees.Values(), m.attendees.OldestWait(),
			stats.Figure("mean_busy", stats.MeanBusy, figures.MeanBusy), stats.Figure("mean_length", stats.MeanHold, figures.MeanLength))
		return append(values, m.leaders.FurtherValues("leader")...)
	}, func() {
		m.attendees.ResetStats()
		m.leaders.ResetStats()
		m.lengths.Reset()
		m.busy.Reset(s.Now())
	})
	return m
}

// OrderByValue has leaders take first the attendee whose value has the smallest key.
// It returns m.
func (m *Meeting[T]) OrderByValue(key func(T) float64) *Meeting[T] {
	if m.sim.Mutable(m.Name()) && m.sim.Given(m.Name(), "key function", key != nil) {
		m.attendees.Reorder(func(_ *kernel.Entity, v any) float64 { return kernel.Consult(m.sim, key, *v.(*T)) })
	}
	return m
}

// Attend waits for a leader, and then until the leader's function has returned.
func (m *Meeting[T]) Attend(p *proc.Process, v T) {
	brought := m.values.get(v)
	m.attendees.Wait(core(p), 1, brought)
	m.values.put(brought)
}

// AttendWithin is Attend with a limit on the wait for a leader. It reports
// whether the meeting took place.
func (m *Meeting[T]) AttendWithin(p *proc.Process, v T, patience float64) bool {
	return core(p).Within(m.Attending(v), patience)
}

// Attending is Attend as a case. The other cases lapse when the meeting begins.
func (m *Meeting[T]) Attending(v T) proc.Case { return m.attendees.Case(1, &v) }

// Lead waits for an attendee, and calls together with its value.
func (m *Meeting[T]) Lead(p *proc.Process, together func(v T)) { m.LeadIf(p, nil, together) }

// LeadWithin is Lead with a limit on the wait for an attendee. It reports whether
// the meeting took place.
func (m *Meeting[T]) LeadWithin(p *proc.Process, patience float64, together func(v T)) bool {
	return core(p).Within(m.Leading(together), patience)
}

// Leading is Lead as a case: Select returns when together has. For a stepped
// leader, together is a step, and the meeting lasts until its chain of steps ends.
func (m *Meeting[T]) Leading(together func(v T)) proc.Case { return m.LeadingIf(nil, together) }

// LeadIf is Lead for the first attendee whose value match accepts. The filter
// must depend on the value alone.
func (m *Meeting[T]) LeadIf(p *proc.Process, match func(T) bool, together func(v T)) {
	o := m.offers.get(offer[T]{match, together})
	m.leaders.Wait(core(p), 1, o)
	m.offers.put(o)
}

// LeadingIf is LeadIf as a case.
func (m *Meeting[T]) LeadingIf(match func(T) bool, together func(v T)) proc.Case {
	return m.leaders.Case(1, &offer[T]{match, together})
}

// Name returns the meeting's name.
func (m *Meeting[T]) Name() string { return m.attendees.Name() }

// Waiting returns the number of attendees that wait for a leader.
func (m *Meeting[T]) Waiting() int { return m.attendees.Len() }

// Waiters yields the attendees that wait for a leader, head first.
func (m *Meeting[T]) Waiters() iter.Seq[*proc.Process] {
	return bridge.Waiters(&m.attendees)
}

// MeetingStats is the figures of a Meeting. Its own line is that of the attendees.
type MeetingStats struct {
	stats.Line
	Leaders    stats.Line
	MeanLength float64 // of the meetings that have finished
	MeanBusy   float64 // the mean number of meetings in progress
}

// Stats returns the figures up to now.
func (m *Meeting[T]) Stats() MeetingStats {
	return MeetingStats{m.attendees.Stats(), m.leaders.Stats(), m.lengths.Mean(), m.busy.Mean(m.sim.Now())}
}
