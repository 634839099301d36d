package proc_test

import (
	"errors"
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/tocher-sim/tocher/chain"
	"github.com/tocher-sim/tocher/internal/simtest"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
)

// A yard is a model in which a porter holds the crane and two bays until 100.
type yard struct {
	sim    *proc.Sim
	crane  *resource.Facility
	ramp   *resource.Facility
	bays   *resource.Storage
	crates *chain.Queue[int]
	porter *proc.Process
	p      *proc.Process // the culprit, where that is an entity
}

func newYard(sim *proc.Sim) *yard {
	y := &yard{
		sim: sim, crane: resource.NewFacility(sim, "crane"), ramp: resource.NewFacility(sim, "ramp"),
		bays: resource.NewStorage(sim, "bays", 3), crates: chain.NewQueue[int](sim, "crates"),
	}
	y.porter = sim.Spawn("porter", func(p *proc.Process) {
		y.crane.Seize(p)
		y.bays.Use(p, 2, 100)
	})
	return y
}

type badCall struct {
	at   string
	call func(y *yard)
	text string
}

// callers are the places from which a model can call the library at time 2.5.
var callers = map[string]struct {
	culprit string
	arrange func(y *yard, call func())
}{
	"process": {"truck#1 ", func(y *yard, call func()) {
		y.p = y.sim.Spawn("truck", func(p *proc.Process) { p.Advance(2.5); call() })
	}},
	"deferred call": {"truck#1 ", func(y *yard, call func()) {
		y.p = y.sim.Spawn("truck", func(p *proc.Process) { defer call(); p.Advance(2.5) })
	}},
	"deferred call of a victim": {"truck#1 ", func(y *yard, call func()) {
		y.p = y.sim.Spawn("truck", func(p *proc.Process) { defer call(); p.Advance(9) })
		y.sim.At(2.5, y.p.Kill)
	}},
	"step": {"truck#1 ", func(y *yard, call func()) {
		y.p = y.sim.Spawn("truck", func(*proc.Process) { call() }, proc.Stepped(), proc.StartAt(2.5))
	}},
	"event": {"event ", func(y *yard, call func()) { y.sim.At(2.5, call) }},
	"activity": {`activity "load" `, func(y *yard, call func()) {
		y.sim.At(2.5, doNothing)
		y.sim.Activity("load", func() bool { return y.sim.Now() == 2.5 }, call)
	}},
	"condition": {"condition of truck#1 ", func(y *yard, call func()) {
		y.sim.At(2.5, doNothing)
		y.p = y.sim.Spawn("truck", func(p *proc.Process) { p.Await(callAt(y.sim, 2.5, call)) })
	}},
	"first test of a condition": {"condition of truck#1 ", func(y *yard, call func()) {
		y.p = y.sim.Spawn("truck", func(p *proc.Process) { p.Await(callAt(y.sim, 2.5, call)) }, proc.StartAt(2.5))
	}},
	"condition of an activity": {`condition of activity "load" `, func(y *yard, call func()) {
		y.sim.At(2.5, doNothing)
		y.sim.Activity("load", callAt(y.sim, 2.5, call), doNothing)
	}},
	"between runs": {"", func(y *yard, call func()) {
		if y.sim.RunUntil(2.5) == nil {
			call()
		}
	}},
}

// callAt returns a condition that is false, and that calls call at time t.
func callAt(sim *proc.Sim, t float64, call func()) func() bool {
	return func() bool {
		if sim.Now() == t {
			call()
		}
		return false
	}
}

// wantMisuse makes each call from each place, and checks the whole message, that
// the run stops there, and that the fault sticks.
func wantMisuse(t *testing.T, calls []badCall, places ...string) {
	for _, c := range calls {
		for _, place := range places {
			t.Run(place+"/"+c.text, func(t *testing.T) {
				simtest.Both(t, func(t *testing.T, sim *proc.Sim) {
					y, returned := newYard(sim), false
					callers[place].arrange(y, func() { c.call(y); returned = true })
					want := c.at + ": " + callers[place].culprit + "at t=2.5: " + c.text
					wantMessage(t, sim.Run(), proc.ErrMisuse, want)
					wantMessage(t, sim.RunUntil(50), proc.ErrMisuse, want)
					wantEqual(t, "the clock", sim.Now(), 2.5)
					sim.Close()
					wantMessage(t, sim.Err(), proc.ErrMisuse, want)
					wantEqual(t, "the call returned", returned, place == "between runs")
				})
			})
		}
	}
}

