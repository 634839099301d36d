package kernel

import (
	"cmp"
	"errors"
	"math"
)

// RunUntil runs to the end of instant t. An infinite t runs the event list dry.
func (s *Sim) RunUntil(t float64) error {
	if !s.mayRun() {
		return s.refusal()
	}
	horizon, ok := s.notPast(t)
	if !ok {
		return s.Err()
	}
	s.horizon = timeKey(min(max(horizon, t), math.MaxFloat64))
	stopped := s.run()
	if !stopped && s.pace != nil && t < math.Inf(1) {
		s.pace(t)
		stopped = s.halt.Swap(false)
	}
	if !stopped && t > s.now && t < math.Inf(1) {
		if t >= s.sampleAt {
			s.sample(t)
		}
		s.now, s.spins = t, 0
	}
	s.stopped = stopped
	return s.outcome(!stopped)
}

// Stopped reports whether the last RunUntil was cut short.
func (s *Sim) Stopped() bool { return s.stopped }

// Step runs one event, and reports whether there was one.
func (s *Sim) Step() (bool, error) {
	if !s.mayRun() {
		return false, s.refusal()
	}
	s.horizon = timeKey(math.MaxFloat64)
	s.stepping, s.hurried = true, false
	defer func() { s.stepping, s.hurried = false, s.pace == nil }()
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
	s.pace, s.hurried = pace, pace == nil
	s.quicken()
}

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

func (s *Sim) mayRun() bool {
	if s.running || s.current != nil {
		s.Misuse("", "the simulation is already running")
		return false
	}
	return !s.closed && s.fault.Load() == nil
}

func (s *Sim) refusal() error {
	if err := s.Err(); err != nil {
		return err
	}
	where := s.callSite()
	return s.newFault(ErrMisuse, where, where.call+": the simulation is closed")
}

// run makes the caller the root, and reports whether the run was halted.
func (s *Sim) run() (halted bool) {
	s.running, s.mutable, s.awaiting, s.idleSince = true, true, nil, 0
	s.quicken()
	returned := false
	defer func() {
		if !returned {
			s.interrupted(recover())
		}
		s.running, s.mutable, s.borrowed = false, false, false
		s.current, s.actor, s.testing = nil, nil, nil
		halted = s.halt.Swap(false)
		s.locateSpinner()
		s.events.trim(s.future.size)
	}()
	for spot := s.dispatch(&s.root); spot != nil; spot = s.dispatch(&s.root) {
		for ; spot != nil; spot = s.baton.Woken(&s.root.thread) {
			spot.Park()
		}
		s.bury()
	}
	returned = true
	return
}

// outcome is the error of a run that has just returned.
func (s *Sim) outcome(complete bool) error {
	dry := complete && s.onlyRoutinesLeft(0)
	// The check visits every entity, so a run in many pieces waits until it has paid for one.
	if s.dependents && (dry || complete && s.seq-s.audited >= uint64(s.live)) {
		s.audited = s.seq
		s.overslept()
	}
	if err := s.flush(); err != nil {
		s.record(s.newFault(err, site{}, ""))
	}
	if err := s.Err(); err != nil {
		return err
	}
	// What is scheduled beyond a horizon, or is not, has no say in the run up to it.
	exhausted := dry && s.horizon == timeKey(math.MaxFloat64)
	if err := s.deadlock(exhausted); err != nil {
		return err
	}
	if exhausted {
		return cmp.Or(s.starved(), s.gaveUp())
	}
	return nil
}
