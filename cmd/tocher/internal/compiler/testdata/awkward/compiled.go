package main

import (
	"errors"
	"math"
	"runtime"
	"testing"
	"time"

	"github.com/tocher-sim/tocher/chain"
	"github.com/tocher-sim/tocher/cmd/tocher/internal/compiler/testdata/awkward/tools"
	"github.com/tocher-sim/tocher/proc"
	. "github.com/tocher-sim/tocher/resource"
)

var compiledLives = []life{
	{"other package", otherPackage},
	{"embedded", func(p *proc.Process) { (&bus{Process: p}).tour() }},
	{"hidden type", hiddenType()},
	{"generic", repeat[time.Duration]},
	{"deep", func(p *proc.Process) { say(p, descend(p, 5000)) }},
	{"changing map", changingMap},
	{"constants", constants},
	{"many defers", manyDefers},
	{"receiver", fixedReceiver},
	{"meeting", meeting},
	{"plan", plan},
	{"each", func(p *proc.Process) { each([]float64{1, 2}, p.Advance) }},
	{"look ahead", lookAhead},
	{"misuse", misuse},
	{"panic", panics},
	{"kill", kill},
}

func otherPackage(p *proc.Process) {
	var timer tools.Timer[string]
	say(p, math.Pi)
	n, at := timer.Lap(p, "first")
	tools.Twice(p, func(p *proc.Process) { n, _ = timer.Lap(p, "again") })
	say(p, n, at, timer, tools.Ticket(p).Number)
}

type bus struct {
	*proc.Process
	stops [3]int
}

func (b *bus) tour() {
	var none *[2]int
	for i := range *none {
		b.Advance(1)
		b.stops[i]++
	}
	say(b.Process, b.stops)
}

func hiddenType() func(*proc.Process) {
	bus, string := bus{stops: [3]int{1, 2, 3}}, "text"
	return func(p *proc.Process) {
		copied := bus
		p.Advance(1)
		say(p, copied.stops, string)
	}
}

func repeat[N ~int64](p *proc.Process) {
	var total N
	add := func(n N) (sum N) {
		p.Advance(1)
		return total + n
	}
	for i := range 3 {
		total = add(N(i) + 1<<i)
	}
	say(p, total)
}

func descend(p *proc.Process, n int) int {
	if n == 0 {
		return 0
	}
	p.Advance(0.001)
	return 1 + descend(p, n-1)
}

func changingMap(p *proc.Process) {
	stock, turns := map[string]int{"a": 1, "b": 1, "c": 1}, 0
	for _, n := range stock {
		p.Advance(1)
		turns += n
		clear(stock)
	}
	say(p, turns)
}

func constants(p *proc.Process) {
	mode := 0
	const (
		low = iota + 1
		high
	)
	switch p.Advance(low); mode {
	case 0:
		const low = high * 10
		p.Advance(1)
		say(p, func() int { return low }())
		goto next
	next:
		fallthrough
	default:
		say(p, low)
	}
}

func manyDefers(p *proc.Process) {
	_, err := func() (_ int, err error) {
		defer func() { err = errors.Join(err, errors.New("second")) }()
		p.Advance(1)
		return 1, errors.New("first")
	}()
	defer say(p, 1, err)
	defer say(p, 2)
	defer say(p, 3)
	defer say(p, 4)
	defer say(p, 5)
	defer say(p, 6)
	defer say(p, 7)
	defer say(p, 8)
	defer say(p, 9)
	p.Advance(1)
}

// The second call of a verb must go to the same queue, whatever has changed meanwhile.
func fixedReceiver(p *proc.Process) {
	one, other := chain.NewQueue[int](p.Sim(), p.String()), chain.NewQueue[int](p.Sim(), p.String()+" other")
	holder := &struct{ *chain.Queue[int] }{one}
	total := 1
	p.Sim().After(1, func() { holder.Queue, total = other, 10; one.TryPut(7) })
	total += holder.Get(p)
	say(p, total)

	// Go fills a map literal in its turn, so these hold the total from before the wait.
	p.Sim().After(1, func() { total = 100; other.TryPut(8) })
	filled, pointer, got := map[int]int{1: total}[1], &map[int]int{1: total}, other.Get(p)
	say(p, filled, *pointer, got)
}

func meeting(p *proc.Process) {
	desk := chain.NewMeeting[float64](p.Sim(), p.String())
	people := chain.NewMeeting[*proc.Process](p.Sim(), p.String()+" people")
	p.Sim().Spawn("guest", func(guest *proc.Process) {
		desk.Attend(guest, 2)
		people.Attend(guest, guest)
		people.Attend(guest, nil)
	})
	desk.Lead(p, p.Advance)
	for range 2 {
		people.Lead(p, func(guest *proc.Process) {
			p.Advance(2)
			say(p, guest == nil)
		})
	}
}

func each[T any](all []T, do func(T)) {
	for _, item := range all {
		do(item)
	}
}

type activity interface {
	do(p *proc.Process, pace ...float64) (name string, done bool)
}

type rest struct{}

func (rest) do(*proc.Process, ...float64) (string, bool) { return "rest", false }

func (b *bus) do(p *proc.Process, pace ...float64) (string, bool) {
	p.Advance(pace[0])
	return "drive", true
}

type coach struct{ bus }

func plan(p *proc.Process) {
	for _, a := range []activity{rest{}, &bus{}, &coach{}} {
		name, done := a.do(p, 2)
		say(p, name, done)
	}
}

func lookAhead(p *proc.Process) {
	p.Advance(1)
	inner := proc.New()
	inner.Spawn("trial", func(trial *proc.Process) { trial.Advance(p.Now() + 1) })
	say(p, inner.Run())
	inner.Close()
	p.Advance(inner.Now())
}

func misuse(p *proc.Process) {
	p.Advance(1)
	p.
		Advance(
			-p.Now(),
		)
}

func panics(p *proc.Process) {
	defer say(p, "outer")
	func() {
		defer say(p, "inner")
		p.Advance(1)
		var none *bus
		p.Advance(float64(none.stops[0]))
	}()
}

func kill(p *proc.Process) {
	defer say(p, "killer")
	victim := p.Sim().Spawn("victim", func(victim *proc.Process) {
		defer say(p, "victim")
		victim.Advance(math.Inf(1))
	})
	p.Advance(1)
	victim.Kill()
	p.Kill()
	say(p, "not reached")
}

type shop struct {
	counter *Facility
	served  int
}

func (s *shop) customer(p *proc.Process) {
	s.counter.Seize(p)
	defer s.counter.Release(p)
	defer func() { s.served++ }()
	tools.Twice(p, browse)
	s.served += descend(p, 3)
}

var browse = func(p *proc.Process) { p.Select(proc.Work(0.1), proc.Timeout(1)) }

func bytesPerWaiter() uint64 {
	const n = 50_000
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	sim := proc.New()
	defer sim.Close()
	counter := NewFacility(sim, "counter")
	life := func(p *proc.Process) { counter.Use(p, 1) }
	for range n {
		sim.Spawn("customer", life)
	}
	sim.RunUntil(0)
	runtime.GC()
	runtime.ReadMemStats(&after)
	return (after.HeapAlloc - before.HeapAlloc) / n
}

func steadyAllocations() float64 {
	sim := proc.New()
	defer sim.Close()
	customer := (&shop{counter: NewFacility(sim, "counter")}).customer
	sim.Spawn("regular", func(p *proc.Process) {
		for {
			customer(p)
		}
	})
	sim.RunUntil(1000)
	return testing.AllocsPerRun(20, func() { sim.RunUntil(sim.Now() + 10) })
}