func TestBadArgumentsAreMisuseAnywhere(t *testing.T) {
	nan := math.NaN()
	wantMisuse(t, []badCall{
		{lineAt(0), func(y *yard) { y.sim.After(-1, doNothing) }, "After: the duration -1 is negative"},
		{lineAt(0), func(y *yard) { y.sim.After(nan, doNothing) }, "After: the duration is NaN"},
		{lineAt(0), func(y *yard) { y.sim.At(2, doNothing) }, "At: time 2 is in the past"},
		{lineAt(0), func(y *yard) { y.sim.At(nan, doNothing) }, "At: the time is NaN"},
		{lineAt(0), func(y *yard) { y.sim.At(3, nil) }, "At: the function is nil"},
		{lineAt(0), func(y *yard) { y.sim.Spawn("van", nil) }, `Spawn "van": the function is nil`},
		{lineAt(0), func(y *yard) { y.sim.Spawn("van", endAtOnce, proc.StartAt(1)) }, "Spawn: time 1 is in the past"},
		{lineAt(0), func(y *yard) { y.sim.Source("van", random.Times(3), nil) }, `Source "van": the function is nil`},
		{lineAt(0), func(y *yard) { y.sim.Activity("tow", nil, doNothing) }, `Activity "tow": the condition is nil`},
		{lineAt(0), func(y *yard) { y.sim.Activity("tow", neverTrue, nil) }, `Activity "tow": the function is nil`},
		{lineAt(0), func(y *yard) { y.sim.Fail(nil) }, "Fail: the error is nil"},
		{lineAt(0), func(y *yard) { y.sim.Register(nil) }, "Register: the component is nil"},
		{lineAt(0), func(y *yard) { y.porter.Draw(nil) }, "Draw: the distribution is nil"},
		{lineAt(0), func(y *yard) { y.ramp.Release(y.porter) }, `Release "ramp": not held by anyone`},
		{lineAt(0), func(y *yard) { y.ramp.Release(nil) }, `Release "ramp": the process is nil`},
		{lineAt(0), func(y *yard) { y.bays.Leave(y.porter, 3) }, `Leave "bays": porter#1 holds 2, not 3`},
	}, "process", "deferred call", "deferred call of a victim", "step", "event", "activity", "between runs")
}

func TestBadWaitsAreMisuse(t *testing.T) {
	nan := math.NaN()
	const notItself = ": called with the handle of porter#1: a process can wait only for itself"
	wantMisuse(t, []badCall{
		{lineAt(0), func(y *yard) { y.p.Advance(-0.5) }, "Advance: the duration -0.5 is negative"},
		{lineAt(0), func(y *yard) { y.p.Advance(nan) }, "Advance: the duration is NaN"},
		{lineAt(0), func(y *yard) { y.p.Select(proc.Work(-1)) }, "Select: the duration -1 is negative"},
		{lineAt(0), func(y *yard) { y.p.Select(proc.Default(), proc.Timeout(nan)) }, "Select: the duration is NaN"},
		{lineAt(0), func(y *yard) { y.ramp.Use(y.p, -1) }, `Use "ramp": the duration -1 is negative`},
		{lineAt(0), func(y *yard) { y.p.Await(nil) }, "Await: the condition is nil"},
		{lineAt(0), func(y *yard) { y.p.Await(neverTrue, (*proc.Var[int])(nil)) }, "Await: the condition depends on something that is nil or not part of this simulation"},
		{lineAt(0), func(y *yard) { y.crane.Release(y.p) }, `Release "crane": held by porter#1`},
		{lineAt(0), func(y *yard) { y.porter.Advance(1) }, "Advance" + notItself},
		{lineAt(0), func(y *yard) { y.porter.Await(alwaysTrue) }, "Await" + notItself},
		{lineAt(0), func(y *yard) { y.ramp.Seize(y.porter) }, `Seize "ramp"` + notItself},
		{lineAt(0), func(y *yard) { y.crates.Get(y.porter) }, `Get "crates"` + notItself},
		{lineAt(0), func(y *yard) { y.p.Then(endAtOnce) }, "Then: truck#1 is not a stepped entity: use Select"},
		{lineAt(0), func(y *yard) { y.p.Select(proc.All(proc.Work(1))) },
			"Select: part 1 of All is not a request that can be granted together with others"},
		{lineAt(0), func(y *yard) { y.p.Select(proc.All(y.ramp.Seizing(), y.ramp.Seizing())) },
			`Select "ramp": All names it twice: ask for the total in one request`},
	}, "process", "deferred call")
}

