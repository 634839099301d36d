package resource_test

import (
	"math"
	"slices"
	"testing"

	"go.uber.org/goleak"

	"github.com/tocher-sim/tocher/internal/simtest"
	"github.com/tocher-sim/tocher/proc"
	"github.com/tocher-sim/tocher/random"
	"github.com/tocher-sim/tocher/resource"
	"github.com/tocher-sim/tocher/stats"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// A stage plays one script in three styles: with the blocking verbs, with Select,
// and as stepped entities.
type stage struct {
	*proc.Sim
	log   *simtest.Log
	style string
}

// An act is one line of a script. It calls next to go on.
type act func(p *proc.Process, next func())

func inEveryStyle(t *testing.T, test func(*testing.T, stage)) {
	t.Helper()
	for _, style := range []string{"verbs", "select", "stepped"} {
		t.Run(style, func(t *testing.T) {
			simtest.Both(t, func(t *testing.T, sim *proc.Sim) { test(t, stage{sim, simtest.NewLog(sim), style}) })
		})
	}
}

func (s stage) enter(name string, at float64, priority int, script ...act) *proc.Process {
	opts := []proc.EntityOption{proc.StartAt(at), proc.Priority(priority)}
	if s.style == "stepped" {
		opts = append(opts, proc.Stepped())
	}
	return s.Spawn(name, func(p *proc.Process) { all(script...)(p, func() {}) }, opts...)
}

func all(script ...act) act {
	return func(p *proc.Process, next func()) {
		if len(script) == 0 {
			next()
			return
		}
		script[0](p, func() { all(script[1:]...)(p, next) })
	}
}

func do(f func(*proc.Process)) act {
	return func(p *proc.Process, next func()) {
		f(p)
		next()
	}
}

func (s stage) choose(p *proc.Process, next func(chosen int), cases ...proc.Case) {
	if s.style == "stepped" {
		p.Then(func(*proc.Process) { next(p.Chosen()) }, cases...)
	} else {
		next(p.Select(cases...))
	}
}

// wait uses verb in the style that has verbs, if there is one, and otherwise c.
func (s stage) wait(c proc.Case, verb func(*proc.Process)) act {
	if s.style == "verbs" && verb != nil {
		return do(verb)
	}
	return func(p *proc.Process, next func()) { s.choose(p, func(int) { next() }, c) }
}

func (s stage) work(d float64) act {
	return s.wait(proc.Work(d), func(p *proc.Process) { p.Advance(d) })
}

func (s stage) say(what string) act {
	return do(func(p *proc.Process) { s.log.Add("%s %s", p.Name(), what) })
}

func (s stage) take(r *server, n int) act {
	return all(s.wait(r.taking(n), func(p *proc.Process) { r.take(p, n) }), s.say("in"))
}

func (s stage) give(r *server, n int) act { return do(func(p *proc.Process) { r.give(p, n) }) }

func (s stage) visit(r *server, n int, d float64) act {
	return all(s.take(r, n), s.work(d), s.give(r, n))
}

// use logs nothing, and in the style that has verbs is the resource's Use.
func (s stage) use(r *server, n int, d float64) act {
	if s.style == "verbs" && r.use != nil {
		return do(func(p *proc.Process) { r.use(p, n, d) })
	}
	return all(s.wait(r.taking(n), nil), s.work(d), s.give(r, n))
}

// try is a visit with patience.
func (s stage) try(r *server, n int, patience, d float64) act {
	return func(p *proc.Process, next func()) {
		outcome := func(granted bool) {
			if granted {
				all(s.say("in"), s.work(d), s.give(r, n))(p, next)
			} else {
				s.say("quits")(p, next)
			}
		}
		if s.style == "verbs" {
			outcome(r.within(p, n, patience))
		} else {
			s.choose(p, func(i int) { outcome(i == 0) }, r.taking(n), proc.Timeout(patience), proc.TurnedAway())
		}
	}
}

// A server is any resource whose units are taken and given back.
type server struct {
	line
	service
	taking      func(n int) proc.Case
	take, give  func(p *proc.Process, n int)
	within      func(p *proc.Process, n int, patience float64) bool
	use         func(p *proc.Process, n int, d float64)
	handOver    func(from, to *proc.Process, n int)
	stats       func() stats.Line
	utilization func() float64
	usage       func() resource.Stats
}

type line interface {
	proc.Observable
	Available() int
	Waiting() int
	Ahead(*proc.Process) int
	Reorder()
}

type service interface {
	Schedule(period float64, shifts ...resource.Shift)
	Break()
	Repair()
	Down() bool
	Breakdowns(up, down random.Distribution)
}

// only returns the options that are of type O.
func only[O any](opts []any) (suited []O) {
	for _, opt := range opts {
		suited = append(suited, opt.(O))
	}
	return suited
}

func newServer(sim *proc.Sim, kind, name string, capacity int, opts ...any) *server {
	switch kind {
	case "facility":
		f := resource.NewFacility(sim, name, only[resource.FacilityOption](opts)...)
		return &server{
			line: f, service: f, usage: f.Stats,
			taking:      func(int) proc.Case { return f.Seizing() },
			take:        func(p *proc.Process, _ int) { f.Seize(p) },
			give:        func(p *proc.Process, _ int) { f.Release(p) },
			within:      func(p *proc.Process, _ int, patience float64) bool { return f.SeizeWithin(p, patience) },
			use:         func(p *proc.Process, _ int, d float64) { f.Use(p, d) },
			handOver:    func(from, to *proc.Process, _ int) { f.HandOver(from, to) },
			stats:       func() stats.Line { return f.Stats().Line },
			utilization: func() float64 { return f.Stats().Utilization },
		}
	case "storage":
		s := resource.NewStorage(sim, name, capacity, only[resource.StorageOption](opts)...)
		return &server{s, s, s.Entering, s.Enter, s.Leave, s.EnterWithin, s.Use, s.HandOver,
			func() stats.Line { return s.Stats().Line }, func() float64 { return s.Stats().Utilization }, s.Stats}
	case "stock":
		s := resource.NewStock(sim, name, capacity, only[resource.StockOption](opts)...)
		return &server{line: s, taking: s.Attaching, take: s.Attach, give: s.Detach, within: s.AttachWithin,
			handOver: s.HandOver, stats: func() stats.Line { return s.Stats().Line }}
	}
	team := resource.NewTeam(sim, name, only[resource.LineOption](opts)...)
	m := team.Add("one", "any")
	k := team.For("any")
	return &server{
		line: k, service: m, stats: k.Stats, utilization: m.Utilization,
		taking: func(int) proc.Case { return k.Seizing(nil) },
		take:   func(p *proc.Process, _ int) { k.Seize(p) },
		give:   func(p *proc.Process, _ int) { m.Release(p) },
		within: func(p *proc.Process, _ int, patience float64) bool {
			got, ok := k.SeizeWithin(p, patience)
			return ok && got == m
		},
		use:      func(p *proc.Process, _ int, d float64) { k.Use(p, d) },
		handOver: func(from, to *proc.Process, _ int) { m.HandOver(from, to) },
	}
}

// The kinds of server that a test applies to.
var (
	everyKind   = []string{"facility", "storage", "stock", "team"}
	reusable    = []string{"facility", "storage", "team"}
	preemptible = []string{"facility", "storage"}
	sized       = []string{"storage", "stock"}
)

func forKinds(t *testing.T, kinds []string, test func(t *testing.T, s stage, kind string)) {
	t.Helper()
	for _, kind := range kinds {
		t.Run(kind, func(t *testing.T) { inEveryStyle(t, func(t *testing.T, s stage) { test(t, s, kind) }) })
	}
}

// onOne runs test on a server of one unit.
func onOne(t *testing.T, kinds []string, test func(*testing.T, stage, *server), opts ...any) {
	t.Helper()
	forKinds(t, kinds, func(t *testing.T, s stage, kind string) { test(t, s, newServer(s.Sim, kind, "r", 1, opts...)) })
}

func runUntil(t *testing.T, sim *proc.Sim, until float64) {
	t.Helper()
	if err := sim.RunUntil(until); err != nil {
		t.Fatal(err)
	}
}

// figures compares pairs of what was got and what is wanted. NaN equals NaN.
func figures(t *testing.T, tolerance float64, pairs ...float64) {
	t.Helper()
	i := 0
	for pair := range slices.Chunk(pairs, 2) {
		got, want := pair[0], pair[1]
		if i++; !(math.Abs(got-want) <= tolerance*math.Abs(want)) && !(math.IsNaN(got) && math.IsNaN(want)) {
			t.Errorf("figure %d is %v, want %v", i, got, want)
		}
	}
}

const exact = 1e-12
