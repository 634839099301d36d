package kernel

import (
	"fmt"

	"github.com/tocher-sim/tocher/internal/callsite"
	"github.com/tocher-sim/tocher/internal/fault"
)

// spinning reports whether the instant has lasted too long. The default limit
// grows with the number of entities, since each may rightly act a few times.
func (s *Sim) spinning() bool {
	if s.config.SpinLimit == DefaultSpinLimit {
		s.spinLimit = DefaultSpinLimit + 16*(s.live+len(s.entities.Free))
	}
	return s.spins > s.spinLimit
}

func (s *Sim) spinText() string {
	return fmt.Sprintf("the clock has not moved in %d steps: something loops without letting time pass (SpinLimit raises the limit)", s.spinLimit)
}

// Spin counts a step that a resource takes by itself, and reports whether the instant has lasted too long.
func (s *Sim) Spin() bool {
	s.spins++
	return s.spins > s.spinLimit && s.spinning()
}

// Progress tells the search for a stall that this instant is getting somewhere.
func (s *Sim) Progress() { s.spins = 0 }

// stalled blames the event that was about to run.
func (s *Sim) stalled(ev *event) {
	who, at := "event", callsite.Site{}
	switch {
	case ev.Owner != nil:
		who = ev.Owner.handle.String()
		s.spinner = ev.Owner
	case (ev.Kind == activation || ev.Kind == routine) && s.lastActor != nil:
		who, at = s.lastActor.String(), s.lastActor.Site
	case ev.Kind == callback:
		at = callsite.Of(ev.Call)
	}
	s.Record(s.Fault(who, fault.ErrStalled, at.String(), s.spinText()))
}

// locateSpinner adds to a stall the line at which its process waits. Only the
// root can ask, since the stall may have been found on that process's stack.
func (s *Sim) locateSpinner() {
	if e := s.spinner; e != nil {
		s.spinner = nil
		f := s.fault.Swap(nil)
		if at := e.Site(); at != "" {
			f.Text = at + ": " + f.Text
		}
		s.fault.Store(f)
	}
}

// overloaded fails a model that has too many entities, and says where they are.
func (s *Sim) overloaded(limit int, what string) {
	text := fmt.Sprintf("the limit of %d live %s is passed: %s (LiveLimit raises the limit)", limit, what, s.config.Crowding(s))
	s.Record(s.Fault("", fault.ErrOverloaded, "", text))
}