func TestOnlyAProcessCanWait(t *testing.T) {
	for place, text := range map[string]string{
		"event":                     "only a process can wait: spawn one, or use After",
		"activity":                  "only a process can wait: spawn one, or use After",
		"condition":                 "a condition must not wait",
		"first test of a condition": "a condition must not wait",
		"condition of an activity":  "a condition must not wait",
		"between runs":              "called outside a run with the handle of porter#1",
	} {
		wantMisuse(t, []badCall{
			{lineAt(0), func(y *yard) { y.porter.Advance(1) }, "Advance: " + text},
			{lineAt(0), func(y *yard) { y.ramp.SeizeWithin(y.porter, 1) }, `SeizeWithin "ramp": ` + text},
			{lineAt(0), func(y *yard) { y.crates.Put(y.porter, 1) }, `Put "crates": ` + text},
		}, place)
	}
}

func TestAConditionMustOnlyRead(t *testing.T) {
	const text = ": a condition must not change the simulation"
	wantMisuse(t, []badCall{
		{lineAt(0), func(y *yard) { y.sim.After(1, doNothing) }, "After" + text},
		{lineAt(0), func(y *yard) { y.sim.Spawn("van", endAtOnce) }, `Spawn "van"` + text},
		{lineAt(0), func(y *yard) { y.crane.Release(y.porter) }, `Release "crane"` + text},
		{lineAt(0), func(y *yard) { y.porter.Kill() }, "Kill" + text},
		{lineAt(0), func(y *yard) { y.porter.Interrupt(nil) }, "Interrupt" + text},
		{lineAt(0), func(y *yard) { y.porter.SetPriority(1) }, "SetPriority" + text},
		{lineAt(0), func(y *yard) { proc.NewVar(y.sim, 0).Set(1) }, "Set" + text},
	}, "condition", "first test of a condition", "condition of an activity")
}

func TestBadStepsAreMisuse(t *testing.T) {
	wantMisuse(t, []badCall{
		{lineAt(0), func(y *yard) { y.p.Advance(1) }, "Advance: a stepped entity cannot block: use Then"},
		{lineAt(0), func(y *yard) { y.p.Then(nil) }, "Then: the step is nil"},
		{lineAt(0), func(y *yard) { y.p.Then(endAtOnce, proc.Work(-1)) }, "Then: the duration -1 is negative"},
		{lineAt(0), func(y *yard) { y.p.Then(endAtOnce); y.p.Then(endAtOnce) }, "Then: called twice in one step"},
	}, "step")
}

func TestARunCannotBeEnteredOrClosedFromInside(t *testing.T) {
	wantMisuse(t, []badCall{
		{lineAt(0), func(y *yard) { _ = y.sim.Run() }, "Run: the simulation is already running"},
		{lineAt(0), func(y *yard) { y.sim.Close() },
			"Close: the simulation is running: call Stop, and Close once Run has returned"},
	}, "process", "step", "event", "condition")
	wantMisuse(t, []badCall{
		{lineAt(0), func(y *yard) { _ = y.sim.RunUntil(1) }, "RunUntil: time 1 is in the past"},
		{lineAt(0), func(y *yard) { _ = y.sim.RunUntil(math.NaN()) }, "RunUntil: the time is NaN"},
	}, "between runs")
}

func TestMisuseNamesThePlaceAndTheCall(t *testing.T) {
	other := proc.New()
	defer other.Close()
	far := newYard(other)
	for _, c := range []badCall{
		{lineAt(0), func(y *yard) { y.ramp.Seize(y.p); y.ramp.Seize(y.p) }, `Seize "ramp": `},
		{lineAt(0), func(y *yard) { y.ramp.Seize(y.p); y.ramp.Use(y.p, 1) }, `Use "ramp": `},
		{lineAt(0), func(y *yard) { y.ramp.Seize(nil) }, `Seize "ramp": the process is nil`},
		{lineAt(0), func(y *yard) { y.ramp.SeizeWithin(y.p, -1) }, "SeizeWithin"},
		{lineAt(0), func(y *yard) { y.bays.Enter(y.p, -1) }, `Enter "bays": `},
		{lineAt(0), func(y *yard) { far.ramp.Seize(y.p) }, `Seize "ramp": `},
		{lineAt(0), func(y *yard) { y.p.Select(far.porter.Done()) }, "Select: porter#1 belongs to another simulation"},
		{lineAt(0), func(y *yard) { y.p.Await(neverTrue, far.ramp) }, "Await: "},
		{lineAt(0), func(y *yard) { y.p.Draw(random.Exponential(-1)) }, "random.Exponential(-1)"},
		{lineAt(0), func(y *yard) { y.p.Chance(2) }, "random.Stream.Chance(2)"},
		{lineAt(0), func(y *yard) { y.sim.Time(time.Hour) }, "Time: the simulation has no time unit"},
	} {
		simtest.Both(t, func(t *testing.T, sim *proc.Sim) {
			y := newYard(sim)
			callers["process"].arrange(y, func() { c.call(y) })
			simtest.WantError(t, sim.Run(), proc.ErrMisuse, c.at+": truck#1 at t=2.5: "+c.text)
		})
	}
	noError(t, other.Err())
}

