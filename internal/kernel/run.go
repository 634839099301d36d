package kernel

import (
	"cmp"
	"errors"
	"math"
	"runtime"

	"github.com/tocher-sim/tocher/internal/eventlist"
	"github.com/tocher-sim/tocher/internal/fault"
	"github.com/tocher-sim/tocher/internal/note"
)

// control is whether and how the run goes on.
type control struct {
	horizon uint64
	// Dispatch needs nextEvent from this time on, and from this many spins.
	quickUntil uint64
	quickSpins int

	running, stopped bool
	singleStep       bool
	pace             func(to float64)
	afterRun         []func() error
}

// RunUntil runs to the end of instant t. An infinite t runs the event list dry.
func (s *Sim) RunUntil(t float64) error {
	if !s.mayRun() {
		return s.refusalToRun()
	}
	horizon, ok := s.notPast(t)
	if !ok {
		return s.Err()
	}
	s.horizon = eventlist.TimeKey(min(max(horizon, t), math.MaxFloat64))
	stopped := s.run()
	if !stopped && s.pace != nil && t < math.Inf(1) {
		s.pace(t)
		stopped = s.halt.Swap(false)
	}
	if !stopped && t > s.now && t < math.Inf(1) {
		s.setClock(t)
	}
	s.stopped = stopped
	return s.outcome(!stopped)
}

// Stopped reports whether the last RunUntil was cut short.
func (s *Sim) Stopped() bool { return s.stopped }

// Step runs one event, and reports whether there was one.
func (s *Sim) Step() (bool, error) {
	if !s.mayRun() {
		return false, s.refusalToRun()
	}
	s.horizon, s.singleStep = eventlist.TimeKey(math.MaxFloat64), true
	defer func() { s.singleStep = false }()
	if s.run() {
		err := cmp.Or(s.Err(), s.flush())
		return err == nil, err
	}
	return false, s.outcome(true)
}

// Stop makes the run return once the running code waits. Any goroutine may call it.
func (s *Sim) Stop() { s.halt.Store(true) }

// Stopping reports whether Stop has been called and the run has not yet returned.
func (s *Sim) Stopping() bool { return s.halt.Load() }

// SetPace has pace called before the clock moves to a later time.
func (s *Sim) SetPace(pace func(to float64)) {
	s.pace = pace
	s.slowDown()
}

// Pace returns what SetPace was last given.
func (s *Sim) Pace() func(to float64) { return s.pace }

// AfterRun has flush called whenever a run returns, and at Close. An error that
// it returns is the run's.
func (s *Sim) AfterRun(flush func() error) { s.afterRun = append(s.afterRun, flush) }

func (s *Sim) flush() error {
	var errs []error
	for _, flush := range s.afterRun {
		errs = append(errs, flush())
	}
	return errors.Join(errs...)
}

func (s *Sim) flushOrFail() {
	if err := s.flush(); err != nil {
		s.Record(s.Fault(s.culprit(), err, "", ""))
	}
}

func (s *Sim) mayRun() bool {
	if s.running || s.current != nil {
		s.Misuse("", "the simulation is already running")
		return false
	}
	return !s.Closed() && !s.failed()
}

func (s *Sim) refusalToRun() error {
	if err := s.Err(); err != nil {
		return err
	}
	where := s.callSite()
	return s.newFault(fault.ErrMisuse, where, where.Call+": the simulation is closed")
}

// run makes the caller the root, and reports whether the run was halted.
func (s *Sim) run() (halted bool) {
	s.running = true
	s.reopen()
	s.slowDown()
	if s.timetable != nil {
		s.timetable.Restart()
	}
	returned := false
	defer func() {
		if !returned {
			s.interrupted(recover())
		}
		s.running, s.mayChange, s.borrowed = false, false, false
		s.current, s.actor, s.host = nil, nil, &s.root
		s.EndTest()
		halted = s.halt.Swap(false)
		s.locateSpinner()
		s.future.Trim()
	}()
	for spot := s.dispatch(&s.root); spot != nil; spot = s.dispatch(&s.root) {
		for ; spot != nil; spot = s.baton.Woken(&s.root.thread) {
			spot.Park()
		}
		if s.bury(); s.hostExited {
			s.hostExited = false
			runtime.Goexit()
		}
	}
	returned = true
	return
}

// outcome is the error of a run that has just returned.
func (s *Sim) outcome(complete bool) error {
	dry := complete && (s.timetable == nil && s.future.Len() == 0 || s.timetable != nil && s.timetable.Idle(s.future.Len()))
	// A run in many pieces is audited only once it has done enough to pay for that.
	if complete && s.scanner != nil && (dry || s.seq-s.audited >= uint64(s.live)) {
		s.audited = s.seq
		s.scanner.Audit()
	}
	if s.flushOrFail(); s.failed() {
		return s.Err()
	}
	// What is scheduled beyond a horizon, or is not, has no say in the run up to it.
	exhausted := dry && s.horizon == eventlist.TimeKey(math.MaxFloat64)
	if s.config.Diagnose != nil {
		if err := s.config.Diagnose(s, exhausted); err != nil {
			return err
		}
	}
	if exhausted && s.timetable != nil {
		return s.timetable.Err()
	}
	return nil
}

// Close freezes the statistics and ends every goroutine.
func (s *Sim) Close() {
	if s.Closed() {
		return
	}
	if s.running || s.current != nil {
		s.Misuse("", "the simulation is running: call Stop, and Close once Run has returned")
		return
	}
	s.Tell(note.Milestones, Note{Action: note.Closing})
	s.guard.Closed = true
	s.board.Close()
	s.dismissCrew()
	s.flushOrFail()
}