func TestTheFirstFaultSticksEvenFromBeforeTheRun(t *testing.T) {
	scenario(t, func(t *testing.T, sim *proc.Sim, log *simtest.Log) {
		sim.At(0, func() { log.Add("ran") })
		sim.After(-1, doNothing)
		at := lineAt(-1)
		sim.At(math.NaN(), doNothing)
		sim.Fail(errors.New("later"))
		wantEqual(t, "alive", sim.Spawn("late", endAtOnce).Alive(), false)
		wantMessage(t, sim.Run(), proc.ErrMisuse, at+": at t=0: After: the duration -1 is negative")
		log.Want(t)
	})
}

type gapFunc func() float64

func (f gapFunc) Sample(*random.Stream) float64 { return f() }

func TestABadGapNamesItsSource(t *testing.T) {
	for _, bad := range []float64{-1, math.NaN()} {
		simtest.Both(t, func(t *testing.T, sim *proc.Sim) {
			gaps := []float64{2, bad}
			next := gapFunc(func() (gap float64) { gap, gaps = gaps[0], gaps[1:]; return gap })
			sim.Source("guest", random.Every(next), endAtOnce)
			simtest.WantError(t, sim.Run(), proc.ErrMisuse, lineAt(-1)+`: source "guest" at t=2: `, fmt.Sprint(bad))
		})
	}
}

func TestAModelFailsWithItsOwnError(t *testing.T) {
	errFire := errors.New("fire")
	for place, from := range callers {
		t.Run(place, func(t *testing.T) {
			simtest.Both(t, func(t *testing.T, sim *proc.Sim) {
				from.arrange(newYard(sim), func() { sim.Fail(errFire) })
				wantMessage(t, sim.Run(), errFire, lineAt(-1)+": "+from.culprit+"at t=2.5: fire")
			})
		})
	}
}

func TestRecoverCannotHideMisuse(t *testing.T) {
	for _, place := range []string{"process", "event", "step", "condition"} {
		simtest.Both(t, func(t *testing.T, sim *proc.Sim) {
			callers[place].arrange(newYard(sim), func() {
				defer func() { _ = recover() }()
				sim.After(-1, doNothing)
			})
			simtest.WantError(t, sim.Run(), proc.ErrMisuse, "at t=2.5: After")
			wantEqual(t, "the clock", sim.Now(), 2.5)
		})
	}
}

func TestAMethodGivenAsAFunctionIsNamed(t *testing.T) {
	for _, opts := range [][]proc.EntityOption{nil, {proc.Stepped()}} {
		simtest.Both(t, func(t *testing.T, sim *proc.Sim) {
			sim.Spawn("truck", resource.NewFacility(sim, "ramp").Release, opts...)
			wantMessage(t, sim.Run(), proc.ErrMisuse, `truck#1 at t=0: Release "ramp": not held by anyone`)
		})
	}
	simtest.Both(t, func(t *testing.T, sim *proc.Sim) {
		sim.Activity("mend", func() bool { return true }, resource.NewFacility(sim, "ramp").Repair)
		wantMessage(t, sim.Run(), proc.ErrMisuse, lineAt(-1)+`: activity "mend" at t=0: Repair "ramp": it has not broken down`)
	})
}

func TestAWaitByANilProcessSaysSo(t *testing.T) {
	var nobody *proc.Process
	for _, call := range []func(){func() { nobody.Advance(1) }, func() { nobody.Then(func(*proc.Process) {}, proc.Work(1)) }} {
		sim := proc.New()
		sim.At(1, call)
		simtest.WantError(t, sim.Run(), proc.ErrPanic, "the process is nil")
		sim.Close()
	}
}
